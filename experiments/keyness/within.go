package keyness

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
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

// observations lists the units class by class.
func (g *grouped) observations() (all []keyness.Observation) {
	for class, members := range g.members {
		for i, m := range members {
			all = append(all, keyness.Observation{Unit: g.units[class][i], Cluster: m.Unit, Stratum: m.Stratum, Pair: m.Pair})
		}
	}
	return all
}

// testWithin puts a class's differences within pairs and strata in the place of the overall ones. It
// reports whether there were enough of them for a test.
func testWithin(keys []key, g *grouped, class int) bool {
	defer correct(keys)
	if g.regression == nil {
		observations := g.observations()
		if observations == nil { // no unit fills a segment
			return false
		}
		g.regression = keyness.NewRegression(observations, len(keys), keyness.Shares)
	}
	from := 0
	for _, units := range g.units[:class] {
		from += len(units)
	}
	for i, s := range g.regression.Contrast(from, from+len(g.units[class])) {
		k := &keys[i]
		k.Dispersion, k.Noise, k.Score, k.P = math.NaN(), s.Noise, s.Score, s.P
		if g.regression.Testable() {
			k.Difference = s.Change
		}
	}
	return g.regression.Testable()
}

// correct is Benjamini and Hochberg's correction with weights (Genovese, Roeder and Wasserman 2006). Most words are
// too rare ever to be significant, so they get less of the error rate. A word's total does not depend on the labels.
func correct(keys []key) {
	const ample = 20
	p := make([]float64, len(keys))
	weights := lists.Map(keys, func(k key) float64 { return math.Pow(min(ample, k.Counts[0]+k.Counts[1]), 2) })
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
	var others []key
	if u.counted != nil {
		others, _ = s.compare(u.set, contrast)
	}
	without := make(map[string]float64, len(others))
	for i := range others {
		without[others[i].Name] = others[i].Q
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
