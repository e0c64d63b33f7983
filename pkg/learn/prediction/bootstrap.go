package prediction

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Estimate is a cell's mean score with its bootstrap replicates.
type Estimate struct {
	Mean float64
	// Replicates is NaN where a draw left a run without documents.
	Replicates []float64
	Units      int
}

// Bootstrap draws each unit together with all its predictions, a Poisson(1) number of
// times. The draws follow from the unit's name alone, so the replicates of any two cells
// are paired on the units that they share.
//
// Pooled documents hold the same text under every seed, though their names differ. To count
// that text once, each replicate then takes the runs of one seed only.
func (c Cell) Bootstrap(replicates int, metrics ...Metric) []Estimate {
	runs, labels := c.Runs(), c.Labels()
	counts := resample(runs, labels, replicates)
	var seeds []int64
	if slices.ContainsFunc(c.Records, func(r Record) bool { return r.Pooled }) {
		for _, run := range runs {
			seeds = append(seeds, run[0].Seed)
		}
	}
	estimates, confusion := make([]Estimate, len(metrics)), stats.NewConfusion(len(labels))
	for m, metric := range metrics {
		observed := c.Scores(metric)
		estimates[m] = Estimate{Mean: stat.Mean(observed, nil), Replicates: make([]float64, replicates), Units: c.Units()}
		for replicate := range replicates {
			var shift, taken float64
			for run := range runs {
				if seeds == nil || seeds[run] == seeds[replicate%len(seeds)] {
					fill(confusion, counts[run], replicate)
					shift, taken = shift+metric(confusion)-observed[run], taken+1
				}
			}
			estimates[m].Replicates[replicate] = min(1, max(0, estimates[m].Mean+shift/taken))
		}
	}
	return estimates
}

// resample returns, for each run and each entry of its confusion matrix, the count in each
// replicate. Entries that no prediction falls into are nil.
func resample(runs [][]Record, labels []string, replicates int) [][][]float32 {
	counts := make([][][]float32, len(runs))
	entries := map[string][][]float32{}
	for run, records := range runs {
		counts[run] = make([][]float32, len(labels)*len(labels))
		for _, r := range records {
			truth, _ := slices.BinarySearch(labels, r.Label)
			guess, _ := slices.BinarySearch(labels, r.Predicted)
			entry := &counts[run][truth*len(labels)+guess]
			if *entry == nil {
				*entry = make([]float32, replicates)
			}
			entries[r.Unit] = append(entries[r.Unit], *entry)
		}
	}
	draws := make([]float32, replicates)
	for unit, targets := range entries { // whole numbers add up alike in any order
		drawPoisson(draws, seed.Stream(0, "bootstrap", unit))
		for _, target := range targets {
			f32.Add(target, target, draws)
		}
	}
	return counts
}

func drawPoisson(draws []float32, random *rand.Rand) {
	for i := range draws {
		count, mass := 0.0, 1/math.E
		for left := random.Float64() - mass; left > 0 && count < 20; left -= mass {
			count++
			mass /= count
		}
		draws[i] = float32(count)
	}
}

func fill(confusion stats.Confusion, counts [][]float32, replicate int) {
	for truth, row := range confusion {
		for guess := range row {
			if row[guess] = 0; counts[truth*len(row)+guess] != nil {
				row[guess] = float64(counts[truth*len(row)+guess][replicate])
			}
		}
	}
}

func (e Estimate) defined() []float64 {
	return slices.DeleteFunc(slices.Clone(e.Replicates), math.IsNaN)
}

// Interval returns the 95% percentile interval.
func (e Estimate) Interval() (low, high float64) { return stats.Interval(e.defined()) }

// Minus returns the estimate of the difference between two cells.
func (e Estimate) Minus(other Estimate) Estimate {
	difference := Estimate{Mean: e.Mean - other.Mean, Units: min(e.Units, other.Units)}
	for i, value := range e.Replicates {
		difference.Replicates = append(difference.Replicates, value-other.Replicates[i])
	}
	return difference
}

// P tests, on both sides, whether a difference is 0. Percentiles are too bold with few
// units, so it takes Student's t, and never goes below what a sign test could reach.
func (e Estimate) P() float64 {
	if math.Abs(e.Mean) < 1e-12 || e.Units < 2 {
		return 1
	}
	units := float64(e.Units)
	t := math.Abs(e.Mean) / (stat.StdDev(e.defined(), nil) * math.Sqrt(units/(units-1)))
	return max(2*distuv.StudentsT{Sigma: 1, Nu: units - 1}.CDF(-min(t, 1e6)), math.Exp2(1-units))
}
