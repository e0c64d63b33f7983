package embedding

import "github.com/isogloss/isogloss/internal/stats/dense"

// blockQueries is how many queries meet some words while those are in the cache.
const blockQueries = 4 * dense.TileQueries

// Products gives the dot products of each of some queries with all the vectors of a space.
// It works a block of queries at a time, so ask for them in order.
type Products struct {
	space, queries *Space
	packed         dense.Vectors
	// rows holds the products of the block that starts at the query first.
	rows  []float32
	first int
}

// Products returns the products of the space with some queries.
func (s *Space) Products(queries *Space) *Products {
	return &Products{space: s, queries: queries, first: -1}
}

// Of returns a query's products. They hold until the next call.
func (p *Products) Of(query int) []float32 {
	if p.rows == nil {
		p.packed.Pack(p.space.Values, p.space.Dimensions)
		p.rows = make([]float32, min(blockQueries, len(p.queries.Words))*p.packed.Width())
	}
	if first := query - query%blockQueries; first != p.first {
		block := make([][]float32, min(blockQueries, len(p.queries.Words)-first))
		for q := range block {
			block[q] = p.queries.Vector(first + q)
		}
		p.packed.Products(p.rows, block)
		p.first = first
	}
	return p.rows[(query-p.first)*p.packed.Width():][:len(p.space.Words)]
}
