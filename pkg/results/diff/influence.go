package diff

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/learn/prediction"
	"github.com/isogloss/isogloss/pkg/stats"
)

func (p *predictions) grouped() bool {
	return slices.ContainsFunc(p.Records, func(r prediction.Record) bool { return r.Unit != r.Document })
}

func (p *predictions) seeds() stats.Influence {
	runs, samples, means := p.Runs(), p.samples(), map[string]float64{}
	for i, score := range p.Scores(p.metric) {
		seed := runs[i][0].Seed
		means[strconv.FormatInt(seed, 10)] += score / samples[seed]
	}
	return stats.OfMean(means)
}

func (p *predictions) samples() map[int64]float64 {
	samples := map[int64]float64{}
	for _, run := range p.Runs() {
		samples[run[0].Seed]++
	}
	return samples
}

// units returns the influence of each test unit on the mean score, taken out of every run
// at once, and how many units there are.
//
// Where each seed makes documents of its own from the same text, they are no new evidence:
// their variances are averaged over the seeds, not divided by their number.
func (p *predictions) units(byDocument bool) (total stats.Influence, count int) {
	total, runs, labels := stats.Influence{}, p.Runs(), p.Labels()
	remade := byDocument && !p.recurs()
	for _, run := range runs {
		byUnit := map[string][]prediction.Record{}
		for _, r := range run {
			if byDocument {
				r.Unit = r.Document
			}
			byUnit[r.Unit] = append(byUnit[r.Unit], r)
		}
		count = max(count, len(byUnit))
		for unit, pull := range leaveUnitsOut(prediction.Tally(run, labels), byUnit, labels, p.metric) {
			if remade || byUnit[unit][0].Pooled {
				pull *= math.Sqrt(float64(len(p.digests)))
			}
			total[unit] += pull / float64(len(runs))
		}
	}
	return total, count
}

// recurs reports whether any document is tested under two seeds.
func (p *predictions) recurs() bool {
	seeds := map[string]int64{}
	return slices.ContainsFunc(p.Records, func(r prediction.Record) bool {
		first, met := seeds[r.Document]
		seeds[r.Document] = r.Seed
		return met && first != r.Seed
	})
}

func leaveUnitsOut(whole stats.Tally, byUnit map[string][]prediction.Record, labels []string, metric prediction.Metric) stats.Influence {
	count := func(records []prediction.Record, step float64) {
		for _, r := range records {
			truth, _ := slices.BinarySearch(labels, r.Label)
			guess, _ := slices.BinarySearch(labels, r.Predicted)
			whole.Add(truth, guess, step)
		}
	}
	names, scores := slices.Sorted(maps.Keys(byUnit)), make([]float64, len(byUnit))
	single := map[[2]string]float64{} // with many classes, a score is slow
	for i, name := range names {
		records := byUnit[name]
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
	return stats.LeaveOneOut(names, scores)
}
