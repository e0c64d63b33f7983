package matrix

import "github.com/isogloss/isogloss/internal/stats/dense"

// manyVectors is the number from which a strip's spare vectors cost less than visiting a row once for every four.
const manyVectors = 13

// WideVectors is the number of vectors that a Bank serves best.
const WideVectors = len(dense.Strip{})

// wideStore has sparse rows and many vectors, in strips whose weights lie together column by column.
type wideStore struct {
	rows   []Row
	strips [][]dense.Strip
	room   dense.Strip
}

func newWideStore(rows []Row, vectors, columns int) *wideStore {
	s := &wideStore{rows: rows}
	for ; vectors > 0; vectors -= WideVectors {
		s.strips = append(s.strips, make([]dense.Strip, columns))
	}
	return s
}

func (s *wideStore) products(row int, out []float32) {
	for i, weights := range s.strips {
		s.room.Gather(weights, s.rows[row].Columns, s.rows[row].Values)
		copy(out[i*WideVectors:], s.room[:])
	}
}

func (s *wideStore) add(row int, times []float32) {
	for i, weights := range s.strips {
		copy(s.room[:], times[i*WideVectors:])
		s.room.Scatter(weights, s.rows[row].Columns, s.rows[row].Values)
	}
}

func (s *wideStore) weight(vector, column int) float32 {
	return s.strips[vector/WideVectors][column][vector%WideVectors]
}
