package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/mt/mtscore"
	"github.com/isogloss/isogloss/pkg/mt/parallel"
	"github.com/isogloss/isogloss/pkg/text/register"
)

// read checks the call, and returns its test set and the systems' outputs, aligned.
func (c *scoreCall) read(command *cobra.Command, systems, references []string) (set mtscore.TestSet, outputs []*parallel.Side, err error) {
	annotated, err := c.annotatedReferences(systems, references)
	if err != nil {
		return set, nil, err
	}
	if c.text.TargetLanguage != "" || c.rules != register.DefaultRules {
		if set.Rules, err = c.loadRules(c.program.Configs); err != nil {
			return set, nil, err
		}
	}
	sides, err := c.readSides(command, slices.Concat(systems, references, annotated))
	if err != nil {
		return set, nil, err
	}
	if set.Sources, err = parallel.Align(sides...); err != nil {
		return set, nil, err
	}
	outputs, sides = sides[:len(systems)], sides[len(systems):]
	for _, reference := range sides[:len(references)] {
		set.References = append(set.References, reference.Targets)
	}
	if annotated != nil {
		set.Wanted, set.Other = sides[len(references)].Targets, sides[len(references)+1].Targets
	}
	if set.Rules != nil {
		err = checkSource(set.Rules, set.Sources != nil)
	}
	return set, outputs, err
}

// annotatedReferences returns the wanted and the other register's file, or nil.
func (c *scoreCall) annotatedReferences(systems, references []string) ([]string, error) {
	annotated := []string{c.formal, c.informal}
	expected, err := c.check(slices.Concat(systems, references, annotated)...)
	switch {
	case err != nil:
		return nil, err
	case c.resamples < mtscore.MinResamples || c.resamples > mtscore.MaxResamples:
		return nil, wrongCall("--resamples must be from %d to %d", mtscore.MinResamples, mtscore.MaxResamples)
	case c.formal+c.informal+c.expect == "":
		if references == nil && c.text.TargetLanguage == "" {
			return nil, wrongCall("give a reference translation with --ref FILE")
		}
		return nil, nil
	case c.formal == "" || c.informal == "" || expected == "":
		return nil, wrongCall("M-Acc needs all of --formal-ref FILE, --informal-ref FILE and --expect formal (or informal)")
	case expected == register.Informal:
		slices.Reverse(annotated)
	}
	return annotated, nil
}

// readSides reads each path, and last the source.
func (c *scoreCall) readSides(command *cobra.Command, paths []string) ([]*parallel.Side, error) {
	if c.source != "" {
		paths = append(paths, c.source)
	}
	sides := make([]*parallel.Side, len(paths))
	for i, path := range paths {
		side := &parallel.Side{Name: path}
		for pair, err := range c.textAt(command, path, "").Pairs() {
			if err != nil {
				return nil, err
			}
			side.Sources, side.Targets = append(side.Sources, pair.Source), append(side.Targets, pair.Target)
		}
		sides[i] = side
	}
	if c.source != "" {
		sides[len(sides)-1].AsSource()
	}
	return sides, nil
}
