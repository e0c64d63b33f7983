package prediction

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Estimate returns the cell's mean score with its interval, for a metric between 0 and 1.
// Each unit is left out of every run at once, so more seeds over the same texts do not pass
// for more evidence. What the seeds differ by is added.
func (c Cell) Estimate(metric Metric) stats.Estimate { return c.Estimates(metric)[0] }

// Estimates is Estimate for several metrics, which share the work.
func (c Cell) Estimates(metrics ...Metric) []stats.Estimate {
	runs, labels := c.Runs(), c.Labels()
	units := c.numberUnits(len(c.Records) / max(1, len(runs)))
	scores, influence := make([]map[string][]float64, len(metrics)), make([][]float64, len(metrics))
	for m := range metrics {
		scores[m], influence[m] = map[string][]float64{}, make([]float64, len(units.names))
	}
	var sizes []float64
	var first stats.Tally
	for _, run := range runs {
		seed, tally, members := strconv.FormatInt(run[0].Seed, 10), Tally(run, labels), units.next(run)
		if first == nil {
			first, sizes = tally, unitsByClass(run, labels)
		}
		for m, metric := range metrics {
			scores[m][seed] = append(scores[m][seed], metric(tally))
			for i, value := range stats.InfluenceValues(withoutEach(run, members, tally, labels, metric)) {
				influence[m][members[i].unit] += value
			}
		}
	}
	estimates := make([]stats.Estimate, len(metrics))
	for m, metric := range metrics {
		estimates[m] = units.estimate(scores[m], influence[m], len(runs)).Stratified(sizes, classWeights(first, metric)).Within(0, 1)
	}
	return estimates
}

// units numbers the units of a cell's records.
type units struct {
	names  []string
	pooled []bool
	// of holds the unit of each record that next has yet to take.
	of []int32
	// independent counts the units, and of pooled documents one seed's.
	independent int
	records     int
}

func (c Cell) numberUnits(expected int) *units {
	u, numbers := &units{of: make([]int32, len(c.Records)), records: len(c.Records)}, make(map[string]int32, expected)
	u.names, u.pooled = make([]string, 0, expected), make([]bool, 0, expected)
	for i := range c.Records {
		r := &c.Records[i]
		number, met := numbers[r.Unit]
		if !met {
			number, u.names, u.pooled = int32(len(u.names)), append(u.names, r.Unit), append(u.pooled, r.Pooled)
			if numbers[r.Unit] = number; !r.Pooled || r.Seed == c.Records[0].Seed {
				u.independent++
			}
		}
		u.of[i] = number
	}
	return u
}

// member is a unit with its records in one run: the first, and any others.
type member struct {
	unit, first int32
	others      []int32
}

// next groups the records of the next run.
func (u *units) next(run []Record) []member {
	members, places := make([]member, 0, min(len(run), len(u.names))), make([]int32, len(u.names))
	for i, unit := range u.of[:len(run)] {
		if place := places[unit]; place > 0 {
			members[place-1].others = append(members[place-1].others, int32(i))
		} else {
			members = append(members, member{unit: unit, first: int32(i)})
			places[unit] = int32(len(members))
		}
	}
	u.of = u.of[len(run):]
	return members
}

// estimate takes each seed's scores, and each unit's influence values summed over the runs.
func (u *units) estimate(scores map[string][]float64, influence []float64, runs int) stats.Estimate {
	mean, seeds := 0.0, map[string]float64{}
	for _, seed := range slices.Sorted(maps.Keys(scores)) {
		mean, seeds[seed] = mean+floats.Sum(scores[seed]), stat.Mean(scores[seed], nil)
	}
	floats.Scale(1/float64(runs), influence)
	for unit, pooled := range u.pooled {
		// Each seed pools the same texts under other names, so their variances are averaged
		// over the seeds, and not divided by their number.
		if pooled {
			influence[unit] *= math.Sqrt(float64(len(seeds)))
		}
	}
	estimate := stats.Known(mean/float64(runs)).Across(stats.Named(u.names, influence), u.independent)
	estimate = estimate.Trained(max(1, u.records/max(1, runs)))
	if len(seeds) > 1 {
		estimate = estimate.Across(stats.OfMean(seeds), len(seeds))
	}
	return estimate
}

// withoutEach returns the score of a run without each of its units.
func withoutEach(run []Record, members []member, whole stats.Tally, labels []string, metric Metric) []float64 {
	count := func(m member, times float64) {
		run[m.first].count(whole, labels, times)
		for _, i := range m.others {
			run[i].count(whole, labels, times)
		}
	}
	scores := make([]float64, len(members))
	var names token.Index
	single := map[[2]int32]float64{} // with many classes, a score is slow
	for i, m := range members {
		entry := [2]int32{names.ID(run[m.first].Label), names.ID(run[m.first].Predicted)}
		if score, known := single[entry]; known && m.others == nil {
			scores[i] = score
			continue
		}
		count(m, -1)
		scores[i] = metric(whole)
		if count(m, 1); m.others == nil {
			single[entry] = scores[i]
		}
	}
	return scores
}
