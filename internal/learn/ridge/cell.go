package ridge

import "github.com/isogloss/isogloss/pkg/learn/matrix"

// lanes is the number of vectors that one pass serves. Their entries at one index fill a cache line.
const lanes = 16

// cell holds one entry of each lane's vector.
type cell [lanes]float32

func interleave(cells []cell, vectors [][]float32) {
	for l, v := range vectors {
		for i, value := range v[:len(cells)] {
			cells[i][l%lanes] = value
		}
	}
}

func separate(cells []cell, count int) [][]float32 {
	vectors := make([][]float32, count)
	for l := range vectors {
		v := make([]float32, len(cells))
		for i := range cells {
			v[i] = cells[i][l%lanes]
		}
		vectors[l] = v
	}
	return vectors
}

// plainGather sets out to start plus the product of a row and each lane.
func plainGather(row *matrix.Row, cells []cell, start, out *cell) {
	*out = *start
	for k, column := range row.Columns {
		out.add(&cells[column], row.Values[k])
	}
}

// plainScatter adds a row to each lane, times that lane's factor and a scale.
func plainScatter(row *matrix.Row, cells []cell, factors *cell, scale float32) {
	for k, column := range row.Columns {
		cells[column].add(factors, scale*row.Values[k])
	}
}

func (c *cell) add(other *cell, times float32) {
	for l := 0; l < lanes; l += 4 {
		c[l] += times * other[l]
		c[l+1] += times * other[l+1]
		c[l+2] += times * other[l+2]
		c[l+3] += times * other[l+3]
	}
}
