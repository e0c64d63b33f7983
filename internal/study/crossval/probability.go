package crossval

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats"
)

// calibrationParts is the number of parts that the tested units are dealt into.
const calibrationParts = 5

// setProbabilities gives each record that of its predicted class, by temperature scaling of its scores. Each part's
// temperature is fitted on the other parts, so no unit's own label enters its probability. A single unit gets none.
func setProbabilities(records []prediction.Record, scores [][]float64, classes []string) {
	units, parts, labels := map[string]int{}, make([]int, len(records)), make([]int, len(records))
	for i, r := range records {
		if _, seen := units[r.Unit]; !seen {
			units[r.Unit] = len(units)
		}
		parts[i], labels[i] = units[r.Unit]%calibrationParts, slices.Index(classes, r.Label)
	}
	for part := range min(calibrationParts, len(units)) {
		var otherScores [][]float64
		var otherLabels []int
		for i := range records {
			if parts[i] != part && labels[i] >= 0 {
				otherScores, otherLabels = append(otherScores, scores[i]), append(otherLabels, labels[i])
			}
		}
		if otherScores == nil {
			return
		}
		beta := stats.Calibrate(otherScores, otherLabels, len(units)*(calibrationParts-1)/calibrationParts)
		for i := range records {
			if parts[i] == part {
				records[i].Probability = float32(floats.Max(stats.Softmax(scores[i], beta)))
			}
		}
	}
}
