package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// ReadDocuments decodes a key that says how documents are cut.
func ReadDocuments(node *spec.Node) (settings split.DocumentSettings, err error) {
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

	bases   *memo.Map[string, *split.Base]
	layouts *memo.Map[layoutKey, *split.Layout]
}

// Family returns c's original with those of some corpora that translate it.
func (e *Experiment) Family(c *source.Corpus, among []*source.Corpus) *Family {
	f := &Family{Members: []*source.Corpus{c.Root()}, bases: &e.corpora.bases, layouts: &e.corpora.layouts}
	for _, other := range e.Corpora {
		if other.Original != nil && other.Root() == c.Root() && slices.Contains(among, other) {
			f.Members = append(f.Members, other)
		}
	}
	return f
}

// Needs returns the tasks that must run before Base.
func (f *Family) Needs() (needs []*task.Task) {
	for _, member := range f.Members {
		needs = append(needs, member.Needs...)
	}
	return needs
}

// Base returns what the family's splits are made from.
func (f *Family) Base(ctx context.Context) (*split.Base, error) {
	var names []string
	for _, member := range f.Members {
		names = append(names, member.Title())
	}
	return f.bases.Get(fmt.Sprintf("%q", names), func() (*split.Base, error) {
		var versions []*corpus.Corpus
		for _, member := range f.Members {
			texts, err := member.Load(ctx)
			if err != nil {
				return nil, err
			}
			versions = append(versions, texts)
			if err := texts.CheckAligned(versions[0]); err != nil {
				return nil, fmt.Errorf("corpus %s is not aligned with %s: %w", member.Name, names[0], err)
			}
		}
		return split.NewBase(versions[0], versions[1:]...), nil
	})
}

type layoutKey struct {
	base   *split.Base
	design split.Design
	seed   int64
}

// Layout returns the family's documents with their folds. Callers share it, and none may change it.
func (f *Family) Layout(ctx context.Context, design split.Design, seed int64) (*split.Layout, error) {
	base, err := f.Base(ctx)
	if err != nil {
		return nil, err
	}
	return f.layouts.Get(layoutKey{base, design, seed}, func() (*split.Layout, error) { return base.Arrange(design, seed) })
}
