package regress

import (
	"fmt"
	"math"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
)

// chanceP tests whether the predictions rise with the truth, by units and within strata. Cross-validation
// doubles the variance: of two units that happen to be alike, each teaches the model the other's number.
func chanceP(o *crossval.Outcome) float64 {
	var observations []keyness.Observation
	first := o.Record.Records[0]
	for _, r := range o.Record.Records {
		if r.Pooled && r.Seed != first.Seed {
			continue // the same texts under another name
		}
		predicted := keyness.Unit{Size: 1, Counts: []keyness.Count{{Times: float32(r.Numeric.Predicted.Number - first.Numeric.True.Number)}}}
		observations = append(observations, keyness.Observation{Unit: predicted, X: r.Numeric.True.Number, Cluster: r.Unit, Stratum: r.Stratum})
	}
	s := keyness.NewRegression(observations, 1, keyness.Measures).Slopes()[0]
	if o.Protocol.Split != design.Given {
		s.Noise.Variance *= 2
	}
	p := stats.Known(s.Change, s.Noise).P() / 2
	if s.Change < 0 {
		p = 1 - p
	}
	if math.IsNaN(s.P) || o.Main.Units() < 2 {
		p = math.NaN()
	}
	o.Further = append(o.Further, o.Summarise("chance-p", []float64{p}, math.NaN(), math.NaN()))
	return p
}

func sureness(e stats.Estimate, places int) string {
	if e.Units() < 2 {
		return " on one group or text"
	}
	return fmt.Sprintf(" (95%% confidence interval %.*f to %.*f, from %d groups or texts)", places, e.Low, places, e.High, e.Units())
}
