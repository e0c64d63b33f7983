package crossval

import (
	"cmp"
	"fmt"
	"math"

	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/pkg/table"
)

// Verdict is what a finding says of one corpus's methods. It is about the best score, or the best of those that beat chance.
type Verdict struct {
	*Outcome
	// Found says that it beats chance after Holm's correction, since the best of several is luckier than any one.
	Found bool
	// Where names the corpus with what is held constant, Test gives the p-value, and Method names the features and the model.
	Where, Test, Method string
}

// Judge returns the verdict on some methods, and warns if the covariates leave nothing to compare.
func (g *Gatherer) Judge(methods []*Outcome) Verdict {
	const alpha = 0.05
	p, best := CorrectedChanceP(methods), 0
	for i, o := range methods {
		found, bestFound := p[i] <= alpha, p[best] <= alpha
		lead := o.Main.Value - methods[best].Main.Value
		if o.Target.Numeric() { // an error
			lead = -lead
		}
		if found && !bestFound || found == bestFound && lead > 0 {
			best = i
		}
	}
	o := methods[best]
	held := covariate.Names(o.Corpus.Covariates)
	v := Verdict{o, p[best] <= alpha, cmp.Or(o.Heading(), "this corpus") + held.Held(), table.P(p[best]), g.MethodHeading(o)}
	if len(methods) > 1 {
		v.Test, v.Method = "corrected "+v.Test, v.Method+fmt.Sprintf(" (the best of %d)", len(methods))
	}
	if math.IsNaN(o.ChanceP) {
		v.Test = "too few groups or texts for a test"
	}
	if math.IsNaN(o.ChanceP) && held != nil {
		g.Warn(held.NothingLeft(o.Key.Corpus, cmp.Or(g.ClassesOf(o), o.Corpus.Number, "the place")))
	}
	return v
}

// Score words the first metric and its interval, with so many decimals.
func (v Verdict) Score(decimals int) string {
	e := v.Main
	if e.Units() < 2 {
		return fmt.Sprintf("%.*f on one group or text", decimals, e.Value)
	}
	return fmt.Sprintf("%.*f (95%% interval %.*f to %.*f, from %d groups or texts)", decimals, e.Value, decimals, e.Low, decimals, e.High, e.Units())
}
