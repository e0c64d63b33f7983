package prediction

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/stats"
)

// trainingLuck multiplies the variance that the test units show. A unit also moves the
// score by being trained on: in cross-validation, two units that happen to be alike each
// get the other right, and so count twice.
const trainingLuck = 2

// Estimate returns the cell's mean score with its interval, for a metric between 0 and 1.
// Each unit is left out of every run at once, so more seeds over the same texts do not pass
// for more evidence. What the seeds differ by is added.
func (c Cell) Estimate(metric Metric) stats.Estimate {
	runs, labels := c.Runs(), c.Labels()
	scores, bySeed := make([]float64, len(runs)), map[string][]float64{}
	for i, run := range runs {
		seed := strconv.FormatInt(run[0].Seed, 10)
		scores[i] = metric(Tally(run, labels))
		bySeed[seed] = append(bySeed[seed], scores[i])
	}
	units, seeds := stats.Influence{}, map[string]float64{}
	for _, run := range runs {
		addInfluence(units, run, labels, metric, math.Sqrt(trainingLuck)/float64(len(runs)), len(bySeed))
	}
	estimate := stats.Known(stat.Mean(scores, nil)).Across(units, c.Units())
	for seed, own := range bySeed {
		seeds[seed] = stat.Mean(own, nil)
	}
	if len(seeds) > 1 {
		estimate = estimate.Across(stats.OfMean(seeds), len(seeds))
	}
	return estimate.Within(0, 1)
}

// Compare estimates one cell's score less another's, paired on the units and the seeds that
// both have. Its P is the test of whether they differ.
func Compare(a, b Cell, metric Metric) stats.Estimate {
	return a.Estimate(metric).Minus(b.Estimate(metric))
}

// addInfluence adds a share of each unit's influence on one run's score.
func addInfluence(total stats.Influence, run []Record, labels []string, metric Metric, share float64, seeds int) {
	var names []string
	var members [][]*Record
	at := make(map[string]int)
	for i, r := range run {
		unit, met := at[r.Unit]
		if !met {
			unit, at[r.Unit] = len(names), len(names)
			names, members = append(names, r.Unit), append(members, nil)
		}
		members[unit] = append(members[unit], &run[i])
	}
	for name, pull := range stats.LeaveOneOut(names, withoutEach(members, Tally(run, labels), labels, metric)) {
		// Each seed pools the same texts under other names, so their variances are averaged
		// over the seeds, and not divided by their number.
		if members[at[name]][0].Pooled {
			pull *= math.Sqrt(float64(seeds))
		}
		total[name] += share * pull
	}
}

// withoutEach returns the score of a run without each of its units.
func withoutEach(units [][]*Record, whole stats.Tally, labels []string, metric Metric) []float64 {
	count := func(records []*Record, times float64) {
		for _, r := range records {
			r.count(whole, labels, times)
		}
	}
	scores := make([]float64, len(units))
	single := map[[2]string]float64{} // with many classes, a score is slow
	for i, records := range units {
		entry := [2]string{records[0].Label, records[0].Predicted}
		if score, known := single[entry]; known && len(records) == 1 {
			scores[i] = score
			continue
		}
		count(records, -1)
		scores[i] = metric(whole)
		if count(records, 1); len(records) == 1 {
			single[entry] = scores[i]
		}
	}
	return scores
}
