package diff

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// against tests the items' effects where it can, since other texts move a list far more
// than seeds do. On the same texts, each seed's own list is the sharper evidence.
func (r *ranking) against(other evidence, rel relation) outcome {
	s, o := other.(*ranking), without(untested)
	seeded := len(r.bySeed) > 1 || len(s.bySeed) > 1
	switch {
	case r.effects != nil && s.effects != nil && (rel.data || !seeded):
		o.basis, o.p = acrossUnits, r.effects.test(s.effects, rel)
	case rel.data:
	case seeded:
		o.basis, o.p = "words, seeds", excess(turnover(r.lists(), s.lists()))
	case !rel.seeds:
		o.basis, o.p = "words", excess(turnover(r.lists(), s.lists()))
	}
	return o
}

func (r *ranking) lists() [][]string {
	if len(r.bySeed) > 1 {
		return r.bySeed
	}
	return [][]string{r.top}
}

// turnover estimates, for each word, the squared difference between its chances of being
// listed on either side. If the chances are equal, the estimate is 0 on average.
func turnover(a, b [][]string) (terms []float64) {
	counts := map[string][2]float64{}
	for side, lists := range [][][]string{a, b} {
		for _, word := range slices.Concat(lists...) {
			count := counts[word]
			count[side]++
			counts[word] = count
		}
	}
	m, n := float64(len(a)), float64(len(b))
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		inA, inB := counts[word][0], counts[word][1]
		twiceInA, twiceInB := inA*(inA-1)/(m*(m-1)), inB*(inB-1)/(n*(n-1))
		switch { // a single list cannot show how it varies
		case m == 1 && n == 1:
			twiceInA, twiceInB = inA, inB
		case m == 1:
			twiceInA = twiceInB
		case n == 1:
			twiceInB = twiceInA
		}
		terms = append(terms, twiceInA+twiceInB-2*inA/m*inB/n)
	}
	return terms
}

// excess returns the chance that terms which are 0 on average add up to so much, for their size.
func excess(terms []float64) float64 {
	var sum, squares float64
	for _, term := range terms {
		sum, squares = sum+term, squares+term*term
	}
	if sum < 1e-9 {
		return 1
	}
	return distuv.UnitNormal.Survival(sum / math.Sqrt(squares))
}
