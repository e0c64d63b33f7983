package crossval

import (
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Condition is all that predictions follow from, the classes and the seed aside. It is a task's parameter.
type Condition struct {
	Family   *study.Family
	Protocol design.Protocol
	*train.Method
	Set string `json:"-"`
}

// conditions lists a corpus's conditions, those that share their counts side by side.
func (p *Planner) conditions(c *source.Corpus) (conditions []*Condition, err error) {
	protocol, settings := p.Protocol(c), p.Settings()
	settings.Target, settings.WeighClasses = p.targetOf(c), protocol.Sampling == design.All
	if p.Options.Split == "auto" && protocol.Split == design.Given && p.Options.Folds != defaultFolds {
		return nil, p.Node.At("folds").Errorf("corpus %s has a test part; to cross-validate its training part, add `split: folds`", c.Name)
	}
	for _, set := range slices.Concat(p.Sets, p.givens) {
		models := p.Learners
		if set.Model != nil {
			models = []*model.Model{set.Model}
		}
		for _, m := range models {
			method, err := train.Bind(p.Experiment, set, m, c, settings)
			if err != nil {
				return nil, err
			}
			family := p.Family(c, slices.Concat(p.Trained, method.Choosers(), []*source.Corpus{p.testOn}))
			conditions = append(conditions, &Condition{family, protocol, method, set.Name})
		}
	}
	return conditions, nil
}

// AllNeeds returns what a task of the condition needs.
func (c *Condition) AllNeeds() []*task.Task { return slices.Concat(c.Family.Needs(), c.Needs()) }

// seeds returns the seeds that can give different predictions.
func (c *Condition) seeds(all []int64) []int64 {
	d := c.Protocol
	takesAll := d.Sampling == design.Windows || d.Sampling == design.All && d.Training == 0
	innerFolds := c.Model.Candidates != nil && (d.Split != design.Given || !c.Corpus.Developed || d.TestOn == corpus.Dev)
	// Of the built-in classifiers only the network draws at random. Regression chooses its penalty on random folds.
	ownDraws := !c.Vectorial() && c.Given() == nil || c.Model.Code != "" || c.Target.Numeric()
	if d.Split != design.Folds && takesAll && !d.Documents.Shuffle && !innerFolds && !ownDraws {
		return all[:1]
	}
	return all
}
