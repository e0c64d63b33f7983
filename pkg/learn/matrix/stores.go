package matrix

import "github.com/tphakala/simd/f32"

// singleStore has sparse rows and one vector.
type singleStore struct {
	rows    []Row
	weights []float32
}

func (s *singleStore) products(row int, out []float32) { out[0] = s.rows[row].dot(s.weights) }

func (s *singleStore) add(row int, times []float32) { s.rows[row].addTo(s.weights, times[0]) }

func (s *singleStore) weight(_, column int) float32 { return s.weights[column] }

// quadStore has sparse rows and a few vectors, in fours whose weights share a cache line.
type quadStore struct {
	rows  []Row
	quads [][][4]float32
}

func newQuadStore(rows []Row, vectors, columns int) *quadStore {
	s := &quadStore{rows: rows}
	for ; vectors > 0; vectors -= 4 {
		s.quads = append(s.quads, make([][4]float32, columns))
	}
	return s
}

func (s *quadStore) products(row int, out []float32) {
	columns := s.rows[row].Columns
	values := s.rows[row].Values[:len(columns)]
	for q, weights := range s.quads {
		var a, b, c, d float32
		for k, column := range columns {
			w, value := &weights[column], values[k]
			a, b, c, d = a+value*w[0], b+value*w[1], c+value*w[2], d+value*w[3]
		}
		for k, sum := range [4]float32{a, b, c, d} {
			if 4*q+k < len(out) {
				out[4*q+k] = sum
			}
		}
	}
}

func (s *quadStore) add(row int, times []float32) {
	columns := s.rows[row].Columns
	values := s.rows[row].Values[:len(columns)]
	for q, weights := range s.quads {
		last := len(times) - 1 // the spare vectors repeat the last one
		a, b, c, d := times[4*q], times[min(4*q+1, last)], times[min(4*q+2, last)], times[min(4*q+3, last)]
		for k, column := range columns {
			w, value := &weights[column], values[k]
			w[0] += a * value
			w[1] += b * value
			w[2] += c * value
			w[3] += d * value
		}
	}
}

func (s *quadStore) weight(vector, column int) float32 { return s.quads[vector/4][column][vector%4] }

// denseStore has full rows and a few vectors.
type denseStore struct {
	*full
	vectors [][]float32
}

func newDenseStore(rows *full, vectors int) *denseStore {
	s := &denseStore{full: rows}
	for range vectors {
		s.vectors = append(s.vectors, make([]float32, rows.width))
	}
	return s
}

func (s *denseStore) products(row int, out []float32) {
	for k, vector := range s.vectors {
		out[k] = f32.DotProduct(s.row(row), vector)
	}
}

func (s *denseStore) add(row int, times []float32) {
	for k, vector := range s.vectors {
		f32.AddScaled(vector, times[k], s.row(row))
	}
}

func (s *denseStore) weight(vector, column int) float32 { return s.vectors[vector][column] }
