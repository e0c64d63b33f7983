// Package train is the one way from a feature set and a model to a fitted predictor.
//
// While a study is planned, Bind joins a feature set, a model and a corpus into a Method,
// which is a task's parameter. In the task, Method.Trainer takes the documents, and
// Trainer.Fit trains on one part of them and scores another. Whatever is learned (the
// vocabulary, culling, selection, weights and tuned options) is learned from the training
// part, and the labels of the test part are never read.
package train

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Settings are an experiment's choices for all its methods. The zero value gives the defaults.
type Settings struct {
	feature.Reading
	// Weighting is for the feature sets and models that have none of their own.
	Weighting string
	// FitAll lets the vocabulary and the weights see the test documents.
	FitAll bool
	// WeighClasses gives each class the same weight in a fit, however many documents it has.
	WeighClasses bool
	// Target is what is learned. Under design.MultiLabel each class gets a decision of its own, and a score above 0 accepts it.
	Target design.Target
}

// Method is a feature set and a model, for one corpus. As a task's parameter it stands for
// all three; the task must also list its Needs.
type Method struct {
	Settings
	Corpus *source.Corpus
	Model  *model.Model
	// Blocks holds the members of a union, or else the one set.
	Blocks []*Block
}

// Block is some features that are chosen and weighted together.
type Block struct {
	// Prefix starts the names of the features. It tells the members of a union apart.
	Prefix    string
	Extractor *feature.Extractor
	Weighting string
	Select    *feature.Selection
	// Chooser, unless nil, is the extractor of the aligned corpus that selects the features.
	Chooser *feature.Extractor
}

// Bind returns the method of a set and a model for a corpus.
func Bind(e *study.Experiment, set *feature.Set, m *model.Model, c *source.Corpus, settings Settings) (*Method, error) {
	method := &Method{Settings: settings, Corpus: c, Model: m}
	if !method.Vectorial() && (set.Lexicon.Given() || set.Select != nil || set.Union != nil || set.Cull > 0) {
		return nil, set.Node.Errorf("%s reads whole documents, so it can take no lexicon, selection, cull or union; "+
			"give it a feature set of its own, such as {of: words, model: %s}", m.Name, m.Kind)
	}
	if settings.Target == design.MultiLabel && m.SelfTrain {
		return nil, e.Node.Errorf("%s cannot train itself on texts of several labels; remove `self-train`, "+
			"or give corpus %s `multi-label: class`", m.Name, c.Name)
	}
	if err := method.checkTarget(e, set); err != nil {
		return nil, err
	}
	for _, member := range set.Members() {
		block := &Block{Select: member.Select,
			Weighting: m.Reads.Weighting(cmp.Or(set.Weighting, member.Weighting, settings.Weighting, weighting.ZScore))}
		if set.Union != nil {
			block.Prefix = member.Name + ": "
		}
		if err := block.bind(e, member, c, settings.Reading); err != nil {
			return nil, err
		}
		if block.Extractor.Dense() {
			readsTexts := m.Reads == model.Texts && c.Frequencies == nil
			if m.Reads == model.Frequencies || !method.Vectorial() && !readsTexts {
				return nil, member.Node.Errorf("%s are no counts, which the model %s needs; give the set `model: logistic`", member.Name, m.Name)
			}
			block.Weighting = weighting.Standardised
		}
		method.Blocks = append(method.Blocks, block)
	}
	return method, nil
}

func (m *Method) checkTarget(e *study.Experiment, set *feature.Set) error {
	asked := cmp.Or(string(m.Target), "class")
	switch {
	case !m.Model.Predicts(m.Target):
		return e.Node.At("models").Errorf("the model %s cannot predict a %s; name another under `models`, or leave that out", m.Model.Name, asked)
	case !m.Target.Numeric():
		return nil
	case m.Model.SelfTrain:
		return e.Node.At("models").Errorf("%s can train itself on classes only; remove `self-train`", m.Model.Name)
	case slices.ContainsFunc(set.Members(), func(member *feature.Set) bool { return member.Select != nil }):
		return set.Node.Errorf("`select` chooses features by classes, and %s predicts a %s; leave %s out of its `features`", e.Name, asked, set.Name)
	}
	return nil
}

func (b *Block) bind(e *study.Experiment, set *feature.Set, c *source.Corpus, reading feature.Reading) (err error) {
	b.Extractor, err = e.Features.Bind(set, c, reading)
	if err != nil || set.Select == nil || set.Select.On == "" || set.Select.On == c.Name {
		return err
	}
	on := set.Node.At("select").At("on")
	chooser, err := e.Corpus(on)
	if err != nil {
		return err
	}
	if chooser.Root().Name != c.Root().Name {
		return on.Errorf("%s is not aligned with %s; name a saved list as a `lexicon` instead", chooser.Name, c.Name)
	}
	b.Chooser, err = e.Features.Bind(set, chooser, reading)
	return err
}

// Vectorial reports whether the model reads feature values, and not whole documents.
func (m *Method) Vectorial() bool {
	return m.Model.Reads != model.Sequences && m.Model.Reads != model.Texts
}

// Choosers returns the other corpora that select features. They must get the same documents.
func (m *Method) Choosers() (corpora []*source.Corpus) {
	for _, block := range m.Blocks {
		if block.Chooser != nil {
			corpora = append(corpora, block.Chooser.Corpus)
		}
	}
	return corpora
}

// Needs returns the tasks that must run before a Trainer is made.
func (m *Method) Needs() (needs []*task.Task) {
	for _, block := range m.Blocks {
		if needs = append(needs, block.Extractor.Needs...); block.Chooser != nil {
			needs = append(needs, block.Chooser.Needs...)
		}
	}
	return needs
}
