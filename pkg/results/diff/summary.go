package diff

import (
	"cmp"
	"fmt"
	"math"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// summary returns a cell for each row, with the best evidence that the folder has for it.
// A condition with predictions has one cell, its F1.
func (f file) summary() (cells []*cell, err error) {
	rows, err := results.Summary.Read(f)
	predicted, errP := f.predictions()
	counted, errS := f.segments()
	if err := cmp.Or(err, errP, errS); err != nil {
		return nil, err
	}
	for _, row := range rows {
		c := &cell{Key: f.base.of(row.Condition, row.Metric), value: row.Mean, fingerprint: fmt.Sprint(row.Mean)}
		if record := predicted[row.Condition]; record != nil {
			if row.Metric != f1 {
				continue
			}
			c.value = table.Fixed(record.Value, 6).Float()
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint()
		} else if record := counted[c.Key]; record != nil {
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint
		} else {
			c.evidence = stated(row)
		}
		cells = append(cells, c)
	}
	return cells, nil
}

// estimate is a value with the noise that its file states.
type estimate struct {
	stats.Estimate
	basis string
}

// stated returns nil for a row that states no noise.
func stated(row results.SummaryRow) evidence {
	const widthInErrors = 2 * 1.96
	var noise []stats.Noise
	n := float64(row.N)
	if standardError := (row.High - row.Low) / widthInErrors; !math.IsNaN(standardError) {
		// An interval of no width, as of a share of 1, only means that the sample is too small to show any.
		if standardError == 0 && n > 0 {
			standardError = 1 / n
		}
		noise = append(noise, stats.Noise{Variance: standardError * standardError, Freedom: math.Inf(1)})
	}
	if !math.IsNaN(row.SD) && n > 1 {
		noise = append(noise, stats.Noise{Variance: row.SD * row.SD / n, Freedom: n - 1})
	}
	if noise == nil {
		return nil
	}
	return estimate{stats.Known(row.Mean, noise...), "intervals"}
}

func (e estimate) against(other evidence, _ relation) outcome {
	return outcomeOf(other.(estimate).Minus(e.Estimate), e.basis)
}
