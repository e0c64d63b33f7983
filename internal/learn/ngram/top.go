package ngram

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Cull keeps the n-grams that occur in at least a share of the texts. The zero value keeps all.
type Cull struct {
	Share float64
	// Texts numbers the text that each row is part of.
	Texts []int
}

// Top returns, in column order, the n-grams that are most frequent in the given rows: at
// most limit of those that occur and that cull keeps, ties going to the earlier name. Exact
// is false if an n-gram that was left out might belong among them.
func (c *Counts) Top(rows []int, limit int, cull Cull) (columns []int, exact bool) {
	totals, least := c.totals(rows), 1
	if cull.Share > 0 {
		least = c.cull(totals, rows, cull)
	}
	columns = make([]int, 0, len(totals))
	for column, total := range totals {
		if total >= float64(max(c.Floor, 1)) {
			columns = append(columns, column)
		}
	}
	if len(columns) < limit {
		return columns, c.Floor <= least
	}
	return highest(columns, totals, limit), true
}

// totals takes the other rows from the whole where they are fewer. That is exact, for counts
// are whole numbers.
func (c *Counts) totals(rows []int) []float64 {
	if 3*len(rows) < 2*len(c.Rows) {
		return c.Totals(rows)
	}
	taken, others := make([]bool, len(c.Rows)), []int{}
	for _, row := range rows {
		taken[row] = true
	}
	for row, is := range taken {
		if !is {
			others = append(others, row)
		}
	}
	if len(others)+len(rows) > len(c.Rows) { // some are given twice
		return c.Totals(rows)
	}
	c.summing.Do(func() { c.sums = c.Totals(matrix.Range(len(c.Rows))) })
	totals := c.Totals(others)
	return floats.SubTo(totals, c.sums, totals)
}

// cull clears the totals of what too few texts have, and returns how many are enough.
func (c *Counts) cull(totals []float64, rows []int, cull Cull) (enough int) {
	rows = slices.SortedFunc(slices.Values(rows), func(a, b int) int { return cmp.Compare(cull.Texts[a], cull.Texts[b]) })
	spread, last, texts := make([]int, c.Columns), make([]int, c.Columns), 0
	for i, row := range rows {
		if i == 0 || cull.Texts[row] != cull.Texts[rows[i-1]] {
			texts++
		}
		for _, column := range c.Rows[row].Columns {
			if last[column] != texts {
				last[column], spread[column] = texts, spread[column]+1
			}
		}
	}
	enough = max(1, int(math.Ceil(cull.Share*float64(texts)-1e-9)))
	for column := range totals {
		if spread[column] < enough {
			totals[column] = 0
		}
	}
	return enough
}

// highest keeps the columns of the limit highest totals. Totals are whole numbers, so
// tallying them finds the last one that is kept, without a sort.
func highest(columns []int, totals []float64, limit int) []int {
	if limit == 0 {
		return nil
	}
	sum := 0
	for _, column := range columns {
		sum += int(totals[column])
	}
	last := sum/limit + 1 // fewer than limit can reach this
	tally := make([]int32, last+1)
	for _, column := range columns {
		tally[min(int(totals[column]), last)]++
	}
	ties := limit
	for ; int(tally[last]) < ties; last-- {
		ties -= int(tally[last])
	}
	return slices.DeleteFunc(columns, func(column int) bool {
		if int(totals[column]) == last {
			ties--
			return ties < 0
		}
		return int(totals[column]) < last
	})
}
