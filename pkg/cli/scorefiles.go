package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/register"
)

// read checks the call, and returns its test set and the systems' outputs, aligned.
func (c *scoreCall) read(command *cobra.Command, systems, references []string) (set mtscore.TestSet, outputs []*parallel.Side, err error) {
	annotated, err := c.annotatedReferences(systems, references)
	if err != nil {
		return set, nil, err
	}
	set.Language, set.ChrFPlus = c.text.TargetLanguage, true
	if set.Tokenizer, err = mtscore.ParseTokenizer(c.tokenize); err != nil {
		return set, nil, wrongCall("--tokenize: %v", err)
	}
	if c.hasRules() {
		if set.Rules, err = c.loadRules(c.program.Configs); err != nil {
			return set, nil, err
		}
	}
	sides, err := c.readSides(command, slices.Concat(systems, references, annotated), references)
	if err != nil {
		return set, nil, err
	}
	if set.Sources, err = parallel.Align(sides...); err != nil {
		return set, nil, err
	}
	outputs, sides = sides[:len(systems)], sides[len(systems):]
	for _, reference := range sides[:len(references)] {
		several, err := mtscore.SplitReferences(reference.Targets, outputs[0].Targets, c.numRefs)
		if err != nil {
			return set, nil, fmt.Errorf("%s: %w; correct the line or --num-refs", reference.Name, err)
		}
		if c.numRefs == 0 && len(several) > 1 {
			fmt.Fprintf(command.ErrOrStderr(), "%s has %d references on each line; if its tabs are text, give --num-refs 1\n", reference.Name, len(several))
		}
		set.References = append(set.References, several...)
	}
	if annotated != nil {
		set.Wanted, set.Other = sides[len(references)].Targets, sides[len(references)+1].Targets
	}
	if set.Rules != nil {
		err = checkSource(set.Rules, set.Sources != nil)
	}
	return set, outputs, err
}

func (c *scoreCall) hasRules() bool {
	return c.rules != register.DefaultRules || slices.Contains(register.Languages(c.program.Configs, c.rules), lang.Base(c.text.TargetLanguage))
}

// annotatedReferences returns the wanted and the other register's file, or nil.
func (c *scoreCall) annotatedReferences(systems, references []string) ([]string, error) {
	annotated := []string{c.formal, c.informal}
	expected, err := c.check(slices.Concat(systems, references, annotated)...)
	switch {
	case err != nil:
		return nil, err
	case c.numRefs < 0:
		return nil, wrongCall("--num-refs is %d; give 1 or more", c.numRefs)
	case c.formal+c.informal+c.expect == "":
		if references == nil && !c.hasRules() {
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
func (c *scoreCall) readSides(command *cobra.Command, paths, references []string) ([]*parallel.Side, error) {
	if c.source != "" {
		paths = append(paths, c.source)
	}
	sides := make([]*parallel.Side, len(paths))
	for i, path := range paths {
		side := &parallel.Side{Name: path}
		text := c.textAt(command, path, "")
		if c.numRefs > 1 && text.Path != "" && slices.Contains(references, path) {
			text.Path, text.Target = "", path // its columns are references, whatever its name
		}
		for pair, err := range text.Pairs() {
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
