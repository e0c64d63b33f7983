// Package delta compares texts by the z-scores of their frequent features, after Burrows (2002).
//
// Put relative frequencies into a [Table]. [Distance.Matrix] then gives the distances to build
// a tree from, and [Distance.Impostors] scores each candidate for a disputed text. A [Verifier]
// says whether a text is near enough to a class to belong to it. To classify documents, set
// them against each class's [Profiles] by a [Measure].
package delta

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Measure takes the classes' profiles, and returns what says how near a document is to each.
type Measure func(profiles [][]float64) func(document []float64) []float64

// Burrows is the negated Manhattan distance.
func Burrows(profiles [][]float64) func([]float64) []float64 {
	return func(document []float64) []float64 {
		return lists.Map(profiles, func(profile []float64) float64 { return -floats.Distance(document, profile, 1) })
	}
}

// Cosine is the cosine of the angle.
func Cosine(profiles [][]float64) func([]float64) []float64 {
	squares := lists.Map(profiles, func(profile []float64) float64 { return f64.DotProduct(profile, profile) })
	return func(document []float64) []float64 {
		scores, square := make([]float64, len(profiles)), f64.DotProduct(document, document)
		for class, profile := range profiles {
			scores[class] = cosineOf(f64.DotProduct(document, profile), square*squares[class])
		}
		return scores
	}
}

// Profiles returns the mean row of each class. Without weights, all rows count alike.
func Profiles(x *matrix.Matrix, labels []int, classes int, weights []float64) [][]float64 {
	profiles, sizes := make([][]float64, classes), make([]float64, classes)
	for class := range profiles {
		profiles[class] = make([]float64, x.Columns)
	}
	for i, label := range labels {
		row, weight := &x.Rows[i], 1.0
		if weights != nil {
			weight = weights[i]
		}
		sizes[label] += weight
		for k, column := range row.Columns {
			profiles[label][column] += weight * float64(row.Values[k])
		}
	}
	for class, size := range sizes {
		floats.Scale(1/size, profiles[class])
		if x.Offset != nil {
			floats.Add(profiles[class], x.Offset)
		}
	}
	return profiles
}
