// Package stats says how sure a score is.
//
// Every interval and every test of two scores goes through one type, [Estimate]. First
// name the independent units: books, speakers or segments. Then take [Mean] for one value a
// unit, or [Jackknife] for any statistic that you can compute without each unit in
// turn. Add [Estimate.Within] if the statistic has bounds. To
// compare two estimates, take [Estimate.Minus] and its [Estimate.P], and correct a family of
// such tests with [Holm] or [BenjaminiHochberg]. [Average] joins estimates and keeps them paired.
// [Association] tests whether predictions say anything of the truth.
//
// The variance is the jackknife's and the interval is Student's, so nothing is drawn at
// random. docs/validation/calibration.md gives the error rates on real text.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// MeanSD returns the mean and the sample standard deviation, which is NaN for one value.
func MeanSD(values []float64) (mean, sd float64) {
	mean, sd = stat.MeanStdDev(values, nil)
	if sd < 1e-12 {
		sd = 0 // equal values leave rounding noise
	}
	return mean, sd
}

// Percentiles returns the 2.5th and 97.5th percentiles of some draws.
func Percentiles(draws []float64) (low, high float64) {
	if len(draws) == 0 {
		return math.NaN(), math.NaN()
	}
	sorted := slices.Sorted(slices.Values(draws))
	return stat.Quantile(0.025, stat.Empirical, sorted, nil), stat.Quantile(0.975, stat.Empirical, sorted, nil)
}

// PValue returns the share of null draws that reach the observed value. The observed
// value counts as one of them (Phipson and Smyth 2010), so the share is never 0.
func PValue(observed float64, null []float64) float64 {
	reached := 1
	for _, value := range null {
		if value >= observed-1e-12 {
			reached++
		}
	}
	return float64(reached) / float64(len(null)+1)
}

// Holm corrects p-values for their number, holding the family-wise error rate. A NaN stays NaN and is not counted.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	corrected, floor := make([]float64, len(p)), 0.0
	for rank, i := range order { // NaNs come first
		corrected[i] = max(floor, min(1, p[i]*float64(len(p)-rank)))
		if !math.IsNaN(p[i]) {
			floor = corrected[i]
		}
	}
	return corrected
}
