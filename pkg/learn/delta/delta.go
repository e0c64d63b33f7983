// Package delta attributes a document to the class whose mean z-scores are nearest, by
// Burrows's Delta (2002) or cosine Delta (Smith and Aldridge 2011).
package delta

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Measure returns each feature's part in how near a document is to a class's profile.
type Measure func(document, profile []float64) []float64

// Burrows is the negated Manhattan distance.
func Burrows(document, profile []float64) []float64 {
	parts := make([]float64, len(document))
	for j := range parts {
		parts[j] = -math.Abs(document[j] - profile[j])
	}
	return parts
}

// Cosine is the cosine of the angle.
func Cosine(document, profile []float64) []float64 {
	parts := floats.MulTo(make([]float64, len(document)), document, profile)
	if lengths := floats.Norm(document, 2) * floats.Norm(profile, 2); lengths > 0 {
		floats.Scale(1/lengths, parts)
	}
	return parts
}

// Profiles returns the mean row of each class.
func Profiles(x *matrix.Matrix, labels []int, classes int) [][]float64 {
	members := make([][]int, classes)
	for i, label := range labels {
		members[label] = append(members[label], i)
	}
	profiles := make([][]float64, classes)
	for class, rows := range members {
		profiles[class] = x.Totals(rows)
		floats.Scale(1/float64(len(rows)), profiles[class])
		if x.Offset != nil {
			floats.Add(profiles[class], x.Offset)
		}
	}
	return profiles
}
