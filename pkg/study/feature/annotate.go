package feature

import (
	"context"
	"fmt"
	"os"

	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// parts is the number of tasks that share a corpus, so that several cores can tag it.
const parts = 4

// PlanTags returns the tasks that tag a corpus's sentences, each one stretch of them in turn.
func PlanTags(c *source.Corpus) ([]task.Of[Tags], error) {
	weights, builtin := tagger.BuiltinDigest(c.Language)
	switch {
	case c.Tagger != nil:
		weights = c.Tagger.Digest
	case !builtin && !c.Tagged:
		return nil, fmt.Errorf("there is no built-in tagger for %q; make one with `isogloss train-tagger` and name it "+
			"in the key `tagger` of corpus %s, or bring the corpus as CoNLL-U", c.Language, c.Name)
	}
	tasks := make([]task.Of[Tags], parts)
	for part := range tasks {
		name := fmt.Sprintf("tag %s, part %d of %d", c.Name, part+1, parts)
		tasks[part] = task.New(task.Definition{Name: name, Params: []any{c, weights, part}, Needs: c.Needs},
			func(ctx context.Context) (Tags, error) { return tag(ctx, c, part) })
	}
	return tasks, nil
}

func stretch[T any](items []T, part int) []T {
	return items[len(items)*part/parts : len(items)*(part+1)/parts]
}

func tag(ctx context.Context, c *source.Corpus, part int) (Tags, error) {
	texts, err := c.Load(ctx)
	if err != nil {
		return Tags{}, err
	}
	var tags packer
	if c.Tagged && c.Tagger == nil {
		for _, text := range stretch(texts.Compared(), part) {
			for _, sentence := range text.Tags {
				tags.add(sentence)
			}
		}
		return tags.Tags, nil
	}
	t, err := taggerOf(c)
	if err != nil {
		return Tags{}, err
	}
	for _, sentence := range stretch(texts.Sentences(), part) {
		if ctx.Err() != nil {
			break
		}
		tags.add(t.Tag(token.Unmarked(sentence)))
	}
	return tags.Tags, ctx.Err()
}

func taggerOf(c *source.Corpus) (*tagger.Tagger, error) {
	if c.Tagger == nil {
		return tagger.Builtin(c.Language)
	}
	file, err := os.Open(c.Tagger.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t, err := tagger.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Tagger.Name, err)
	}
	if !t.Serves(c.Language) {
		return nil, fmt.Errorf("%s tags %q, but corpus %s is in %q", c.Tagger.Name, t.Language(), c.Name, c.Language)
	}
	return t, nil
}
