package classify

import (
	"github.com/isogloss/isogloss/pkg/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/train"
)

// countDocuments notes how many training documents of a fit have each feature.
func countDocuments(uses map[string]use, fit *train.Fitted) {
	counts := make([]int, len(fit.Names))
	for _, row := range fit.Train.Features.Rows {
		for _, column := range row.Columns {
			counts[column]++
		}
	}
	for column, name := range fit.Names {
		u := uses[name]
		u.Documents = counts[column]
		uses[name] = u
	}
}

// effects says how much each mean weight varies with the units. The fits of k folds each
// leave some units out, which makes them a jackknife: k − 1 times their variance is the
// weight's. A given test part has no folds, and so no effects.
func (o *outcome) effects(uses []use) (rows []results.EffectRow) {
	folds := float64(len(prediction.Folds(o.record.Runs()[0])))
	if folds < 2 {
		return nil
	}
	freedom := max(1, min(float64(len(o.values))*(folds-1), float64(o.f1.Units()-len(o.classes))))
	frequencies := make([]float64, len(uses))
	for i, u := range uses {
		frequencies[i] = float64(u.Documents)
	}
	effects := make([]results.Effect, len(uses))
	for class, label := range o.classes {
		for i, u := range uses {
			weight := u.Weights[class]
			effects[i] = results.NewEffect(u.Feature, weight, stats.Noise{Variance: (folds - 1) * (u.Squares[class] - weight*weight), Freedom: freedom})
		}
		results.MarkRare(effects, frequencies)
		rows = append(rows, results.Strongest(o.key, label, effects)...)
	}
	return rows
}
