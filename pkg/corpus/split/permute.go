package split

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// Permuted returns a base in which the labels of some classes say nothing. Units of one
// class swap labels as wholes; a unit of several classes shuffles its own. With byPart,
// training and test texts each keep their labels among themselves.
func (b *Base) Permuted(classes []string, byPart bool, random *rand.Rand) *Base {
	permuted := *b
	permuted.texts, permuted.deals = slices.Clone(b.texts), &sync.Map{}
	for _, tested := range []bool{false, true} {
		var units [][]*text
		at := map[string]int{}
		for i := range permuted.texts {
			t := &permuted.texts[i]
			if !slices.Contains(classes, t.Label) && len(t.Labels) < 2 || (byPart && t.Part == corpus.Test) != tested {
				continue
			}
			if _, met := at[t.unit]; !met {
				at[t.unit], units = len(units), append(units, nil)
			}
			units[at[t.unit]] = append(units[at[t.unit]], t)
		}
		permute(units, random)
	}
	return &permuted
}

func permute(units [][]*text, random *rand.Rand) {
	var pure [][]*text
	var labels []string
	for _, unit := range units {
		if slices.ContainsFunc(unit, func(t *text) bool { return t.Label != unit[0].Label }) {
			random.Shuffle(len(unit), func(i, j int) { unit[i].Label, unit[j].Label = unit[j].Label, unit[i].Label })
		} else {
			pure, labels = append(pure, unit), append(labels, unit[0].Label)
		}
	}
	for i, label := range seed.Shuffled(random, labels) {
		for _, t := range pure[i] {
			t.Label = label
		}
	}
}
