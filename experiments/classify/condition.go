package classify

import (
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// condition is all that predictions follow from, the classes and the seed aside. Its
// exported fields are a task's parameters.
type condition struct {
	Family *study.Family
	Design split.Design
	*train.Method

	set     string
	variant variant
}

// planner expands an experiment's options.
type planner struct {
	*study.Experiment
	options *options
	corpora []*source.Corpus
	sets    []*feature.Set
	models  []*model.Model
	// testOn or testPart is what the key test-on names, if anything.
	testOn   *source.Corpus
	testPart corpus.Part
}

func newPlanner(e *study.Experiment) (p *planner, err error) {
	p = &planner{Experiment: e}
	if p.options, err = readOptions(e); err != nil {
		return nil, err
	}
	if p.corpora, err = e.PickCorpora(&p.options.Corpora); err != nil {
		return nil, err
	}
	if err := p.readTestOn(); err != nil {
		return nil, err
	}
	if p.sets, err = e.PickFeatures(&p.options.Features); err != nil {
		return nil, err
	}
	p.models, err = e.Models.ReadAll(e.Node, "models", model.Default)
	return p, err
}

// conditions lists a corpus's conditions, those that share their counts side by side.
func (p *planner) conditions(c *source.Corpus, variants []variant) (conditions []*condition, err error) {
	for i := range p.sets {
		for _, v := range variants {
			set, models := v.planner.sets[i], v.planner.models
			if set.Model != nil {
				models = []*model.Model{set.Model}
			}
			for _, m := range models {
				made, err := v.planner.condition(c, set, v, m)
				if err != nil {
					return nil, err
				}
				conditions = append(conditions, made)
			}
		}
	}
	return conditions, nil
}

func (p *planner) condition(c *source.Corpus, set *feature.Set, v variant, m *model.Model) (made *condition, err error) {
	own := p.options.Protocol
	made = &condition{Design: p.design(own, c), set: set.Name, variant: v}
	if own.Split == "auto" && made.Design.Split == split.Given && own.Folds != defaultFolds {
		return nil, p.Node.At("folds").Errorf("corpus %s has a test part; to cross-validate its training part, add `split: folds`", c.Name)
	}
	if made.Method, err = train.Bind(p.Experiment, set, m, c, own.settings(made.Design)); err != nil {
		return nil, err
	}
	made.Family = p.Family(c, slices.Concat(p.corpora, made.Choosers(), []*source.Corpus{p.testOn}))
	return made, nil
}

func (c *condition) needs() []*task.Task { return slices.Concat(c.Family.Needs(), c.Needs()) }

// seeds returns the seeds that can give different predictions.
func (c *condition) seeds(all []int64) []int64 {
	d := c.Design
	takesAll := d.Sampling == split.Windows || d.Sampling == split.All && d.Training == 0
	innerFolds := c.Model.Candidates != nil && (d.Split != split.Given || !c.Corpus.Developed || d.TestOn == corpus.Dev)
	ownDraws := !c.Vectorial() || c.Model.Code != "" // of the built-in models, only the network draws at random
	if d.Split != split.Folds && takesAll && !d.Documents.Shuffle && !innerFolds && !ownDraws {
		return all[:1]
	}
	return all
}
