package lab

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Groups are the rows of a frame, grouped by equal values in some columns.
// They stand in the order of their first rows.
type Groups struct {
	frame *Frame
	by    *Frame // the columns grouped by
	rows  [][]int
	of    []int // each row's group
}

// GroupBy groups the rows. With no columns, all rows are one group.
func (f *Frame) GroupBy(columns ...string) *Groups {
	g := &Groups{frame: f, by: f.Select(columns...), of: make([]int, f.rows)}
	known := map[string]int{}
	for row := range f.rows {
		key := g.by.key(row)
		group, ok := known[key]
		if !ok {
			group, known[key], g.rows = len(g.rows), len(g.rows), append(g.rows, nil)
		}
		g.rows[group], g.of[row] = append(g.rows[group], row), group
	}
	return g
}

// key is the same for rows with equal values.
func (f *Frame) key(row int) string {
	var key strings.Builder
	for _, c := range f.columns {
		text := c.key(row)
		key.WriteString(strconv.Itoa(len(text)) + ":" + text)
	}
	return key.String()
}

// keys returns a row for each group, of the columns grouped by.
func (g *Groups) keys() *Frame {
	first := lists.Map(g.rows, func(rows []int) int { return rows[0] })
	return g.by.take(first)
}

// Head keeps the first n rows of each group.
func (g *Groups) Head(n int) *Frame {
	var kept []int
	for _, rows := range g.rows {
		kept = append(kept, rows[:max(0, min(n, len(rows)))]...)
	}
	return g.frame.take(kept)
}

// Aggregate returns a row for each group: the columns grouped by, then the statistics.
func (g *Groups) Aggregate(statistics ...Statistic) *Frame {
	columns := g.keys().columns
	for _, s := range statistics {
		values := lists.Map(g.rows, func(rows []int) float64 { return s.compute(g.frame, rows) })
		columns = append(columns, numberColumn(s.name, values))
	}
	return newFrame(len(g.rows), columns...)
}

func (g *Groups) String() string { return g.Aggregate(Count().As("(rows)")).String() }

// Statistic reduces a group to a number. All but Count pass over missing
// values, and are missing where there are no others.
type Statistic struct {
	name    string
	compute func(f *Frame, rows []int) float64
}

// As names the statistic's column. The default is mean for Mean, and so on.
func (s Statistic) As(name string) Statistic { return Statistic{name, s.compute} }

// Reduce is a statistic of your own, of a column's numbers.
func Reduce(name, column string, reduce func([]float64) float64) Statistic {
	return Statistic{name, func(f *Frame, rows []int) float64 {
		values := slices.DeleteFunc(gather(f.column(column).floats(), rows, 0), math.IsNaN)
		if len(values) == 0 {
			return math.NaN()
		}
		return reduce(values)
	}}
}

// Count is the number of rows.
func Count() Statistic {
	return Statistic{"count", func(_ *Frame, rows []int) float64 { return float64(len(rows)) }}
}

// Sum is the total of a column.
func Sum(column string) Statistic { return Reduce("sum", column, floats.Sum) }

// Min is the least value of a column.
func Min(column string) Statistic { return Reduce("min", column, floats.Min) }

// Max is the greatest value of a column.
func Max(column string) Statistic { return Reduce("max", column, floats.Max) }

// Mean is the arithmetic mean of a column.
func Mean(column string) Statistic {
	return Reduce("mean", column, func(values []float64) float64 { return floats.Sum(values) / float64(len(values)) })
}

// SD is the sample standard deviation of a column. It is missing for one value.
func SD(column string) Statistic {
	return Reduce("sd", column, func(values []float64) float64 {
		_, sd := stats.MeanSD(values)
		return sd
	})
}

// Median is the middle value of a column, or the mean of the two in the middle.
func Median(column string) Statistic {
	return Reduce("median", column, func(values []float64) float64 {
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	})
}
