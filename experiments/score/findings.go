package score

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
)

// finding says which system leads on a metric, and which differ from the baseline.
func (s *scoring) finding(metric []mtscore.Scored) string {
	best := slices.MaxFunc(metric, func(a, b mtscore.Scored) int { return cmp.Compare(a.Value, b.Value) })
	if math.IsNaN(best.Value) {
		return "No segment matches a marked phrase, so there is no " + label(best.Name) + "."
	}
	text := fmt.Sprintf("The %s of %s on %d segments is %.*f (95%% interval %.[4]*[6]f to %.[4]*[7]f)",
		label(best.Name), s.Systems.Names[best.System], len(best.Counts.Rows), decimals(best), best.Value, best.Low, best.High)
	var differing []string
	for _, r := range metric {
		if r.Gain != nil && r.CorrectedP <= 0.05 {
			differing = append(differing, fmt.Sprintf("%s (%+.*f)", s.Systems.Names[r.System], decimals(r), r.Gain.Value))
		}
	}
	switch {
	case len(metric) == 1:
		return text + "."
	case differing == nil:
		return text + ", the highest. No system differs from " + s.Options.Baseline + " by more than the choice of test text could explain."
	}
	return text + ", the highest. These differ from " + s.Options.Baseline + " at a corrected p ≤ 0.05: " + strings.Join(differing, ", ") + "."
}

func label(metric string) string {
	return cmp.Or(map[string]string{"bleu": "BLEU", "chrf": "chrF", "chrf++": "chrF++", "m-acc": "M-Acc", "coverage": "coverage of M-Acc"}[metric], metric+" share")
}

func decimals(r mtscore.Scored) int {
	if r.Counts.Metric.Top() == 100 {
		return 2
	}
	return 3
}
