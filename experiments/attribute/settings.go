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
}

// hearing is all that one feature set's and model's verdicts follow from. Its exported fields
// are a task's parameters.
type hearing struct {
	Set, Title string
	// Method and Words are bound to the corpus with the texts in question at its end.
	Method  *train.Method
	Words   *feature.Extractor
	Texts   []string
	Family  *study.Family
	Design  design.Protocol
	Classes []string
	Seed    int64
	Closed  bool

	Rolling, Quotations bool
	Window              int

	set      *feature.Set
	dossiers *memo.Map[dossierKey, *dossier]
}

// hearings returns those of a corpus, feature set by feature set.
func (s Settings) hearings(e *study.Experiment, c *source.Corpus, texts []corpus.Text) (hearings []*hearing, err error) {
	common, extended := hearing{Design: s.Design(c), Seed: s.Seed, Closed: s.Closed}, c.Extended(texts)
	common.dossiers = &memo.Map[dossierKey, *dossier]{Keep: 1}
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
	if common.Design.Folds = calibrationFolds; common.Design.Split != design.Blocks {
		common.Design.Split = design.Folds
	}
	for _, set := range s.Sets {
		for _, m := range modelsOf(set, s.Models) {
			h, training := common, s.Training
			// A text in question is never part of a fit. All known ones are, with the classes weighted
			// equally; a model of sequences takes no weights, and gets a balanced sample.
			if training.FitAll, training.WeighClasses, h.Design.Sampling = false, true, design.All; m.Reads == model.Sequences {
				training.WeighClasses, h.Design.Sampling = false, design.Random
			}
			if h.Method, err = train.Bind(e, set, m, extended, training); err != nil {
				return nil, err
			}
			h.Title = c.Heading(set.Heading())
			h.Set, h.set, h.Family = set.Name, set, e.Family(c, append(h.Method.Choosers(), c))
			hearings = append(hearings, &h)
		}
	}
	return hearings, nil
}

func modelsOf(set *feature.Set, models []*model.Model) []*model.Model {
	if set.Model != nil {
		return []*model.Model{set.Model}
	}
	return models
}

func (h *hearing) plan(experiment string) task.Of[findings] {
	return task.New(task.Definition{
		Name:   fmt.Sprintf("%s: %s, %s, %s", experiment, h.Method.Corpus.Name, h.Set, h.Method.Model.Name),
		Params: h, Needs: slices.Concat(h.Family.Needs(), h.Method.Needs()),
	}, h.run)
}
