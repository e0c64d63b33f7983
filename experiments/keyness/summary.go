package keyness

import (
	"cmp"
	"context"
	"math"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

const (
	shownPerSide  = 4
	plottedShifts = 20
	quotedLines   = 2
	// customaryG2 is the usual threshold for key words: p < 0.0001 if tokens were independent.
	customaryG2 = 15.13
)

// comparison is what is kept of one contrast.
type comparison struct {
	// Classes names the set, and Sides its first class and the others.
	Classes string
	Sides   [2]string
	// Alone holds each side's label, where it has but one.
	Alone   [2]string
	Effects []results.EffectRow
	// Numerals are those of its rows in the ranking.
	Numerals []string
	// Shown are the significant keys that the report lists, and Shifts those with the
	// largest parts of the divergence, or the largest Zeta: the significant ones first.
	Shown, Shifts                    []key
	Features, Significant, Customary int
	Divergence                       float64
	// Without counts the features that are significant without the covariates, and Lost names the strongest that are only so.
	Without int
	Lost    []string
	// Quotes has the lines for each of Shown.
	Quotes [][]concordance.Line
}

func (s *survey) summarise(contrast study.Contrast, keys []key) comparison {
	c := comparison{Classes: contrast.Classes.String(), Sides: contrast.Names(), Features: len(keys)}
	for side, labels := range contrast.Sides() {
		if len(labels) == 1 {
			c.Alone[side] = labels[0]
		}
	}
	c.Effects = s.effects(c, keys)
	c.Shifts = best(keys, plottedShifts, func(k *key) (float64, float64) {
		if k.Q <= s.FDR {
			return 1 + s.shift(k), s.shift(k) // no shift passes 1
		}
		return s.shift(k) - 1, s.shift(k)
	})
	var significant [2][]key
	var lost []key
	for i := range keys {
		k := &keys[i]
		c.Divergence += k.Divergence
		if k.G2 > customaryG2 {
			c.Customary++
		}
		if k.QWithout <= s.FDR {
			c.Without++
		}
		if k.Q <= s.FDR {
			c.Significant, significant[k.side()] = c.Significant+1, append(significant[k.side()], *k)
		} else if k.QWithout <= s.FDR {
			lost = append(lost, *k)
		}
	}
	c.Shown = append(best(significant[0], shownPerSide, s.standing), best(significant[1], shownPerSide, s.standing)...)
	lost = best(lost, 2*shownPerSide, func(k *key) (float64, float64) { return -k.QWithout, k.G2 })
	c.Lost = lists.Map(lost, func(k key) string { return k.Name })
	return c
}

// standing is what ranks a feature, and what breaks a tie.
func (o *options) standing(k *key) (float64, float64) {
	if o.Measure == byZeta {
		return math.Abs(k.Difference), math.Abs(k.Score)
	}
	return math.Abs(k.Score), k.G2
}

// shift is the length of a feature's bar.
func (o *options) shift(k *key) float64 {
	if o.Measure == byZeta {
		return math.Abs(k.Difference)
	}
	return k.Divergence
}

// best returns so many of the keys that stand highest. Ties keep their order.
func best(keys []key, count int, standing func(*key) (float64, float64)) []key {
	firsts, seconds := make([]float64, len(keys)), make([]float64, len(keys))
	for i := range keys {
		firsts[i], seconds[i] = standing(&keys[i])
	}
	highest := stats.Highest(firsts, count, func(a, b int) int { return cmp.Compare(seconds[b], seconds[a]) })
	return lists.Map(highest, func(i int) key { return keys[i] })
}

func (s *survey) effects(c comparison, keys []key) []results.EffectRow {
	effects, counts := make([]results.Effect, len(keys)), make([]float64, len(keys))
	for i, k := range keys {
		effects[i], counts[i] = results.NewEffect(k.Name, k.Difference, k.Noise), k.Counts[0]+k.Counts[1]
	}
	results.MarkRare(effects, counts)
	condition := results.Condition{Corpus: s.Extractor.Corpus.Name, Features: s.Set, Classes: c.Classes}
	return results.Strongest(condition, c.Sides[0]+", "+c.Sides[1], effects)
}

// quote finds lines for each shown feature, in the class that favours it. What the rest
// favours is quoted where each of them has its turn.
func (s *survey) quote(ctx context.Context, texts *corpus.Corpus, comparisons []comparison) error {
	if !s.Quotations {
		return nil
	}
	var queries []concordance.Query
	for _, c := range comparisons {
		for _, k := range c.Shown {
			var query concordance.Query
			if label := c.Alone[k.side()]; label != "" {
				query = s.Extractor.Query(label, k.Name)
			}
			queries = append(queries, query)
		}
	}
	read, err := s.Extractor.Passages(ctx)
	if err != nil {
		return err
	}
	found := concordance.Search(texts, read, queries, quotedLines)
	for i, c := range comparisons {
		for range c.Shown {
			comparisons[i].Quotes, found = append(comparisons[i].Quotes, found[0].Lines), found[1:]
		}
	}
	return nil
}
