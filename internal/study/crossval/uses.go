package crossval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// uses holds the features' parts in some fits, in slices that follow Features.
type uses struct {
	Features []string
	// Shares holds the share of the fits that had each feature.
	Shares []float32
	// Documents holds how many training documents of the first fit have it.
	Documents []int32
	// Weights holds each class's mean weights, where a fit without the feature counts as 0,
	// and Squares the means of the squared weights.
	Weights, Squares [][]float32

	index token.Index
}

// places returns where some features stand, and makes room for those that are new.
func (u *uses) places(features []string, classes int) []int32 {
	places := make([]int32, len(features))
	if u.Features == nil {
		u.Features, u.Weights, u.Squares = features, make([][]float32, classes), make([][]float32, classes)
	}
	// Fits list much the same features in the same order, so the next place is a good guess.
	next := int32(0)
	for i, feature := range features {
		if int(next) >= len(u.Features) || u.Features[next] != feature {
			for _, known := range u.Features[len(u.index.Strings):] {
				u.index.ID(known)
			}
			next = u.index.ID(feature)
			u.Features = u.index.Strings
		}
		places[i], next = next, next+1
	}
	u.Shares, u.Documents = grown(u.Shares, len(u.Features)), grown(u.Documents, len(u.Features))
	for class := range classes {
		u.Weights[class], u.Squares[class] = grown(u.Weights[class], len(u.Features)), grown(u.Squares[class], len(u.Features))
	}
	return places
}

func grown[T any](values []T, length int) []T {
	return append(values, make([]T, length-len(values))...)
}

// addFit takes in one of so many fits.
func (u *uses) addFit(fit *train.Fitted, weights [][]float64, fits int) {
	first, share := u.Features == nil, 1/float64(fits)
	places := u.places(fit.Names, len(weights))
	for _, place := range places {
		u.Shares[place] += float32(share)
	}
	for class, own := range weights {
		for column, weight := range own {
			u.Weights[class][places[column]] += float32(share * weight)
			u.Squares[class][places[column]] += float32(share * weight * weight)
		}
	}
	if first {
		for _, row := range fit.Train.Features.Rows {
			for _, column := range row.Columns {
				u.Documents[column]++
			}
		}
	}
}

// meanUses averages the features' parts over some runs.
func meanUses(runs []Run) *uses {
	if len(runs) == 1 {
		return &runs[0].Uses
	}
	mean, share := &uses{}, 1/float32(len(runs))
	for _, r := range runs {
		known := int32(len(mean.Features))
		places := mean.places(r.Uses.Features, len(r.Uses.Weights))
		for i, place := range places {
			if mean.Shares[place] += share * r.Uses.Shares[i]; place >= known {
				mean.Documents[place] = r.Uses.Documents[i]
			}
		}
		for class := range mean.Weights {
			for i, place := range places {
				mean.Weights[class][place] += share * r.Uses.Weights[class][i]
				mean.Squares[class][place] += share * r.Uses.Squares[class][i]
			}
		}
	}
	return mean
}

// first returns the places of the first features in an order. Ties go to the earlier name.
func (u *uses) first(limit int, order func(a, b int) int) []int {
	all := func(yield func(int) bool) {
		for place := 0; place < len(u.Features) && yield(place); place++ {
		}
	}
	return stats.First(all, limit, func(a, b int) int {
		if by := order(a, b); by != 0 {
			return by
		}
		return strings.Compare(u.Features[a], u.Features[b])
	})
}

// ranked returns the places of the features that speak most for a class.
func (u *uses) ranked(class, limit int) []int {
	weights := u.Weights[class]
	best := u.first(limit, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	return slices.DeleteFunc(best, func(place int) bool { return weights[place] <= 0 })
}
