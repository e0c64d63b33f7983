package attribute

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/model"
)

const (
	usedMore, usedLess = " (more)", " (less)"
	mostNamed          = 5
	// Of more features than this, those that a text lacks are no evidence worth the search.
	mostAbsent = 5000
)

// explainer says which features decided a verdict. It is nil for a model that cannot tell.
type explainer struct {
	fitted
	weights [][]float64
	// usual is the mean training document, since what all documents have decides nothing.
	usual []float64
}

func newExplainer(fit fitted) *explainer {
	linear, explains := fit.Predictor.(model.Explainer)
	if !explains {
		return nil
	}
	x := fit.Train.Features
	w := &explainer{fit, linear.Weights(), x.Totals(matrix.Range(len(x.Rows)))}
	for column := range w.usual {
		w.usual[column] /= float64(len(x.Rows))
	}
	return w
}

// topFeatures names the features of some rows that speak most for a class against its rival.
func (w *explainer) topFeatures(rows []int, class, rival int) (names []string) {
	if w == nil || rows == nil {
		return nil
	}
	values := map[int]float64{}
	for _, row := range rows {
		for k, column := range w.Test.Features.Rows[row].Columns {
			values[int(column)] += float64(w.Test.Features.Rows[row].Values[k]) / float64(len(rows))
		}
	}
	type contribution struct {
		column       int
		excess, lead float64
	}
	columns := maps.Keys(values)
	if len(w.usual) <= mostAbsent {
		columns = slices.Values(matrix.Range(len(w.usual)))
	}
	contributions := func(yield func(contribution) bool) {
		for column := range columns {
			c := contribution{column: column, excess: values[column] - w.usual[column]}
			c.lead = c.excess * (w.weights[class][column] - w.weights[rival][column])
			if c.lead > 0 && !yield(c) {
				return
			}
		}
	}
	best := stats.First(contributions, mostNamed, func(a, b contribution) int { return cmp.Or(cmp.Compare(b.lead, a.lead), a.column-b.column) })
	for _, c := range best {
		names = append(names, w.Names[c.column]+map[bool]string{true: usedMore, false: usedLess}[c.excess > 0])
	}
	return names
}

// featuresOf returns the features that some evidence names.
func featuresOf(evidence []string) (names []string) {
	return lists.Map(evidence, func(clue string) string { return strings.TrimSuffix(strings.TrimSuffix(clue, usedMore), usedLess) })
}
