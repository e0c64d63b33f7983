package embedding

import "github.com/tphakala/simd/f32"

const (
	// A tile of products is what the processor holds in its registers.
	tileQueries, tileWords = 4, 16
	// blockQueries is how many queries meet a tile's words while those are in the cache.
	blockQueries = 4 * tileQueries
)

// Products gives the dot products of each of some queries with all the vectors of a space.
// It works a block of queries at a time, so ask for them in order.
type Products struct {
	space, queries *Space
	// panels holds the vectors of tileWords words after another, dimension by dimension.
	panels []float32
	// rows holds the products of the block that starts at the query first.
	rows         []float32
	first, width int
}

// Products returns the products of the space with some queries.
func (s *Space) Products(queries *Space) *Products {
	return &Products{space: s, queries: queries, first: -1, width: (len(s.Words) + tileWords - 1) / tileWords * tileWords}
}

// Of returns a query's products. They hold until the next call.
func (p *Products) Of(query int) []float32 {
	if p.rows == nil {
		p.rows = make([]float32, blockQueries*p.width)
	}
	first, words, dimensions := query-query%blockQueries, len(p.space.Words), p.space.Dimensions
	row := p.rows[(query-first)*p.width:][:words]
	switch {
	case !hasTiles || first+blockQueries > len(p.queries.Words):
		f32.DotProductStrided(row, p.space.Values, p.queries.Vector(query), words, dimensions, dimensions)
		p.first = -1
	case first != p.first:
		p.fill(first)
	}
	return row
}

func (p *Products) fill(first int) {
	dimensions := p.space.Dimensions
	if p.panels == nil {
		p.panels = make([]float32, p.width*dimensions)
		for word := range p.space.Words {
			for d, value := range p.space.Vector(word) {
				p.panels[(word/tileWords*dimensions+d)*tileWords+word%tileWords] = value
			}
		}
	}
	for word := 0; word < p.width; word += tileWords {
		for q := 0; q < blockQueries; q += tileQueries {
			tile(&p.rows[q*p.width+word], p.width, &p.queries.Values[(first+q)*dimensions], &p.panels[word*dimensions], dimensions)
		}
	}
	p.first = first
}
