package classify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats"
)

// addFindings says in words what the widest comparison shows. The best of several methods
// is luckier than any one of them, so it beats chance only if it does after Holm's correction.
func (g *gatherer) addFindings() {
	const mostCorpora = 3
	corpora := groupBy(widest(g.main), byCorpus)
	for _, methods := range corpora[:min(len(corpora), mostCorpora)] {
		best := slices.MaxFunc(methods, func(a, b *outcome) int { return cmp.Compare(a.f1.Value, b.f1.Value) })
		chance, p := best.chance(), make([]float64, len(methods))
		for i, o := range methods {
			p[i] = o.f1.Minus(stats.Known(o.chance())).P()
		}
		verdict := "cannot be told apart with confidence"
		if best.f1.Value > chance && stats.Holm(p)[slices.Index(methods, best)] < 0.05 {
			verdict = "can be told apart"
		}
		method := g.methodHeading(best)
		if len(methods) > 1 {
			method += fmt.Sprintf(" (the best of %d)", len(methods))
		}
		g.Find(fmt.Sprintf("In %s, the classes %s %s: F1 with %s is %.2f%s, where chance is %.2f.",
			cmp.Or(best.heading(), "this corpus"), g.classesOf(best), verdict, method, best.f1.Value, sureness(best.f1), chance))
	}
}

func sureness(e stats.Estimate) string {
	if e.Units() < 2 {
		return " on one group or text"
	}
	return fmt.Sprintf(" (95%% interval %.2f to %.2f, from %d groups or texts)", e.Low, e.High, e.Units())
}
