package keyness

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

// blocked reports whether units may be compared only within their pairs or strata.
func (g *grouped) blocked() bool {
	all := slices.Concat(g.members...)
	return slices.ContainsFunc(all, func(m *design.Member) bool { return m.Pair != "" || m.Stratum != all[0].Stratum })
}

// observations sets the units of one class, which come first, against the others.
func (g *grouped) observations(first int) (all []keyness.Observation) {
	add := func(class int, x float64) {
		for i, m := range g.members[class] {
			all = append(all, keyness.Observation{Unit: g.units[class][i], X: x, Cluster: m.Unit, Stratum: m.Stratum, Pair: m.Pair})
		}
	}
	add(first, 1)
	for class := range g.units {
		if class != first {
			add(class, 0)
		}
	}
	return all
}

// testWithin puts the differences within pairs and strata in the place of the overall ones. It
// reports whether there were enough of them for a test.
func testWithin(keys []key, observations []keyness.Observation) bool {
	if observations == nil { // no unit fills a segment
		correct(keys)
		return false
	}
	r := keyness.NewRegression(observations, len(keys), keyness.Shares)
	for i, s := range r.Slopes() {
		k := &keys[i]
		k.Dispersion, k.Noise, k.Score, k.P = math.NaN(), s.Noise, s.Score, s.P
		if r.Testable() {
			k.Difference = s.Change
		}
	}
	correct(keys)
	return r.Testable()
}

// correct is Benjamini and Hochberg's correction with weights (Genovese, Roeder and Wasserman 2006). Most words are
// too rare ever to be significant, so they get less of the error rate. A word's total does not depend on the labels.
func correct(keys []key) {
	const ample = 20
	weights, p := make([]float64, len(keys)), make([]float64, len(keys))
	for i, k := range keys {
		weights[i] = math.Pow(min(ample, k.Counts[0]+k.Counts[1]), 2)
	}
	mean := stat.Mean(weights, nil)
	for i, k := range keys {
		p[i] = k.P * mean / weights[i]
	}
	for i, q := range stats.BenjaminiHochberg(p) {
		keys[i].Q = max(q, keys[i].P)
	}
}

// uncontrolled is the survey of a corpus without its covariates.
type uncontrolled struct {
	*counted
	set *picked
}

func (u *uncontrolled) pickFor(ctx context.Context, classes study.Classes) (err error) {
	if u.counted != nil {
		u.set, err = u.pick(ctx, classes)
	}
	return err
}

// addTo gives each key the corrected p-value that it has without the covariates.
func (u *uncontrolled) addTo(keys []key, s *survey, contrast study.Contrast) {
	without := map[string]float64{}
	if u.counted != nil {
		others, _ := s.compare(u.set, contrast)
		for _, k := range others {
			without[k.Name] = k.Q
		}
	}
	for i := range keys {
		q, tested := without[keys[i].Name]
		if keys[i].QWithout = q; !tested {
			keys[i].QWithout = math.NaN()
		}
	}
}

// untestable says why a contrast has no test within its pairs or strata.
func (f *findings) untestable(contrast study.Contrast) string {
	names := contrast.Names()
	if f.Covariates != nil {
		return f.Covariates.NothingLeft(f.Corpus, fmt.Sprintf("the difference of %s and %s", names[0], names[1]))
	}
	return fmt.Sprintf("In %s, too few items have a version in both %s and %s for a test; check `pair`.", f.Corpus, names[0], names[1])
}
