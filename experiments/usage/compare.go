package usage

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// comparison is all that is known of one pair. It has no Observed if the classes share too few words.
type comparison struct {
	Findings []shift.Finding
	// OverlapScores has each finding's score by neighbour overlap, or NaN.
	OverlapScores []float64
	// Observed has every shared word's raw distance for each seed, and Null for each permutation.
	Observed, Null [][]float64
	Answers        []answer
	Kinds          [2]design.UnitKind
	Notes          []string
}

func (p *pair) compare(ctx context.Context) (comparison, error) {
	text, err := p.text(ctx)
	if err != nil {
		return comparison{}, err
	}
	first, firstErr := task.Values(ctx, p.vectors[0])
	second, secondErr := task.Values(ctx, p.vectors[1])
	permutations, err := task.Values(ctx, p.permutations)
	if err := cmp.Or(firstErr, secondErr, err); err != nil {
		return comparison{}, err
	}
	permutations = slices.DeleteFunc(permutations, func(d permutation) bool { return !d.Made })
	method := p.calibrated
	if p.Method == methodPaper {
		method = p.asPublished
	}
	c, err := method(text, first, second, permutations)
	if errors.Is(err, shift.ErrFewWords) {
		return comparison{}, nil
	}
	c.Notes = text.notes
	c.Kinds = [2]design.UnitKind{text.class(p.sides[0]).kind, text.class(p.sides[1]).kind}
	return c, err
}

// measure is one way of comparing, taken for each seed and for each permutation.
type measure struct {
	seeds []shift.Comparison
	null  []shift.Profile
}

func (p *pair) calibrated(text *text, first, second []*embedding.Space, permutations []permutation) (c comparison, err error) {
	var aligned, overlap measure
	for s := range p.Seeds {
		a, o, err := p.relate(first[s], second[s])
		if err != nil {
			return c, err
		}
		aligned.seeds, overlap.seeds = append(aligned.seeds, a), append(overlap.seeds, o)
	}
	for _, d := range permutations {
		aligned.null, overlap.null = append(aligned.null, d.Aligned), append(overlap.null, d.Overlap)
	}
	chosen := aligned
	if p.Method == methodOverlap {
		chosen = overlap
	}
	c.Findings = shift.Find(text.words, text.units(p.sides), chosen.seeds, chosen.null)
	c.OverlapScores, c.Answers = overlap.scores(c.Findings), answers(p, chosen.seeds)
	c.Observed = lists.Map(lists.Map(chosen.seeds, shift.Comparison.Profile), distances)
	c.Null = lists.Map(chosen.null, distances)
	return c, nil
}

// scores returns the measure's score for each finding's word.
func (m measure) scores(findings []shift.Finding) []float64 {
	byWord := map[string]float64{}
	if len(m.null) >= shift.MinPermutations {
		observed := shift.MeanProfile(m.seeds)
		for i, score := range shift.Calibrate(observed, m.null) {
			byWord[observed.Words[i]] = score.Z
		}
	}
	scores := slices.Repeat([]float64{math.NaN()}, len(findings))
	for i, f := range findings {
		if score, known := byWord[f.Word]; known {
			scores[i] = score
		}
	}
	return scores
}

func distances(profile shift.Profile) []float64 {
	return lists.Map(profile.Similarities, func(similarity float64) float64 { return 1 - similarity })
}

// asPublished lists the first seed's misaligned words. The other seeds show how stable they are.
func (p *pair) asPublished(text *text, first, second []*embedding.Space, permutations []permutation) (c comparison, err error) {
	var regressions []*shift.Regression
	for s, from := range p.Seeds {
		regression, err := shift.Regress(first[s], second[s], seed.Stream(from, "anchors", p.classes.String()))
		if err != nil {
			return c, err
		}
		findings := regression.Misalignments(p.mapped(text))
		if s == 0 {
			c.Findings = findings
		}
		for i, f := range findings {
			if f.Neighbour == c.Findings[i].Neighbour {
				c.Findings[i].Stability += 1 / float64(len(p.Seeds))
			}
		}
		regressions, c.Observed = append(regressions, regression), append(c.Observed, scoresOf(findings))
	}
	c.Null = lists.Map(permutations, func(d permutation) []float64 { return d.Misalignments })
	c.Findings = slices.DeleteFunc(c.Findings, func(f shift.Finding) bool { return f.Score == 0 })
	slices.SortStableFunc(c.Findings, func(a, b shift.Finding) int { return cmp.Compare(b.Score, a.Score) })
	c.OverlapScores, c.Answers = measure{}.scores(c.Findings), answers(p, regressions)
	return c, nil
}

func scoresOf(findings []shift.Finding) []float64 {
	return lists.Map(findings, func(f shift.Finding) float64 { return f.Score })
}
