package claim

import (
	"fmt"
	"math"

	"github.com/isogloss/isogloss/pkg/results"
)

// nearPublished holds the distances of a table's measured cells against the bound.
func (r *reader) nearPublished(c Check) ([]test, error) {
	rows, err := r.pick(c.Of.with(Selector{"file": {results.PublishedFile}}))
	if err != nil {
		return nil, err
	}
	var cells, outside, total, largest float64
	for _, one := range rows {
		distance := math.Abs(one.cell("difference").Float())
		if math.IsNaN(distance) {
			continue
		}
		cells, total, largest = cells+1, total+distance, max(largest, distance)
		if distance > c.Within {
			outside++
		}
	}
	if cells == 0 {
		return nil, fmt.Errorf("this run measured no cell of Table %s", c.Of.one("table"))
	}
	t := test{supports: total/cells <= c.Within, exact: true}
	if c.Rows == every {
		t.supports = outside == 0
	}
	t.words = fmt.Sprintf("the %.0f cells lie %.3f from the published ones on average, and %.3f at most; %.0f of them exceed the bound of %v",
		cells, total/cells, largest, outside, c.Within)
	return []test{t}, nil
}
