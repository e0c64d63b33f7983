package embedding

import (
	"errors"

	"gonum.org/v1/gonum/mat"

	"github.com/isogloss/isogloss/internal/lists"
)

// Shared returns the positions in a and in b of the words that both have, in a's order.
func Shared(a, b *Space) (inA, inB []int) {
	index := b.Index()
	for i, word := range a.Words {
		if j, shared := index[word]; shared {
			inA, inB = append(inA, i), append(inB, j)
		}
	}
	return inA, inB
}

// Mapping is a linear map of vectors. Row d gives coordinate d of the image.
type Mapping []float32

var errNoFit = errors.New("the word vectors cannot be aligned: give more text")

// Orthogonal returns the rotation or reflection that brings the vectors of from
// closest to those of onto, row for row: the Procrustes solution (Schönemann 1966).
func Orthogonal(from, onto *Space) (Mapping, error) {
	var svd mat.SVD
	if len(from.Words) == 0 || !svd.Factorize(crossProducts(from, onto), mat.SVDThin) {
		return nil, errNoFit
	}
	var u, v, rotation mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	rotation.Mul(&u, v.T())
	return newMapping(&rotation), nil
}

// LeastSquares returns the linear map that brings the vectors of from closest
// to those of onto, row for row. Where many do, it returns the smallest.
func LeastSquares(from, onto *Space) (Mapping, error) {
	var svd mat.SVD
	if len(from.Words) == 0 || !svd.Factorize(crossProducts(from, from), mat.SVDThin) {
		return nil, errNoFit
	}
	rank := svd.Rank(1e-13)
	if rank == 0 {
		return nil, errNoFit
	}
	var solution mat.Dense
	svd.SolveTo(&solution, crossProducts(from, onto), rank)
	return newMapping(&solution), nil
}

// crossProducts returns aᵀb.
func crossProducts(a, b *Space) *mat.Dense {
	var products mat.Dense
	products.Mul(a.matrix().T(), b.matrix())
	return &products
}

func (s *Space) matrix() *mat.Dense {
	values := lists.Map(s.Values, func(value float32) float64 { return float64(value) })
	return mat.NewDense(len(s.Words), s.Dimensions, values)
}

// newMapping takes a matrix that multiplies row vectors from the right.
func newMapping(matrix *mat.Dense) Mapping {
	rows, columns := matrix.Dims()
	mapping := make(Mapping, 0, rows*columns)
	for column := range columns {
		for row := range rows {
			mapping = append(mapping, float32(matrix.At(row, column)))
		}
	}
	return mapping
}

// Apply returns the image of a space.
func (m Mapping) Apply(s *Space) *Space {
	image := s.withValues(make([]float32, len(s.Values)))
	products := (&Space{Words: make([]string, s.Dimensions), Dimensions: s.Dimensions, Values: m}).Products(s)
	for i := range s.Words {
		copy(image.Vector(i), products.Of(i))
	}
	return image
}
