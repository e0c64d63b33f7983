package prediction

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// Numeric is the prediction of a number or a place. A results tree keeps no places, only their errors.
type Numeric struct {
	True, Predicted corpus.Value
	// Error is the distance between the two, and Baseline the error of a model without features.
	Error, Baseline float64
}

// NewNumeric measures a prediction, and the Centre of the training documents, against the truth.
func NewNumeric(target design.Target, truth, predicted, centre corpus.Value) *Numeric {
	if target == design.Number {
		return &Numeric{truth, predicted, math.Abs(predicted.Number - truth.Number), math.Abs(centre.Number - truth.Number)}
	}
	return &Numeric{truth, predicted, truth.Place.Kilometres(predicted.Place), truth.Place.Kilometres(centre.Place)}
}

// ManyUnits is as many as Centre needs to know of.
const ManyUnits = 1000

// Centre returns what a model without features predicts from the values of so many units: the median number, or the mean place.
func Centre(target design.Target, values []corpus.Value, units int) corpus.Value {
	if target == design.Place {
		places := lists.Map(values, func(v corpus.Value) corpus.Place { return v.Place })
		return corpus.Value{Place: corpus.Centroid(places)}
	}
	numbers := lists.Map(values, func(v corpus.Value) float64 { return v.Number })
	slices.Sort(numbers)
	return corpus.Value{Number: smoothMedian(numbers, units)}
}

// smoothMedian is that of Harrell and Davis (1982). Among tied numbers, such as ratings, the plain median of a
// training part jumps away from those that are held out, so that a model which has learned nothing would beat it.
func smoothMedian(sorted []float64, units int) float64 {
	shape, median := float64(min(units, ManyUnits)+1)/2, sorted[0]
	weight, reach := distuv.Beta{Alpha: shape, Beta: shape}, 3/math.Sqrt(shape)
	for i := 1; i < len(sorted); i++ {
		gap, share := sorted[i]-sorted[i-1], float64(i)/float64(len(sorted))
		if share < 0.5-reach {
			median = sorted[i]
		} else if gap > 0 && share < 0.5+reach {
			median += gap * weight.Survival(share)
		}
	}
	return median
}

func middle(sorted []float64) float64 { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }

// numericMetric scores a run, and fills in each record's influence: how far the score moves for its sake.
type numericMetric struct {
	name string
	of   func(run []Record, influence []float64) float64
}

// Baseline is the first metric of a numeric target, for a model without features.
const Baseline = "baseline"

func metricsOf(target design.Target) []numericMetric {
	errors, baselines := func(n *Numeric) float64 { return n.Error }, func(n *Numeric) float64 { return n.Baseline }
	if target == design.Number {
		return []numericMetric{{"mae", mean(errors)}, {Baseline, mean(baselines)}, {"r", correlation}}
	}
	return []numericMetric{{"median-km", median(errors)}, {"mean-km", mean(errors)}, {Baseline, median(baselines)}}
}

func column(run []Record, field func(*Numeric) float64) []float64 {
	values := make([]float64, len(run))
	for i := range run {
		values[i] = field(run[i].Numeric)
	}
	return values
}

func mean(field func(*Numeric) float64) func([]Record, []float64) float64 {
	return func(run []Record, influence []float64) float64 {
		values := column(run, field)
		mean := stat.Mean(values, nil)
		for i, value := range values {
			influence[i] = (value - mean) / float64(len(values))
		}
		return mean
	}
}

// median takes the density at the middle from the order statistics around it, as Woodruff (1952) does.
// The jackknife is no guide to a median's variance. The longer side counts, since among few towns
// the errors are the distances between them, and the median jumps from one to the next.
func median(field func(*Numeric) float64) func([]Record, []float64) float64 {
	return func(run []Record, influence []float64) float64 {
		values := column(run, field)
		sorted, n := slices.Sorted(slices.Values(values)), len(values)
		reach := int(math.Ceil(math.Sqrt(squaredSizes(run))))
		below, above := max(0, (n-1)/2-reach), min(n-1, n/2+reach)
		median := middle(sorted)
		step := 2 * max(sorted[above]-median, median-sorted[below]) / float64(max(1, above-below))
		for i, value := range values {
			influence[i] = float64(cmp.Compare(value, median)) * step / 2
		}
		return median
	}
}

// squaredSizes sums the squares of the units' numbers of records. Its root is twice the standard error of the median's rank,
// where the records of a unit lie on one side of it, as those of one speaker mostly do.
func squaredSizes(run []Record) (sum float64) {
	sizes := map[string]float64{}
	for i := range run {
		unit := cmp.Or(run[i].Unit, run[i].Document)
		sum += 2*sizes[unit] + 1
		sizes[unit]++
	}
	return sum
}

// withinStrata takes each stratum's mean out of some records' values.
func withinStrata(run []Record, values []float64) []float64 {
	if run[0].Stratum == "" {
		return values
	}
	sums, sizes := map[string]float64{}, map[string]float64{}
	for i := range run {
		sums[run[i].Stratum] += values[i]
		sizes[run[i].Stratum]++
	}
	for i := range run {
		values[i] -= sums[run[i].Stratum] / sizes[run[i].Stratum]
	}
	return values
}

// correlation is partial, so that it owes nothing to the covariates. Its variance is doubled: where the
// features say little, r mostly follows the folds' means and penalties, which no record's influence shows.
func correlation(run []Record, influence []float64) float64 {
	x := withinStrata(run, column(run, func(n *Numeric) float64 { return n.True.Number }))
	y := withinStrata(run, column(run, func(n *Numeric) float64 { return n.Predicted.Number }))
	meanX, sdX := stat.PopMeanStdDev(x, nil)
	meanY, sdY := stat.PopMeanStdDev(y, nil)
	r := stat.Correlation(x, y, nil)
	for i := range x {
		u, v := (x[i]-meanX)/sdX, (y[i]-meanY)/sdY
		influence[i] = math.Sqrt2 * (u*v - r*(u*u+v*v)/2) / float64(len(x))
	}
	return r
}

func (c Cell) numericScores() (scores []Score) {
	runs := c.Runs()
	units := c.numberUnits(len(c.Records) / max(1, len(runs)))
	for _, metric := range metricsOf(c.Target) {
		score, bySeed, summed := Score{Metric: metric.name}, map[string][]float64{}, make([]float64, len(units.names))
		of, n := units.of, float64(max(2, units.independent))
		for _, run := range runs {
			influence, seed := make([]float64, len(run)), strconv.FormatInt(run[0].Seed, 10)
			value := metric.of(run, influence)
			score.Runs, bySeed[seed] = append(score.Runs, value), append(bySeed[seed], value)
			for i, own := range influence {
				summed[of[i]] += own * math.Sqrt(n/(n-1))
			}
			of = of[len(run):]
		}
		if score.Estimate = units.estimate(bySeed, summed, len(runs)); metric.name == "r" {
			score.Estimate = score.Within(-1, 1)
		} else {
			score.Low = max(0, score.Low)
		}
		scores = append(scores, score)
	}
	return scores
}
