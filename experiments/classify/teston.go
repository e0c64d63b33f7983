package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// readTestOn finds the corpus or the part that the key test-on names. That corpus is not
// trained on, unless the key corpora lists it.
func (p *planner) readTestOn() (err error) {
	name, node := p.options.TestOn, p.Node.At("test-on")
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
	case p.options.Protocol.Split != "auto" && p.options.Protocol.Split != split.Given && (p.testOn == nil || slices.ContainsFunc(p.corpora, p.unaligned)):
		return node.Errorf("`split: %s` would never test on %s; remove one of the two keys", p.options.Protocol.Split, name)
	case p.testOn == nil:
		p.testPart = corpus.Part(name)
		if p.testPart == corpus.Dev && slices.Contains(p.options.Protocol.TrainOn, name) {
			return node.Errorf("the development part cannot be both trained and tested on; take it out of `train-on`")
		}
	case !p.Node.At("corpora").Given():
		p.corpora = slices.DeleteFunc(p.corpora, func(c *source.Corpus) bool { return c == p.testOn })
		if len(p.corpora) == 0 {
			return node.Errorf("%s is the only corpus; declare another to train on", name)
		}
		p.options.Corpora = slices.DeleteFunc(p.options.Corpora, func(other string) bool { return other == name })
		p.Node.Note("corpora", p.options.Corpora)
	}
	return nil
}

func (p *planner) unaligned(c *source.Corpus) bool { return c.Root() != p.testOn.Root() }

// tested returns what a corpus is under the key test-on: itself, or itself with the other's texts.
func (p *planner) tested(c *source.Corpus) (*source.Corpus, error) {
	node := p.Node.At("test-on")
	if p.testOn == nil || p.testOn == c {
		return c, nil
	}
	if p.testOn.Language != c.Language {
		return nil, node.Errorf("%s is in %s and %s in %s, so they share no features; take one out of `corpora`, "+
			"or give both the same `language`", c.Name, c.Language, p.testOn.Name, p.testOn.Language)
	}
	if !slices.ContainsFunc(c.Classes, func(label string) bool { return slices.Contains(p.testOn.Classes, label) }) {
		return nil, node.Errorf("%s has the classes %s, and %s has none of them; give both the same labels",
			c.Name, corpus.Some(c.Classes), p.testOn.Name)
	}
	return c.TestedOn(p.testOn), nil
}

// design returns how a corpus is split under a protocol and the key test-on.
func (p *planner) design(own protocol, c *source.Corpus) split.Design {
	d := own.design(c)
	if d.TestOn = p.testPart; p.testPart != corpus.Unassigned {
		d.Split = split.Given
	}
	return d
}

// trainer returns the trainer for some splits. If the corpus is tested on a translation, their
// test parts move to its documents, which follow the layout's as its sentences follow the corpus's.
func (c *condition) trainer(ctx context.Context, layout *split.Layout, splits []split.Split, classes []string) (*train.Trainer, []split.Split, error) {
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
	moved := make([]T, len(numbers))
	for i, number := range numbers {
		moved[i] = number + by
	}
	return moved
}

func unsharedClasses(c *source.Corpus) []string {
	unshared := slices.DeleteFunc(slices.Clone(c.Tested.Classes), func(label string) bool { return slices.Contains(c.Classes, label) })
	if len(unshared) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out of the test on %s, since %s lacks them: %s.", c.Tested.Name, c.Name, corpus.Some(unshared))}
}
