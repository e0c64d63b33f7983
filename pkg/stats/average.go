package stats

import (
	"math"
	"slices"
)

// Average estimates the mean of one or more statistics. A unit that several of them have moves them together, and the
// result still pairs with other estimates. Noise of unknown origin, as in a [Known] estimate, is taken to move them all
// together too, so it does not shrink.
func Average(estimates ...Estimate) Estimate {
	if len(estimates) == 1 {
		return estimates[0]
	}
	var mean Estimate
	share, first := 1/float64(len(estimates)), estimates[0]
	kinds, ownError, ownFreedom := 0, 0.0, math.Inf(1)
	for _, e := range estimates {
		mean.Value += share * e.Value
		mean.unseen += share * e.unseen
		kinds = max(kinds, len(e.shared))
		if e.own != nil {
			own := pool(e.own)
			ownError, ownFreedom = ownError+share*math.Sqrt(own.Variance), min(ownFreedom, own.Freedom)
		}
	}
	if ownError != 0 {
		mean.own = []Noise{{ownError * ownError, ownFreedom}}
	}
	for kind := range kinds {
		mean.shared = append(mean.shared, averageSource(estimates, kind))
	}
	if slices.ContainsFunc(estimates, func(e Estimate) bool { return !e.skewed || *e.span != *first.span }) {
		return mean.withInterval()
	}
	return mean.Within(first.span[0], first.span[1])
}

func averageSource(estimates []Estimate, kind int) (mean source) {
	places := map[string]int{}
	for _, e := range estimates {
		s := e.source(kind)
		mean.units, mean.documents = max(mean.units, s.units), max(mean.documents, s.documents)
		mean.lost += s.lost / float64(len(estimates))
		for i, name := range s.names {
			if _, met := places[name]; !met {
				places[name] = len(mean.names)
				mean.names, mean.values = append(mean.names, name), append(mean.values, 0)
			}
			mean.values[places[name]] += s.values[i] / float64(len(estimates))
		}
	}
	mean.noise = mean.Noise().among(mean.units - int(mean.lost))
	return mean
}
