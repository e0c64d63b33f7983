package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// ReadDocuments decodes a key that says how documents are cut.
func ReadDocuments(node *spec.Node) (settings design.DocumentSettings, err error) {
	const largest = 10_000_000
	if err := node.Decode(&settings); err != nil {
		return settings, err
	}
	switch {
	case settings.Tokens > 0 && settings.Sentences > 0:
		err = node.Errorf("documents take a size in tokens or in sentences, not both")
	case settings.Shuffle && settings.Size() == 0:
		err = node.Errorf("shuffled documents need a size, such as `tokens: 2000`")
	}
	return settings, cmp.Or(node.Within("tokens", settings.Tokens, 0, largest), node.Within("sentences", settings.Sentences, 0, largest), err)
}

// Family is a corpus and its aligned translations, which get the same documents and folds.
// As a task's parameter it stands for them all; the task must also list its Needs.
type Family struct {
	// Members starts with the original.
	Members []*source.Corpus

	designs *memo.Map[string, *design.Design]
	layouts *memo.Map[layoutKey, *design.Layout]
}

// Family returns c's original with those of some corpora that translate it.
func (e *Experiment) Family(c *source.Corpus, among []*source.Corpus) *Family {
	f := e.Alone(c.Root())
	for _, other := range e.Corpora {
		if other.Original != nil && other.Root() == c.Root() && slices.Contains(among, other) {
			f.Members = append(f.Members, other)
		}
	}
	return f
}

// Needs returns the tasks that must run before Design.
func (f *Family) Needs() (needs []*task.Task) {
	for _, member := range f.Members {
		needs = append(needs, member.Needs...)
	}
	return needs
}

// Design returns the design that asks for a target of the family's texts.
func (f *Family) Design(ctx context.Context, target design.Target) (*design.Design, error) {
	key := string(target)
	for _, member := range f.Members {
		key += fmt.Sprintf(" %p", member) // a corpus has the same name with and without its disputed texts
	}
	return f.designs.Get(key, func() (*design.Design, error) {
		if target != design.Class {
			classes, err := f.Design(ctx, design.Class)
			if err != nil {
				return nil, err
			}
			return classes.For(target), nil
		}
		var versions []*corpus.Corpus
		for _, member := range f.Members {
			texts, err := member.Load(ctx)
			if err != nil {
				return nil, err
			}
			versions = append(versions, texts)
			if err := texts.CheckAligned(versions[0]); err != nil {
				return nil, fmt.Errorf("corpus %s is not aligned with %s: %w", member.Name, f.Members[0].Title(), err)
			}
		}
		return design.New(versions[0], versions[1:]...), nil
	})
}

// Load returns the texts of the family's first member with their design.
func (f *Family) Load(ctx context.Context, target design.Target) (*corpus.Corpus, *design.Design, error) {
	d, err := f.Design(ctx, target)
	if err != nil {
		return nil, nil, err
	}
	texts, err := f.Members[0].Load(ctx)
	return texts, d, err
}

// Alone returns the family of one corpus, for a kind that sets no translations side by side.
func (e *Experiment) Alone(c *source.Corpus) *Family {
	return &Family{Members: []*source.Corpus{c}, designs: &e.corpora.designs, layouts: &e.corpora.layouts}
}

type layoutKey struct {
	design   *design.Design
	protocol design.Protocol
	seed     int64
}

// Layout returns the family's documents with their folds. Callers share it, and none may change it.
func (f *Family) Layout(ctx context.Context, target design.Target, protocol design.Protocol, seed int64) (*design.Layout, error) {
	d, err := f.Design(ctx, target)
	if err != nil {
		return nil, err
	}
	return f.layouts.Get(layoutKey{d, protocol, seed}, func() (*design.Layout, error) { return d.Arrange(protocol, seed) })
}
