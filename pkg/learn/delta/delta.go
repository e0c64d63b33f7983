// Package delta compares texts by the z-scores of their frequent features, after Burrows (2002).
//
// Put relative frequencies into a [Table]. [Distance.Matrix] then gives the distances to build
// a tree from, and [Distance.Impostors] scores each candidate for a disputed text. A [Verifier]
// says whether a text is near enough to a class to belong to it. To classify documents, set
// them against each class's [Profiles] by a [Measure].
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
