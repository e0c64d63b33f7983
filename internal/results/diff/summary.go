package diff

import (
	"cmp"
	"fmt"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// summary returns a cell for each row, with the best evidence that the folder has for it.
// A condition with predictions has one cell, its first metric.
func (f file) summary() (cells []*cell, err error) {
	rows, err := results.Summary.Read(f)
	predicted, errP := f.predictions()
	counted, errS := f.segments()
	if err := cmp.Or(err, errP, errS); err != nil {
		return nil, err
	}
	leftOut := f.PredictionsLeftOut()
	for _, row := range rows {
		if leftOut && row.Metric != rows[0].Metric { // as with predictions, the first metric stands for all
			continue
		}
		c := f.stated(row)
		if record := predicted[row.Condition]; record != nil {
			if row.Metric != record.Metric {
				continue
			}
			c.stated = new(*c)
			c.value = table.Fixed(record.Value, 6).Float()
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint()
		} else if record := counted[c.Key]; record != nil {
			c.evidence, c.fingerprint = record, c.fingerprint+record.fingerprint
		}
		cells = append(cells, c)
	}
	return cells, nil
}

// estimates returns a cell for each row of a table whose columns are declared.
func (f file) estimates() (cells []*cell, err error) {
	t, err := f.table()
	if err != nil || f.Columns == nil {
		return nil, err
	}
	columns := *f.Columns
	columns.Value = cmp.Or(columns.Value, columns.P) // or a table of tests alone would never differ
	return lists.Map(t.Rows, func(row []table.Cell) *cell { return f.stated(columns.Stated(t.Columns, row)) }), nil
}

// stated returns a row's cell, with the noise that the row itself states.
func (f file) stated(row results.SummaryRow) *cell {
	c := &cell{Key: f.base.of(row.Condition, row.Metric), value: row.Mean, fingerprint: fmt.Sprint(row.Mean)}
	if stated, noisy := row.Stated(); noisy {
		c.evidence = estimate{stated, "intervals"}
	}
	return c
}

// estimate is a value with the noise that its file states.
type estimate struct {
	stats.Estimate
	basis string
}

func (e estimate) against(other evidence, _ relation) outcome {
	return outcomeOf(other.(estimate).Minus(e.Estimate), e.basis)
}
