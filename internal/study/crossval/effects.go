package crossval

import (
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
)

// effects says how much each mean weight varies with the units. The fits of k folds each
// leave some units out, which makes them a jackknife: k − 1 times their variance is the
// weight's. A given test part has no folds, and so no effects. A few fits may agree by
// luck on one of many weights, so none is taken to vary less than the class's median one.
func (o *Outcome) effects() (rows []results.EffectRow) {
	folds := float64(len(prediction.Folds(o.Record.Runs()[0])))
	if folds < 2 || len(o.uses.Features) == 0 {
		return nil
	}
	freedom := max(1, min(float64(len(o.Runs))*(folds-1), float64(o.Main.Units()-len(o.ranked()))))
	u := o.uses
	frequencies := make([]float64, len(u.Features))
	for i, documents := range u.Documents {
		frequencies[i] = float64(documents)
	}
	effects, variances := make([]results.Effect, len(u.Features)), make([]float64, len(u.Features))
	for class, label := range o.ranked() {
		for i := range variances {
			weight, square := float64(u.Weights[class][i]), float64(u.Squares[class][i])
			variances[i] = max(square-weight*weight, 1e-6*square) // single precision tells no less
		}
		floor := stats.Nth(slices.Clone(variances), len(variances)/2)
		for i, feature := range u.Features {
			noise := stats.Noise{Variance: (folds - 1) * max(variances[i], floor), Freedom: freedom}
			effects[i] = results.NewEffect(feature, float64(u.Weights[class][i]), noise)
		}
		results.MarkRare(effects, frequencies)
		rows = append(rows, results.Strongest(o.Key, label, effects)...)
	}
	return rows
}
