package keyness

import "slices"

// Tally gathers the counts of one unit after another.
type Tally struct {
	times []int32
	seen  []int32
}

// NewTally returns a tally for so many features.
func NewTally(features int) *Tally { return &Tally{times: make([]int32, features)} }

// Add counts a feature once in the current unit.
func (t *Tally) Add(feature int32) {
	if t.times[feature] == 0 {
		t.seen = append(t.seen, feature)
	}
	t.times[feature]++
}

// Close returns the current unit, of the given size, and starts the next.
func (t *Tally) Close(size float64) Unit {
	unit := Unit{Features: slices.Clone(t.seen), Counts: make([]float32, len(t.seen)), Size: size}
	for i, feature := range unit.Features {
		unit.Counts[i], t.times[feature] = float32(t.times[feature]), 0
	}
	t.seen = t.seen[:0]
	return unit
}
