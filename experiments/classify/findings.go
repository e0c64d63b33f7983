package classify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/stats"
)

// addFindings says in words what the widest comparison shows. The best of several methods
// is luckier than any one of them, so it beats chance only if it does after Holm's correction.
func (g *gatherer) addFindings() {
	const mostCorpora = 3
	corpora := crossval.GroupBy(crossval.Widest(g.Outcomes), crossval.ByCorpus)
	for _, methods := range corpora[:min(len(corpora), mostCorpora)] {
		best := slices.MaxFunc(methods, func(a, b *outcome) int { return cmp.Compare(a.Main.Value, b.Main.Value) })
		chance, p := g.chance(best), make([]float64, len(methods))
		for i, o := range methods {
			p[i] = o.Main.Minus(stats.Known(g.chance(o))).P()
		}
		verdict := "cannot be told apart with confidence"
		if best.Main.Value > chance && stats.Holm(p)[slices.Index(methods, best)] < 0.05 {
			verdict = "can be told apart"
		}
		method := g.MethodHeading(best)
		if len(methods) > 1 {
			method += fmt.Sprintf(" (the best of %d)", len(methods))
		}
		g.Find(fmt.Sprintf("In %s, the classes %s %s: F1 with %s is %.2f%s, where chance is %.2f.",
			cmp.Or(best.Heading(), "this corpus"), g.ClassesOf(best), verdict, method, best.Main.Value, sureness(best.Main), chance))
	}
}

func sureness(e stats.Estimate) string {
	if e.Units() < 2 {
		return " on one group or text"
	}
	return fmt.Sprintf(" (95%% interval %.2f to %.2f, from %d groups or texts)", e.Low, e.High, e.Units())
}
