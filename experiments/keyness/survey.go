package keyness

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

// findings is what a survey gave.
type findings struct {
	Corpus, Title, Set, Heading string
	Covariates                  covariate.Names
	Comparisons                 []comparison
	Warnings, Notes             []string
}

func (s *survey) run(ctx context.Context, rankings io.Writer) (findings, error) {
	source := s.Extractor.Corpus
	f := findings{Corpus: source.Name, Title: source.Title(), Set: s.Set, Heading: s.Heading, Covariates: source.Covariates}
	c, d, err := s.family.Load(ctx, design.Class)
	if err != nil {
		return f, err
	}
	units, err := s.count(ctx, s.units(d, &f))
	if err != nil {
		return f, err
	}
	s.noteSegments(units, &f)
	var without uncontrolled
	if f.Covariates != nil {
		if without.counted, err = s.count(ctx, s.units(d.WithoutCovariates(), &findings{})); err != nil {
			return f, err
		}
	}
	ranking := s.newRanking()
	for _, classes := range s.Comparisons {
		set, err := units.pick(ctx, classes)
		if err := cmp.Or(err, without.pickFor(ctx, classes)); err != nil {
			return f, err
		}
		for _, contrast := range classes.Contrasts() {
			keys, tested := s.compare(set, contrast)
			if len(keys) == 0 {
				f.Warnings = append(f.Warnings, fmt.Sprintf("%s is left out for %s %s: there is nothing to count.", s.Set, source.Name, classes))
				continue
			}
			if !tested {
				f.Warnings = append(f.Warnings, f.untestable(contrast))
			}
			without.addTo(keys, s, contrast)
			summary := s.summarise(contrast, keys)
			s.rank(ranking, summary, best(keys, cmp.Or(s.Top, len(keys)), s.standing))
			part := results.NewPart(ranking)
			summary.Numerals = part.Numerals
			f.Comparisons = append(f.Comparisons, summary)
			if _, err := rankings.Write(part.Rows); err != nil || ctx.Err() != nil {
				return f, cmp.Or(err, ctx.Err())
			}
		}
	}
	return f, s.quote(ctx, c, f.Comparisons)
}

// units returns those of the compared classes, and notes what they are.
func (s *survey) units(d *design.Design, f *findings) (units []*design.Unit) {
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
		for i := range class.Units {
			units = append(units, &class.Units[i])
		}
	}
	if s.Extractor.Corpus.Paired {
		f.Notes = append(f.Notes, fmt.Sprintf("In %s, only versions of one item are compared with each other.", f.Corpus))
	}
	return units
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
	// QWithout takes no account of the covariates. It is NaN where there are none.
	Q, QWithout float64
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

// compare tests the features of a set of classes, unless their pairs or strata leave nothing to compare.
func (s *survey) compare(set *picked, contrast study.Contrast) (_ []key, tested bool) {
	class := slices.Index(set.classes, contrast.First)
	own, rest := set.tokens.Sides(class)
	if own.Empty() || rest.Empty() {
		return nil, false
	}
	keys, p := make([]key, len(set.names)), make([]float64, len(set.names))
	first, second := set.segments.Sides(class)
	for i, k := range keyness.Compare(own, rest, float64(s.Prior)) {
		keys[i] = key{Key: k, Name: set.names[i], Shares: [2]float64{first.Rate(i), second.Rate(i)}, Difference: k.Rates[0] - k.Rates[1]}
	}
	if s.Measure == byZeta {
		for i, z := range keyness.Zeta(first, second) {
			k := &keys[i]
			k.Difference, k.Dispersion, k.Noise, k.Score, k.P = k.zeta(), z.Dispersion, z.Noise, z.Score, z.P
		}
	}
	if set.blocked && s.Measure == byZeta {
		return keys, testWithin(keys, &set.segments, class)
	} else if set.blocked {
		return keys, testWithin(keys, &set.tokens, class)
	}
	for i := range keys {
		p[i] = keys[i].P
	}
	for i, q := range stats.BenjaminiHochberg(p) {
		keys[i].Q = q
	}
	return keys, true
}
