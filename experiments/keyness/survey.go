package keyness

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

// findings is what a survey gave.
type findings struct {
	Corpus, Title, Set, Heading string
	Comparisons                 []comparison
	Warnings, Notes             []string
}

func (s *survey) run(ctx context.Context) (findings, error) {
	source := s.Extractor.Corpus
	f := findings{Corpus: source.Name, Title: source.Title(), Set: s.Set, Heading: s.Heading}
	c, d, err := s.family.Load(ctx, design.Class)
	if err != nil {
		return f, err
	}
	units, err := s.count(ctx, s.documents(d, &f))
	if err != nil {
		return f, err
	}
	s.noteSegments(units, &f)
	for _, classes := range s.Comparisons {
		set, err := units.pick(ctx, classes)
		if err != nil {
			return f, err
		}
		for _, contrast := range classes.Contrasts() {
			if keys := s.compare(set, contrast); len(keys) > 0 {
				f.Comparisons = append(f.Comparisons, s.summarise(contrast, keys))
			} else {
				f.Warnings = append(f.Warnings, fmt.Sprintf("%s is left out for %s %s: there is nothing to count.", s.Set, source.Name, classes))
			}
			if ctx.Err() != nil {
				return f, ctx.Err()
			}
		}
	}
	return f, s.quote(ctx, c, f.Comparisons)
}

// documents makes a document of each unit of the compared classes, and notes what the units are.
func (s *survey) documents(d *design.Design, f *findings) (documents []design.Document) {
	classes := d.Divide()
	f.Notes = slices.Clone(d.Notes)
	for _, label := range s.Extractor.Corpus.Classes {
		if !slices.ContainsFunc(s.Comparisons, func(set study.Classes) bool { return slices.Contains(set, label) }) {
			continue
		}
		class := classes[label]
		f.Notes = append(f.Notes, fmt.Sprintf("The tests for %s take their variance from %s.", f.Corpus, class.Kind))
		if class.Kind.Caveat() != "" {
			f.Warnings = append(f.Warnings, fmt.Sprintf("A class of %s %s.", f.Corpus, class.Kind.Caveat()))
		}
		for _, unit := range class.Units {
			documents = append(documents, design.Document{Label: label, Unit: unit.Unit, Stratum: unit.Stratum, Sentences: unit.Sentences})
		}
	}
	return documents
}

func (s *survey) noteSegments(c *counted, f *findings) {
	f.Notes = append(f.Notes, fmt.Sprintf("Zeta's segments of %s in %s are %d long.", s.Set, f.Corpus, c.segment))
	var short []string
	for label, rows := range c.rows {
		if !slices.ContainsFunc(rows, func(row int) bool { return c.sizes[row] >= c.segment }) {
			short = append(short, label)
		}
	}
	if slices.Sort(short); short != nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("No unit of %s in %s fills a segment of %d, so there is no Zeta; lower `segment`, or leave it out.",
			corpus.Some(short), f.Corpus, c.segment))
	}
}

// key is a named feature with its corrected p-value. Its test is that of the experiment's measure.
type key struct {
	keyness.Key
	Name string
	Q    float64
	// Shares holds the share of each side's segments that have the feature.
	Shares [2]float64
	// Difference is what was tested: that of the rates, or of the shares.
	Difference float64
}

func (k *key) zeta() float64 { return k.Shares[0] - k.Shares[1] }

// side returns the side that uses the feature more.
func (k *key) side() int {
	if k.Difference < 0 {
		return 1
	}
	return 0
}

// compare tests the features of a set of classes.
func (s *survey) compare(set *picked, contrast study.Contrast) []key {
	tokens, segments := sides(set.tokens, contrast), sides(set.segments, contrast)
	if tokens[0] == nil || tokens[1] == nil {
		return nil
	}
	keys, p := make([]key, len(set.names)), make([]float64, len(set.names))
	rates := keyness.Compare(tokens[0], tokens[1], len(keys), float64(s.Prior))
	first, second := keyness.Rates(segments[0], len(keys)), keyness.Rates(segments[1], len(keys))
	for i, k := range rates {
		keys[i] = key{Key: k, Name: set.names[i], Shares: [2]float64{first[i], second[i]}, Difference: k.Rates[0] - k.Rates[1]}
	}
	if s.Measure == byZeta {
		for i, z := range keyness.Zeta(segments[0], segments[1], len(keys)) {
			k := &keys[i]
			k.Difference, k.Dispersion, k.Noise, k.Score, k.P = k.zeta(), z.Dispersion, z.Noise, z.Score, z.P
		}
	}
	for i := range keys {
		p[i] = keys[i].P
	}
	for i, q := range stats.BenjaminiHochberg(p) {
		keys[i].Q = q
	}
	return keys
}

func sides(byLabel map[string][]keyness.Unit, contrast study.Contrast) (units [2][]keyness.Unit) {
	for side, labels := range contrast.Sides() {
		for _, label := range labels {
			units[side] = append(units[side], byLabel[label]...)
		}
	}
	return units
}
