package crossval

import (
	"fmt"
	"math"
	gotesting "testing"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// The labels are drawn from known probabilities, and the scores are those log odds at a wrong scale.
func TestProbabilitiesAreTheTrueOnesWhateverTheScale(t *gotesting.T) {
	classes := []string{"a", "b"}
	for _, scale := range []float64{0.05, 20} {
		random := seed.Stream(1, "probabilities")
		records, scores, truth := make([]prediction.Record, 4000), make([][]float64, 4000), make([]float64, 4000)
		for i := range records {
			logOdds := 2 * random.NormFloat64()
			p := 1 / (1 + math.Exp(-logOdds))
			records[i] = prediction.Record{Unit: fmt.Sprint(i / 2), Label: classes[map[bool]int{true: 1}[random.Float64() < p]]}
			scores[i], truth[i] = []float64{0, scale * logOdds}, max(p, 1-p)
		}
		setProbabilities(records, scores, classes)
		for i, r := range records {
			if math.Abs(float64(r.Probability)-truth[i]) > 0.03 {
				t.Fatalf("at the scale %v, the probability is %v, want %v", scale, r.Probability, truth[i])
			}
		}
		before := records[0].Probability
		records[0].Label = map[string]string{"a": "b", "b": "a"}[records[0].Label]
		setProbabilities(records, scores, classes)
		if records[0].Probability != before {
			t.Errorf("a document's own label moved its probability from %v to %v", before, records[0].Probability)
		}
	}
}
