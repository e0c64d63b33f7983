// Package memo shares costly values among the tasks of one process.
package memo

import (
	"slices"
	"sync"
)

// Map computes the value of each key once, however many goroutines ask for it.
type Map[K comparable, V any] struct {
	// Keep is how many of the most recently used values stay in memory; 0 keeps all.
	Keep int

	mutex   sync.Mutex
	entries []entry[K, V] // most recently used last
}

type entry[K comparable, V any] struct {
	key   K
	value func() (V, error)
}

// Get returns the value of a key, and computes it unless it is kept.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mutex.Lock()
	used := entry[K, V]{key, sync.OnceValues(compute)}
	if i := slices.IndexFunc(m.entries, func(e entry[K, V]) bool { return e.key == key }); i >= 0 {
		used = m.entries[i]
		m.entries = slices.Delete(m.entries, i, i+1)
	}
	m.entries = append(m.entries, used)
	if m.Keep > 0 && len(m.entries) > m.Keep {
		m.entries = slices.Delete(m.entries, 0, 1)
	}
	m.mutex.Unlock()
	return used.value()
}
