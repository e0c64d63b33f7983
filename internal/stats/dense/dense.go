// Package dense takes the dot products of many float32 vectors with many others.
//
// Pack lays one set out for the processor's vector registers, and Products sets
// queries against it. The same instruction set always gives the same bits.
package dense

import (
	"slices"

	"github.com/tphakala/simd/f32"
)

const (
	// TileQueries is how many queries are worked on at once. A multiple of it wastes no time.
	TileQueries = 6
	// panelVectors is how many vectors they meet at once.
	panelVectors = 32
)

// A kernel writes the products of some queries with a panel's vectors, each query's to its row.
type kernel func(rows, queries [TileQueries]*float32, panel *float32, dimensions int)

// Vectors is a set of vectors that is ready for products. The zero value can be packed.
type Vectors struct {
	values            []float32
	count, dimensions int
	// panels holds panelVectors vectors after another, dimension by dimension. Without a kernel it is not used.
	panels []float32
	kernel kernel
	gram   []float32
}

// Pack takes vectors that lie one after another in values. Call it again when they have changed.
func (v *Vectors) Pack(values []float32, dimensions int) { v.pack(values, dimensions, supported[0]) }

func (v *Vectors) pack(values []float32, dimensions int, k kernel) {
	v.values, v.count, v.dimensions, v.kernel = values, len(values)/dimensions, dimensions, k
	if k == nil {
		return
	}
	v.panels = slices.Grow(v.panels[:0], v.Width()*dimensions)[:v.Width()*dimensions]
	for i := range v.count {
		column := v.panels[i/panelVectors*dimensions*panelVectors+i%panelVectors:]
		for d, value := range values[i*dimensions:][:dimensions] {
			column[d*panelVectors] = value
		}
	}
}

// Width is the length of a row of products. Its values past the number of vectors mean nothing.
func (v *Vectors) Width() int { return (v.count + panelVectors - 1) / panelVectors * panelVectors }

// Products writes a row of products for each query, one row after another.
func (v *Vectors) Products(rows []float32, queries [][]float32) {
	v.products(rows, queries, len(queries))
}

// Gram returns a row for each vector, with its products with itself and the later ones in their places.
// The earlier places mean nothing, and the next call overwrites all.
func (v *Vectors) Gram() [][]float32 {
	v.gram = slices.Grow(v.gram[:0], v.count*v.Width())[:v.count*v.Width()]
	v.products(v.gram, slices.Collect(slices.Chunk(v.values, v.dimensions)), panelVectors)
	return slices.Collect(slices.Chunk(v.gram, v.Width()))
}

// products may leave out the queries that lie so far past a panel's first vector, or farther.
func (v *Vectors) products(rows []float32, queries [][]float32, past int) {
	width := v.Width()
	if v.kernel == nil {
		for q, query := range queries {
			f32.DotProductStrided(rows[q*width:][:v.count], v.values, query, v.count, v.dimensions, v.dimensions)
		}
		return
	}
	for at := 0; at < width; at += panelVectors {
		for first := 0; first < min(len(queries), at+past); first += TileQueries {
			var to, from [TileQueries]*float32
			for i := range TileQueries {
				q := min(first+i, len(queries)-1) // the last query fills its tile
				to[i], from[i] = &rows[q*width+at:][:panelVectors][0], &queries[q][:v.dimensions][0]
			}
			v.kernel(to, from, &v.panels[at*v.dimensions], v.dimensions)
		}
	}
}
