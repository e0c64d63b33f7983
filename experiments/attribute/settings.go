package attribute

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// calibrationFolds is the number of folds that held-out passages come from.
const calibrationFolds = 5

// Settings are what attribution takes from an experiment, of this kind or another.
type Settings struct {
	Corpora  []*source.Corpus
	Sets     []*feature.Set
	Models   []*model.Model
	Training train.Settings
	// Design says which texts are trained on, and how they are cut.
	Design func(*source.Corpus) design.Protocol
	// Classes returns the sorted candidates.
	Classes func(*source.Corpus) ([]string, error)
	Seed    int64
	Closed  bool

	impostors impostors
	disputed  bool
}

// attribution is all that one feature set's and model's verdicts follow from. Its exported fields
// are a task's parameters.
type attribution struct {
	Set, Title string
	// Method and Words are bound to the corpus with the Outside authors' texts, and then those in question, at its end.
	Method  *train.Method
	Words   *feature.Extractor
	Outside int
	Texts   []string
	Family  *study.Family
	Design  design.Protocol
	Classes []string
	Seed    int64
	Closed  bool

	// Impostors is nil if that method is left out.
	Impostors *impostors
	// Disputed means that the texts in question are the corpus's own, and not those of predict.
	Disputed, Quotations bool
	Window               int

	datasets *memo.Map[datasetKey, *dataset]
}

// attributions returns those of a corpus, feature set by feature set.
func (s Settings) attributions(e *study.Experiment, c *source.Corpus, texts []corpus.Text) (attributions []*attribution, err error) {
	outside := slices.DeleteFunc(slices.Clone(s.impostors.outside), func(text corpus.Text) bool { return slices.Contains(c.Classes, text.Label) })
	common := attribution{Design: s.Design(c), Seed: s.Seed, Closed: s.Closed, Disputed: s.disputed, Outside: len(outside)}
	extended := c.Extended(slices.Concat(outside, texts))
	common.datasets = &memo.Map[datasetKey, *dataset]{Keep: 1}
	for _, text := range texts {
		common.Texts = append(common.Texts, text.ID)
	}
	if common.Classes, err = s.Classes(c); err != nil {
		return nil, err
	}
	common.Classes = slices.DeleteFunc(slices.Clone(common.Classes), func(label string) bool { return c.Untrained[label] > 0 })
	if len(common.Classes) < 2 {
		return nil, e.Node.Errorf("attribution needs two classes to choose from, and corpus %s offers %q; check its label", c.Name, common.Classes)
	}
	if common.Words, err = e.Features.Bind(&feature.Set{Recipe: feature.Recipe{Of: "words"}}, extended, feature.Reading{}); err != nil {
		return nil, err
	}
	common.Design.IgnoreCovariates = true // a text in question has no stratum
	common.Design.Folds = calibrationFolds
	if common.Design.Split != design.Blocks {
		common.Design.Split = design.Folds
	}
	for _, set := range s.Sets {
		for i, m := range modelsOf(set, s.Models) {
			a, training := common, s.Training
			// A text in question is never part of a fit. All known ones are, with the classes weighted
			// equally; a model of sequences takes no weights, and gets a balanced sample.
			if training.FitAll, training.WeighClasses, a.Design.Sampling = false, true, design.All; m.Reads == model.Sequences {
				training.WeighClasses, a.Design.Sampling = false, design.Random
			}
			if a.Method, err = train.Bind(e, set, m, extended, training); err != nil {
				return nil, err
			}
			a.Title = c.Heading(set.Heading())
			a.Set, a.Family = set.Name, e.Family(c, append(a.Method.Choosers(), c))
			if method := s.impostors; method.Rounds > 0 && (method.Decides || s.disputed && i == 0) {
				method.Reported, a.Impostors = s.disputed && i == 0, &method
				if method.Rates, err = e.Features.BindRates(set, extended, 0); err != nil {
					return nil, err
				}
			}
			attributions = append(attributions, &a)
		}
	}
	return attributions, nil
}

func modelsOf(set *feature.Set, models []*model.Model) []*model.Model {
	if set.Model != nil {
		return []*model.Model{set.Model}
	}
	return models
}

func (a *attribution) plan(experiment string) task.Of[findings] {
	needs := slices.Concat(a.Family.Needs(), a.Method.Needs())
	if a.Impostors != nil {
		needs = append(needs, a.Impostors.Rates.Needs()...)
	}
	return task.New(task.Definition{
		Name:   fmt.Sprintf("%s: %s, %s, %s", experiment, a.Method.Corpus.Name, a.Set, a.Method.Model.Name),
		Params: a, Needs: needs,
	}, a.run)
}
