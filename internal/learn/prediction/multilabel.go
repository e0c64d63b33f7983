package prediction

import (
	"strings"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Separator stands between the labels of a document that has several, or is given several.
const Separator = ","

// count adds a record to a tally. Several labels count as one decision for each class, as
// in the DSL-ML task (Chifu et al. 2024).
func (r *Record) count(tally stats.Tally, labels []string, times float64) {
	if truth, guess := classOf(r.Label, labels), classOf(r.Predicted, labels); truth >= 0 && guess >= 0 {
		tally.Add(truth, guess, times)
	} else {
		tally.AddMultiLabel(classesOf(r.Label, labels), classesOf(r.Predicted, labels), times)
	}
}

func classesOf(list string, labels []string) (classes []int) {
	for label := range strings.SplitSeq(list, Separator) {
		if class := classOf(label, labels); class >= 0 {
			classes = append(classes, class)
		}
	}
	return classes
}
