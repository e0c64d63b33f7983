package mtscore

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats"
)

// The usual number of bootstrap samples, and the range that users may ask for.
const (
	DefaultResamples = 1000
	MinResamples     = 100
	MaxResamples     = 100_000
)

// Estimate is a value with its 95% percentile bootstrap interval over segments.
type Estimate struct{ Value, Low, High float64 }

// Difference is a system's score less a baseline's.
type Difference struct {
	Estimate
	// P is the two-sided probability of so large a difference between equal systems.
	P float64
}

// Estimate returns the score with its interval.
func (c Counts) Estimate(random *rand.Rand, resamples int) Estimate {
	return estimate(c.Score(), resample(random, resamples, c)[0])
}

// Compare is the paired bootstrap (Koehn 2004): both systems are scored on the same
// samples of segments. The differences, centred on the observed one, stand for the null.
func Compare(baseline, system Counts, random *rand.Rand, resamples int) (Difference, error) {
	if baseline.Metric != system.Metric || len(baseline.Rows) != len(system.Rows) {
		return Difference{}, fmt.Errorf("cannot compare %s on %d segments with %s on %d",
			system.Metric, len(system.Rows), baseline.Metric, len(baseline.Rows))
	}
	observed := system.Score() - baseline.Score()
	scores := resample(random, resamples, baseline, system)
	differences, extreme := make([]float64, resamples), 0
	for i := range differences {
		differences[i] = scores[1][i] - scores[0][i]
		// A sample without a score speaks against the difference.
		if math.IsNaN(differences[i]) || math.Abs(differences[i]-observed) >= math.Abs(observed) {
			extreme++
		}
	}
	return Difference{Estimate: estimate(observed, differences), P: ratio(extreme+1, resamples+1)}, nil
}

// resample scores each system on the same draws of segments.
func resample(random *rand.Rand, resamples int, systems ...Counts) [][]float64 {
	scores := make([][]float64, len(systems))
	drawn, sums := make([]int, len(systems[0].Rows)), make([]int, len(systems[0].Columns()))
	for range resamples {
		for i := range drawn {
			drawn[i] = random.IntN(len(drawn))
		}
		for s, system := range systems {
			clear(sums)
			for _, segment := range drawn {
				add(sums, system.Rows[segment])
			}
			scores[s] = append(scores[s], system.Metric.score(sums))
		}
	}
	return scores
}

func estimate(value float64, samples []float64) Estimate {
	samples = slices.DeleteFunc(samples, math.IsNaN)
	if len(samples) == 0 {
		return Estimate{value, math.NaN(), math.NaN()}
	}
	low, high := stats.Interval(samples)
	return Estimate{value, low, high}
}
