package linear

import (
	"cmp"
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Eliminate is recursive feature elimination (Guyon et al. 2002). It fits a logistic
// regression, drops the share step of the columns whose weights are smallest, and goes on
// until keep are left. It returns those in rising order. Weights are as in Parameters.
func Eliminate(ctx context.Context, x *matrix.Matrix, labels []int, weights []float64, classes, keep int, step float64) ([]int, error) {
	columns := matrix.Range(x.Columns)
	for len(columns) > keep {
		model, err := Fit(ctx, x, labels, classes, Parameters{Loss: Logistic, C: 1, Weights: weights})
		if err != nil {
			return nil, err
		}
		importance := make([]float64, x.Columns)
		for _, fitted := range model.Weights {
			for column, weight := range fitted {
				importance[column] += weight * weight
			}
		}
		best := stats.Highest(importance, max(keep, x.Columns-max(1, int(step*float64(x.Columns)))), cmp.Compare)
		slices.Sort(best)
		for to, from := range best {
			columns[to] = columns[from]
		}
		x, columns = x.Take(matrix.Range(len(x.Rows)), best), columns[:len(best)]
	}
	return columns, nil
}
