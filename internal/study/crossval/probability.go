package crossval

import (
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// calibrationParts is the number of parts that the tested units are dealt into.
const calibrationParts = 5

// setProbabilities gives each record that of its predicted class, by temperature scaling of its scores. Each part's
// temperature is fitted on the other parts, so no unit's own label enters its probability. A single unit gets none.
func setProbabilities(records []prediction.Record, scores [][]float64, classes []string) {
	var units, known token.Index
	for _, class := range classes {
		known.ID(class)
	}
	parts, labels := make([]int, len(records)), make([]int, len(records))
	for i := range records {
		parts[i], labels[i] = int(units.ID(records[i].Unit))%calibrationParts, int(known.ID(records[i].Label))
	}
	otherScores, otherLabels := make([][]float64, 0, len(records)), make([]int, 0, len(records))
	room := make([]float64, 2*len(classes))
	for part := range min(calibrationParts, len(units.Strings)) {
		otherScores, otherLabels = otherScores[:0], otherLabels[:0]
		for i := range records {
			if parts[i] != part && labels[i] < len(classes) {
				otherScores, otherLabels = append(otherScores, scores[i]), append(otherLabels, labels[i])
			}
		}
		if len(otherScores) == 0 {
			return
		}
		beta := stats.Calibrate(otherScores, otherLabels, len(units.Strings)*(calibrationParts-1)/calibrationParts)
		for i := range records {
			if parts[i] == part {
				records[i].Probability = float32(stats.Likeliest(scores[i], beta, room))
			}
		}
	}
}
