package mtscore

import (
	"math"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Longer stretches split fewer documents, but leave Student's t fewer degrees of freedom.
const fewestStretches, manySegments = 10, 20

// Estimate returns the score with its 95% interval.
//
// Neighbouring segments often come from one document, and are translated well or badly
// together. So the unit of the jackknife is a stretch of about 2√n segments in their order.
// Estimates on the same segments are paired on those stretches.
func (c Counts) Estimate() stats.Estimate {
	e, top := c.jackknife(), c.Metric.Top()
	// Within allows for segments that agree by luck. Graded scores of many segments
	// never do, and the allowance would only drown a paired difference.
	if top > 1 && len(c.Rows) >= manySegments && 0 < e.Low && e.Low < e.High && e.High < top {
		return e
	}
	return e.Within(0, top)
}

func (c Counts) jackknife() stats.Estimate {
	n, total := len(c.Rows), c.sums(c.Rows)
	stretches := min(n, max(fewestStretches, int(math.Sqrt(float64(n))/2)))
	names, without := make([]string, stretches), make([]float64, stretches)
	for i := range stretches {
		rest := slices.Clone(total)
		for column, count := range c.sums(c.Rows[i*n/stretches : (i+1)*n/stretches]) {
			rest[column] -= count
		}
		names[i], without[i] = strconv.Itoa(i), c.Metric.score(rest)
	}
	if c.Metric == MetricMAcc {
		n = total[0] + total[1] // the others say nothing of it
	}
	return stats.Estimate{Value: c.Metric.score(total)}.Across(stats.LeaveOneOut(names, without), n)
}
