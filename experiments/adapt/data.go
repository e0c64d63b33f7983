package adapt

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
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
	Outside
	Parts map[string]parts
	// Pairs is how many each adapted model trains on: the same for all, so that they compare.
	Pairs int
}

// fewestHeldOut returns the size of the smallest validation or test set of these models.
func (d data) fewestHeldOut(models []string) int {
	fewest := maxPairs
	for _, name := range models {
		fewest = min(fewest, len(d.Parts[name][pairset.Validation].Sources), len(d.Parts[name][pairset.Test].Sources))
	}
	return fewest
}

func draw(texts Texts, sampling Sampling) (data, error) {
	tests, err := readOutside(texts, sampling)
	if err != nil {
		return data{}, err
	}
	d := data{Outside: tests, Parts: map[string]parts{}, Pairs: sampling.Pairs}
	options := pairset.Options{Seed: sampling.Seed, Validation: sampling.HeldOut, Test: sampling.HeldOut, Exclude: tests.sources()}
	for _, name := range slices.Sorted(maps.Keys(texts.Styles)) {
		if d.Parts[name], err = sift(texts.Styles[name], options, sampling); err != nil {
			return d, err
		}
	}
	if err := d.filter(texts, options, sampling); err != nil {
		return d, err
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

// samples holds a random sample of each part.
type samples [3]pairset.Sample

func newSamples(s Sampling) *samples {
	most := slices.Max(append([]int{s.Pairs}, s.Sizes...))
	return &samples{pairset.Train: {Size: most}, pairset.Validation: {Size: s.Validation}, pairset.Test: {Size: s.Test}}
}

func (s *samples) parts() (p parts) {
	for part := range s {
		for _, item := range s[part].Items() {
			p[part].add(item.Source, item.Target, item.Line)
		}
	}
	return p
}

func sift(text mtspec.Text, options pairset.Options, sampling Sampling) (parts, error) {
	drawn := newSamples(sampling)
	_, err := pairset.Sift(text.Pairs(), options, func(item pairset.Item) error {
		drawn[item.Part].Add(item)
		return nil
	})
	return drawn.parts(), err
}

// filter draws the registers and the control in one pass, so that no source or translation
// that one of them is tested on is among another's training pairs.
func (d *data) filter(texts Texts, options pairset.Options, sampling Sampling) error {
	if texts.Text == nil {
		return nil
	}
	drawn := map[register.Label]*samples{control: newSamples(sampling)}
	for _, name := range texts.Registers {
		drawn[register.Label(name)] = newSamples(sampling)
	}
	options.Rules = texts.Rules
	_, err := pairset.Sift(texts.Text.Pairs(), options, func(item pairset.Item) error {
		drawn[control][item.Part].Add(item)
		if own := drawn[item.Register]; own != nil {
			own[item.Part].Add(item)
		}
		return nil
	})
	for name, sampled := range drawn {
		d.Parts[string(name)] = sampled.parts()
	}
	return err
}
