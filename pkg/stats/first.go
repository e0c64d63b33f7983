package stats

import (
	"iter"
	"slices"
)

// First returns the first so many of some items in an order, without sorting the rest.
// The order must leave no ties.
func First[T any](items iter.Seq[T], limit int, order func(a, b T) int) (first []T) {
	trim := func() {
		slices.SortFunc(first, order)
		first = first[:min(len(first), limit)]
	}
	full := false
	for item := range items {
		if limit == 0 || full && order(item, first[limit-1]) > 0 {
			continue
		}
		if first = append(first, item); len(first)/2 >= limit {
			trim()
			full = true
		}
	}
	trim()
	return first
}
