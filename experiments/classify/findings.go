package classify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// addFindings says in words what the widest comparison shows. The best of several methods
// is luckier than any one of them, so it beats chance only if it does after Holm's correction.
func (g *gatherer) addFindings() {
	const mostCorpora, alpha = 3, 0.05
	corpora := crossval.GroupBy(crossval.Widest(g.Outcomes), crossval.ByCorpus)
	for _, methods := range corpora[:min(len(corpora), mostCorpora)] {
		p := crossval.CorrectedChanceP(methods)
		// The sentence is about the highest score, or the highest of those that beat chance.
		best := 0
		for i, o := range methods {
			found, bestFound := p[i] <= alpha, p[best] <= alpha
			if found && !bestFound || found == bestFound && o.Main.Value > methods[best].Main.Value {
				best = i
			}
		}
		o, test, method := methods[best], table.P(p[best]), g.MethodHeading(methods[best])
		if len(methods) > 1 {
			method += fmt.Sprintf(" (the best of %d)", len(methods))
			test = "corrected " + test
		}
		verdict := "cannot be told apart with confidence"
		if p[best] <= alpha {
			verdict = "can be told apart"
		} else if math.IsNaN(o.ChanceP) {
			test = "too few groups or texts for a test"
		}
		g.Find(fmt.Sprintf("In %s, the classes %s %s (%s): F1 with %s is %.2f%s, where chance is %.2f.",
			cmp.Or(o.Heading(), "this corpus"), g.ClassesOf(o), verdict, test, method, o.Main.Value, sureness(o.Main), g.chance(o)))
	}
}

func sureness(e stats.Estimate) string {
	if e.Units() < 2 {
		return " on one group or text"
	}
	return fmt.Sprintf(" (95%% interval %.2f to %.2f, from %d groups or texts)", e.Low, e.High, e.Units())
}

// warnBelowChance goes by the interval and not by chance-p's other tail, since among few units a model
// leans away from the one that is held out, with nothing wrong.
func (g *gatherer) warnBelowChance() {
	const alpha = 0.05
	p := make([]float64, len(g.Outcomes))
	for i, o := range g.Outcomes {
		p[i] = 1
		if o.Main.High < g.chance(o) {
			p[i] = o.Main.Minus(stats.Known(g.chance(o))).P()
		}
	}
	var below []string
	for i, corrected := range stats.Holm(p) {
		o := g.Outcomes[i]
		name := fmt.Sprintf("%s (F1 %.2f, chance %.2f)", g.Titles.Name(o.Key), o.Main.Value, g.chance(o))
		if corrected <= alpha && !slices.Contains(below, name) {
			below = append(below, name)
		}
	}
	if below != nil {
		g.Warn(fmt.Sprintf("Significantly below chance: %s. That is a sign of a wrong design, and not of classes that are alike. "+
			"Most often, texts in different classes belong together, as versions of one item or works of one author do: "+
			"name that with the corpus's `pair` or `group`. With a given test part, check that its labels mean the same.", corpus.Some(below)))
	}
}
