package diff

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// customary is the p-value up to which a word counts as a finding, and beyond which as none.
	customary = 0.05
	// nearTop is how far down a finding may move before it counts as lost.
	nearTop = 4 * topWords
)

// against asks whether more words enter and leave the top of a list than its seeds would move.
// The words are the units, which takes them as independent; so the p-value is approximate.
func (r *ranking) against(other evidence, rel relation) outcome {
	s, o := other.(*ranking), without(untested)
	switch {
	case r.hasTests() && s.hasTests():
		lostA, surestA := r.lostIn(s)
		lostB, surestB := s.lostIn(r)
		o.basis, o.p = "findings", min(1, 2*min(surestA, surestB, excess(slices.Repeat([]float64{1}, lostA+lostB))))
	case len(r.bySeed) > 1 || len(s.bySeed) > 1:
		o.basis, o.p = "words, seeds", excess(turnover(r.lists(), s.lists()))
	case !rel.seeds:
		o.basis, o.p = "words", excess(turnover(r.lists(), s.lists()))
	}
	return o
}

func (r *ranking) hasTests() bool {
	return slices.ContainsFunc(r.head(), func(w rankedWord) bool { return !math.IsNaN(w.p + w.correctedP) })
}

// lostIn counts the findings at the top that lie far down the other list. It also returns the
// corrected p-value of the surest finding that the other list shows no sign of.
func (r *ranking) lostIn(other *ranking) (lost int, surest float64) {
	surest = 1
	for _, w := range r.head() {
		if !(w.correctedP <= customary) {
			continue
		}
		at := slices.IndexFunc(other.words, func(o rankedWord) bool { return o.word == w.word })
		if at < 0 || at >= nearTop {
			lost++
		}
		// A word that is not listed is at best like the last that is.
		if at < 0 {
			at = len(other.words) - 1
		}
		if other.words[at].p > customary {
			surest = min(surest, w.correctedP)
		}
	}
	return lost, surest
}

func (r *ranking) lists() [][]string {
	if len(r.bySeed) > 1 {
		return r.bySeed
	}
	return [][]string{r.top()}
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
