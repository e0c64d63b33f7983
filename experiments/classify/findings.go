package classify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats"
)

// addFindings says in words what the widest comparison shows.
func (g *gatherer) addFindings() {
	const mostCorpora = 3
	corpora := crossval.GroupBy(crossval.Widest(g.Outcomes), crossval.ByCorpus)
	for _, methods := range corpora[:min(len(corpora), mostCorpora)] {
		v, verdict := g.Judge(methods), "cannot be told apart with confidence"
		if v.Found {
			verdict = "can be told apart"
		}
		classes := g.ClassesOf(v.Outcome)
		if !strings.HasPrefix(classes, fmt.Sprint(len(v.Classes), " classes (")) {
			classes = "classes " + classes
		}
		g.Find(fmt.Sprintf("In %s, the %s %s (%s): F1 with %s is %s, where chance is %.2f.",
			v.Where, classes, verdict, v.Test, v.Method, v.Score(2), g.chance(v.Outcome)))
	}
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
