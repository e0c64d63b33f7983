package dense

import "github.com/tphakala/simd/f32"

// Strip is as many numbers as the processor's registers hold while a sparse row goes by.
type Strip [64]float32

// Gather sets a strip to the sum of some of a table's, each so many times.
func (s *Strip) Gather(table []Strip, places []int32, times []float32) {
	done := gather(s, table, places, times[:len(places)])
	if done == 0 {
		clear(s[:])
	}
	for k := done; k < len(places); k++ {
		f32.AddScaled(s[:], times[k], table[places[k]][:])
	}
}

// Scatter adds a strip to some of a table's, so many times to each.
func (s *Strip) Scatter(table []Strip, places []int32, times []float32) {
	for k := scatter(s, table, places, times[:len(places)]); k < len(places); k++ {
		f32.AddScaled(table[places[k]][:], times[k], s[:])
	}
}
