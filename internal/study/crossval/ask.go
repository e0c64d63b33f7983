package crossval

import (
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// Ask reads the texts of a question, and returns the conditions that answer it. Each cross-validates the
// known texts, and is bound to the corpus with the texts in question at its end.
func (p *Planner) Ask(q study.Question) (conditions []*Condition, texts []corpus.Text, warnings []string, err error) {
	c, texts, err := q.Read(p.Trained)
	if err != nil {
		return nil, nil, nil, err
	}
	if conditions, err = p.conditions(c); err != nil {
		return nil, nil, nil, err
	}
	extended := c.Extended(texts)
	for _, each := range conditions {
		each.FitAll, each.Protocol.IgnoreCovariates = false, true // a text in question is never part of a fit, and has no stratum
		if each.Protocol.Split != design.Blocks {
			each.Protocol.Split = design.Folds
		}
		set := p.Sets[slices.IndexFunc(p.Sets, func(set *feature.Set) bool { return set.Name == each.Set })]
		if each.Method, err = train.Bind(p.Experiment, set, each.Model, extended, each.Settings); err != nil {
			return nil, nil, nil, err
		}
	}
	conditions, warnings, err = study.Asked(q, conditions, func(c *Condition) (string, string) { return c.Set, c.Model.Name })
	return conditions, texts, warnings, err
}
