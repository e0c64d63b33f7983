package crossval

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// readTestOn finds the corpus or the part that the key test-on names. That corpus is not
// trained on, unless the key corpora lists it.
func (p *Planner) readTestOn() (err error) {
	name, node := p.Options.TestOn, p.Node.At("test-on")
	if name == "" {
		return nil
	}
	valid := []string{string(corpus.Dev), string(corpus.Test)}
	for _, c := range p.Corpora {
		if valid = append(valid, c.Name); c.Name == name {
			p.testOn = c
		}
	}
	switch {
	case !slices.Contains(valid, name):
		return node.Unknown("corpus or part", name, valid)
	case p.Options.Split != "auto" && p.Options.Split != design.Given && (p.testOn == nil || slices.ContainsFunc(p.Trained, p.unaligned)):
		return node.Errorf("`split: %s` would never test on %s; remove one of the two keys", p.Options.Split, name)
	case p.testOn == nil:
		p.testPart = corpus.Part(name)
		if p.testPart == corpus.Dev && slices.Contains(p.Options.TrainOn, name) {
			return node.Errorf("the development part cannot be both trained and tested on; take it out of `train-on`")
		}
	case !p.Node.At("corpora").Given():
		p.Trained = slices.DeleteFunc(p.Trained, func(c *source.Corpus) bool { return c == p.testOn })
		if len(p.Trained) == 0 {
			return node.Errorf("%s is the only corpus; declare another to train on", name)
		}
		p.Options.Corpora = slices.DeleteFunc(p.Options.Corpora, func(other string) bool { return other == name })
		p.Node.Note("corpora", p.Options.Corpora)
	}
	return nil
}

func (p *Planner) unaligned(c *source.Corpus) bool { return c.Root() != p.testOn.Root() }

// tested returns what a corpus is under the key test-on: itself, or itself with the other's texts.
func (p *Planner) tested(c *source.Corpus) (*source.Corpus, error) {
	node := p.Node.At("test-on")
	if p.testOn == nil || p.testOn == c {
		return c, nil
	}
	if p.testOn.Language != c.Language {
		return nil, node.Errorf("%s is in %s and %s in %s, so they share no features; take one out of `corpora`, "+
			"or give both the same `language`", c.Name, c.Language, p.testOn.Name, p.testOn.Language)
	}
	if !p.Target.Numeric() && !slices.ContainsFunc(c.Classes, func(label string) bool { return slices.Contains(p.testOn.Classes, label) }) {
		return nil, node.Errorf("%s has the classes %s, and %s has none of them; give both the same labels",
			c.Name, corpus.Some(c.Classes), p.testOn.Name)
	}
	if c.Covariates != nil && p.testOn.Covariates == nil && p.unaligned(c) {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s has no `covariates`, so those of %s are held constant in training only, "+
			"and not in the scores.", p.testOn.Name, c.Name))
	}
	return c.TestedOn(p.testOn), nil
}

// trainer returns the trainer for some splits. If the corpus is tested on a translation, their
// test parts move to its documents, which follow the layout's as its sentences follow the corpus's.
func (c *Condition) trainer(ctx context.Context, layout *design.Layout, splits []design.Split, classes []string) (*train.Trainer, []design.Split, error) {
	documents := layout.Documents
	if c.Corpus.Trained == nil || c.Corpus.Original == nil {
		return c.Trainer(documents, classes, layout.Seed), splits, nil
	}
	trained, err := c.Corpus.Trained.Load(ctx)
	if err != nil {
		return nil, nil, err
	}
	both, sentences := slices.Clip(documents), int32(len(trained.Sentences()))
	for _, d := range documents {
		d.Sentences = shifted(d.Sentences, sentences)
		both = append(both, d)
	}
	for i := range splits {
		splits[i].Test = shifted(splits[i].Test, len(documents))
	}
	return c.Trainer(both, classes, layout.Seed), splits, nil
}

func shifted[T int | int32](numbers []T, by T) []T {
	return lists.Map(numbers, func(number T) T { return number + by })
}
