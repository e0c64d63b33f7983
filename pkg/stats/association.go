package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/lists"
)

// Term is an entry of a sparse vector. A class is a term of value 1, and a number or a point has one for each dimension.
type Term struct {
	Index int
	Value float64
}

// Observation is what is true of a tested document, and what was predicted for it.
type Observation struct {
	Unit, Stratum int
	// Truth has no index twice. The terms of Predicted add up, as the votes of several seeds do.
	Truth, Predicted []Term
}

// intraclass is the working correlation of a unit's documents. It sets the weights, and so the power; the level does not rest on it.
const intraclass = 0.3

// Validation says how predictions were made, which sets how far their errors depend on each other.
type Validation int

const (
	// Holdout is one model, tested on units that it was not trained on.
	Holdout Validation = iota
	// CrossValidation tests each unit with a model of the others.
	CrossValidation
	// LeaveUnitOut is cross-validation whose folds mostly hold one unit of one class. The model then leans away from that class.
	LeaveUnitOut
)

// Association estimates the slope of the predictions on the truth, within strata. It is 0 where
// they say nothing of it, and for two classes it is Youden's J. Its [Estimate.PAbove] is the test
// against chance for any target. It sorts the observations.
//
// The variance is cluster-robust by units, with the leverage correction and the design's degrees of freedom
// (after Bell and McCaffrey 2002). So it is a t-test of the units' votes where each has one class, and a paired
// one where each has all. Cross-validation inflates it, as [Estimate.Trained] explains: twice,
// or less among few units under [LeaveUnitOut].
func Association(observations []Observation, validation Validation) Estimate {
	slices.SortFunc(observations, func(a, b Observation) int { return cmp.Or(a.Stratum-b.Stratum, a.Unit-b.Unit) })
	r := newRegression(observations)
	for _, stratum := range lists.Runs(observations, func(o *Observation) int { return o.Stratum }) {
		r.add(stratum)
	}
	slope, noise := r.slope()
	switch validation {
	case CrossValidation:
		noise.Variance *= trainingInflation
	case LeaveUnitOut:
		noise.Variance *= min(trainingInflation, max(1.5, 1+noise.Freedom/12))
	}
	return Known(slope, noise)
}

// regression holds the sums of a weighted regression with an intercept for each stratum.
type regression struct {
	units []cluster
	// independent is the sum of the documents' squared products: the variance of their total if the units did not matter.
	independent float64
	// largest is the highest square of a truth, beside which rounding is judged.
	largest float64
	// The rest is room for a stratum's means, and for a unit's sum of truths.
	truth, predicted, sum []float64
}

// cluster holds a unit's sums, with truth and prediction centred on their stratum's means.
type cluster struct {
	documents, weight float64
	// product is Σ w·truth·predicted, and square is Σ w·truth².
	product, square float64
	// absorbed is the part of square that the strata's intercepts fit.
	absorbed float64
}

func newRegression(observations []Observation) *regression {
	units, dimensions := 0, 0
	for _, o := range observations {
		units = max(units, o.Unit+1)
		for _, terms := range [][]Term{o.Truth, o.Predicted} {
			for _, term := range terms {
				dimensions = max(dimensions, term.Index+1)
			}
		}
	}
	r := &regression{units: make([]cluster, units)}
	r.truth, r.predicted, r.sum = make([]float64, dimensions), make([]float64, dimensions), make([]float64, dimensions)
	for _, o := range observations {
		unit := &r.units[o.Unit]
		unit.documents++
		unit.weight = 1 / (1 + intraclass*(unit.documents-1))
	}
	return r
}

func (r *regression) add(stratum []Observation) {
	total := r.centre(stratum)
	meanProduct, meanSquare := floats.Dot(r.truth, r.predicted), floats.Dot(r.truth, r.truth)
	for _, own := range lists.Runs(stratum, func(o *Observation) int { return o.Unit }) {
		unit := &r.units[own[0].Unit]
		for _, o := range own {
			scatter(r.sum, o.Truth, 1)
			product := dot(o.Predicted, r.sum) - dot(o.Predicted, r.truth) - dot(o.Truth, r.predicted) + meanProduct
			square := dot(o.Truth, r.sum) - 2*dot(o.Truth, r.truth) + meanSquare
			r.largest = max(r.largest, dot(o.Truth, r.sum))
			erase(r.sum, o.Truth)
			unit.product += unit.weight * product
			unit.square += unit.weight * square
			r.independent += unit.weight * product * unit.weight * product
		}
		weight := unit.weight * float64(len(own))
		unit.absorbed += weight * weight / total * (r.offset(own) + meanSquare)
	}
}

// centre sets the means of a stratum, and returns its weight.
func (r *regression) centre(stratum []Observation) (total float64) {
	clear(r.truth)
	clear(r.predicted)
	for _, o := range stratum {
		weight := r.units[o.Unit].weight
		scatter(r.truth, o.Truth, weight)
		scatter(r.predicted, o.Predicted, weight)
		total += weight
	}
	floats.Scale(1/total, r.truth)
	floats.Scale(1/total, r.predicted)
	return total
}

// offset returns the squared distance of some documents' mean truth from their stratum's, less the latter's square.
func (r *regression) offset(own []Observation) (offset float64) {
	share := 1 / float64(len(own))
	for _, o := range own {
		scatter(r.sum, o.Truth, share)
	}
	for _, o := range own {
		offset += share * (dot(o.Truth, r.sum) - 2*dot(o.Truth, r.truth))
	}
	for _, o := range own {
		erase(r.sum, o.Truth)
	}
	return offset
}

// slope is NaN where fewer than two units have a truth that differs within a stratum.
func (r *regression) slope() (float64, Noise) {
	const rounding = 1e-9
	informative := slices.DeleteFunc(r.units, func(unit cluster) bool { return unit.square <= rounding*r.largest })
	var product, square float64
	for _, unit := range informative {
		product, square = product+unit.product, square+unit.square
	}
	slope := product / square
	var residual, null, concentration, leverage float64
	for _, unit := range informative {
		share := unit.square / square
		own := min(1, share+unit.absorbed/unit.square)
		residual += math.Pow(unit.product-slope*unit.square, 2) / max(rounding, 1-own)
		null += unit.product * unit.product
		concentration += share * share
		leverage += share * own
	}
	if !(leverage < 1-rounding) || len(informative) < 2 {
		return math.NaN(), Noise{math.NaN(), 1}
	}
	// A few units may agree by luck, so one more degree of freedom takes the variance under the null.
	freedom := max(1, (1-leverage)/concentration)
	variance := max(r.independent, (freedom*residual+null)/(freedom+1))
	if variance <= rounding*rounding*square*square { // the predictions are all the same
		return 0, Noise{0, freedom}
	}
	return slope, Noise{variance / (square * square), freedom}
}

func dot(terms []Term, dense []float64) (sum float64) {
	for _, term := range terms {
		sum += term.Value * dense[term.Index]
	}
	return sum
}

func scatter(dense []float64, terms []Term, times float64) {
	for _, term := range terms {
		dense[term.Index] += times * term.Value
	}
}

func erase(dense []float64, terms []Term) {
	for _, term := range terms {
		dense[term.Index] = 0
	}
}
