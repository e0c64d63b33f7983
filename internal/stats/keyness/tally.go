package keyness

// Tally gathers the counts of one unit after another.
type Tally struct {
	times []float64
	seen  []int
}

// NewTally returns a tally for so many features.
func NewTally(features int) *Tally {
	return &Tally{times: make([]float64, features)}
}

// Add counts a feature in the current unit.
func (t *Tally) Add(feature int, times float64) {
	if t.times[feature] == 0 && times > 0 {
		t.seen = append(t.seen, feature)
	}
	t.times[feature] += times
}

// Close returns the current unit, of the given size, and starts the next.
func (t *Tally) Close(size float64) Unit {
	unit := Unit{Size: size, Counts: make([]Count, len(t.seen))}
	for i, feature := range t.seen {
		unit.Counts[i] = Count{int32(feature), float32(t.times[feature])}
		t.times[feature] = 0
	}
	t.seen = t.seen[:0]
	return unit
}
