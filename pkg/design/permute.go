package design

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Permuted returns a design in which the target says nothing: the labels of some classes, or every text's value.
// With byPart, training and test texts each keep their targets among themselves.
func (d *Design) Permuted(classes []string, byPart bool, random *rand.Rand) *Design {
	var members []Member
	var at []int
	for i, t := range d.texts {
		if !d.Target.Numeric() && !slices.Contains(classes, t.Label) && len(t.Labels) < 2 {
			continue
		}
		m := Member{t.unit, t.Label, t.Pair, t.Stratum}
		if byPart && t.Part == corpus.Test {
			m.Unit, m.Stratum = "test\x00"+m.Unit, "test\x00"+m.Stratum
		}
		members, at = append(members, m), append(at, i)
	}
	permuted := *d
	permuted.texts, permuted.assignments = slices.Clone(d.texts), &sync.Map{}
	for member, donor := range NewNull(members).Draw(random) {
		to, from := &permuted.texts[at[member]], d.texts[at[donor]]
		to.Label, to.value = from.Label, from.value
	}
	return &permuted
}
