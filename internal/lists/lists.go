// Package lists has the few steps on slices that the standard library lacks. None changes its
// argument, each keeps the order, and a list without items is nil.
package lists

import (
	"iter"
	"slices"
)

// Map returns what a function makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// TryMap is Map for a function that may fail. It stops at the first error.
func TryMap[T, U any](items []T, convert func(T) (U, error)) (converted []U, err error) {
	for _, item := range items {
		value, err := convert(item)
		if err != nil {
			return nil, err
		}
		converted = append(converted, value)
	}
	return converted, nil
}

// Find returns the first item that passes a test, or else the zero value.
func Find[T any](items []T, fits func(T) bool) (found T) {
	if i := slices.IndexFunc(items, fits); i >= 0 {
		return items[i]
	}
	return found
}

// Filter returns the items that pass a test.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Count returns how many items pass a test.
func Count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// Distinct returns the items' different keys.
func Distinct[T any, K comparable](items []T, key func(T) K) (keys []K) {
	met := map[K]bool{}
	for _, item := range items {
		if k := key(item); !met[k] {
			met[k], keys = true, append(keys, k)
		}
	}
	return keys
}

// Group returns the items' different keys, and the items that have each.
func Group[T any, K comparable](items []T, key func(T) K) (keys []K, groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, met := places[k]; !met {
			places[k], keys, groups = len(keys), append(keys, k), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return keys, groups
}

// Runs yields each stretch of neighbours that have one key, after the position of its first.
func Runs[T any, K comparable](items []T, key func(*T) K) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for start, end := 0, 1; end <= len(items); end++ {
			if end < len(items) && key(&items[end]) == key(&items[start]) {
				continue
			}
			if !yield(start, items[start:end]) {
				return
			}
			start = end
		}
	}
}
