package adapt

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/study/mtspec"
)

// set is segments with their references.
type set struct {
	Sources, References []string
	// Lines gives each segment's place in its file, from 1.
	Lines []int
}

func (s *set) add(source, reference string, line int) {
	s.Sources, s.References, s.Lines = append(s.Sources, source), append(s.References, reference), append(s.Lines, line)
}

// first returns up to n pairs. A set is in random order, so they are a random sample.
func (s set) first(n int) [][2]string {
	pairs := make([][2]string, min(n, len(s.Sources)))
	for i := range pairs {
		pairs[i] = [2]string{s.Sources[i], s.References[i]}
	}
	return pairs
}

// parts holds a model's sets, indexed by pairset.Part.
type parts [3]set

// data holds a language's sets.
type data struct {
	Parts map[string]parts
	// Tests holds the test sets by name. That of matched has the formal references, and Informal the others.
	Tests    map[string]set
	Informal set
	// Pairs is how many each adapted model trains on: the same for all, so that they compare.
	Pairs int
}

func draw(texts Texts, sampling Sampling) (data, error) {
	d := data{Parts: map[string]parts{}, Tests: map[string]set{}, Pairs: sampling.Pairs}
	if err := d.readOutside(texts, sampling); err != nil {
		return d, err
	}
	options := pairset.Options{Seed: sampling.Seed, Validation: sampling.HeldOut, Test: sampling.HeldOut}
	for _, outside := range d.Tests {
		options.Exclude = append(options.Exclude, outside.Sources...)
	}
	for _, name := range slices.Sorted(maps.Keys(texts.Styles)) {
		if err := d.sift(texts.Styles[name], options, sampling, name, nil); err != nil {
			return d, err
		}
	}
	options.Rules = texts.Rules
	if err := d.sift(texts.Text, options, sampling, control, texts.Registers); err != nil {
		return d, err
	}
	for _, target := range texts.targets() {
		d.Tests[heldOutFor(target)] = d.Parts[target][pairset.Test]
	}
	for _, name := range texts.adapted() {
		for _, part := range pairset.Parts() {
			if len(d.Parts[name][part].Sources) == 0 {
				return d, fmt.Errorf("the %s text of %s has no %s pair: give more text or raise held-out, and check that the "+
					"source comes first and the rules suit the language", name, texts.Code, part)
			}
		}
		d.Pairs = min(d.Pairs, len(d.Parts[name][pairset.Train].Sources))
	}
	return d, nil
}

// sift draws the parts of some registers, and those of all pairs under a name. It takes one pass, so that no source or
// translation that one of them is tested on is among another's training pairs.
func (d *data) sift(text mtspec.Text, options pairset.Options, s Sampling, all string, registers []string) error {
	most := slices.Max(append([]int{s.Pairs}, s.Sizes...))
	drawn := map[string][]pairset.Sample{}
	for _, name := range append([]string{all}, registers...) {
		drawn[name] = []pairset.Sample{pairset.Train: {Size: most}, pairset.Validation: {Size: s.Validation}, pairset.Test: {Size: s.Test}}
	}
	_, err := pairset.Sift(text.Pairs(), options, func(item pairset.Item) error {
		drawn[all][item.Part].Add(item)
		if slices.Contains(registers, string(item.Register)) {
			drawn[string(item.Register)][item.Part].Add(item)
		}
		return nil
	})
	for name, samples := range drawn {
		var p parts
		for part, sample := range samples {
			for _, item := range sample.Items() {
				p[part].add(item.Source, item.Target, item.Line)
			}
		}
		d.Parts[name] = p
	}
	return err
}
