package keyness

import (
	"cmp"
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/concordance"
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
	Contrast contrast
	// Keys are the rows of keyness.csv, Shown the significant ones that the report lists,
	// and Shifts those with the largest parts of the divergence.
	Keys, Shown, Shifts              []key
	Features, Significant, Customary int
	Divergence                       float64
	// Quotes has the lines for each of Shown.
	Quotes [][]concordance.Line
}

// side returns the side that uses the feature more.
func (k key) side() int {
	if k.Rates[1] > k.Rates[0] {
		return 1
	}
	return 0
}

func (s *survey) summarise(contrast contrast, keys []key) comparison {
	c := comparison{Contrast: contrast, Features: len(keys), Keys: slices.Clone(keys[:min(len(keys), cmp.Or(s.Top, len(keys)))])}
	var shown [2][]key
	for _, k := range keys {
		c.Divergence += k.Divergence
		if k.G2 > customaryG2 {
			c.Customary++
		}
		if k.Q <= s.FDR {
			if c.Significant++; len(shown[k.side()]) < shownPerSide {
				shown[k.side()] = append(shown[k.side()], k)
			}
		}
	}
	byDivergence := slices.SortedStableFunc(slices.Values(keys), func(a, b key) int { return cmp.Compare(b.Divergence, a.Divergence) })
	c.Shown, c.Shifts = slices.Concat(shown[:]...), slices.Clone(byDivergence[:min(len(keys), plottedShifts)])
	return c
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
			if labels := c.Contrast.sides()[k.side()]; len(labels) == 1 {
				query = concordance.Query{Label: labels[0], Items: s.Extractor.Symbols(k.Name)}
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
