package stats

import (
	"cmp"
	"iter"
	"math"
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

// Highest returns the places of so many of the highest values, from the highest down. It is quicker than First
// where it keeps a good part of them. A NaN is lowest, and ties go by an order, and then by place.
func Highest(values []float64, limit int, order func(a, b int) int) (highest []int) {
	least := math.NaN()
	if 0 < limit && limit < len(values) {
		least = Nth(slices.Clone(values), len(values)-limit)
	}
	for i := range values {
		if !cmp.Less(values[i], least) {
			highest = append(highest, i)
		}
	}
	slices.SortFunc(highest, func(a, b int) int {
		if by := cmp.Compare(values[b], values[a]); by != 0 {
			return by
		}
		return cmp.Or(order(a, b), a-b)
	})
	return highest[:min(len(highest), limit)]
}

// Nth returns the value that sorting would put at a place, by Hoare's (1961) selection. It reorders the values.
func Nth(values []float64, place int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		i, j, pivot := low, high, values[place]
		for i <= j {
			for cmp.Less(values[i], pivot) {
				i++
			}
			for cmp.Less(pivot, values[j]) {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < place {
			low = i
		}
		if place < i {
			high = j
		}
	}
	return values[place]
}
