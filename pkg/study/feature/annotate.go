package feature

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// parts is the number of tasks that share a corpus, so that several cores can tag it.
const parts = 4

// taggable reports whether a corpus has tags, or something to give it some.
func taggable(c *source.Corpus) bool {
	_, builtin := tagger.BuiltinDigest(c.Language)
	return builtin || c.Tagged || c.Tagger.Given()
}

// PlanTags returns the tasks that tag a corpus's sentences, each one stretch of them in turn. Our own
// taggers find entities only if asked.
func PlanTags(c *source.Corpus, entities bool) ([]task.Of[Tags], error) {
	switch {
	case c.Tagger.Spacy != nil:
		return planSpacy(c)
	case c.Tagger.Treebanks != nil:
		trained := planTraining(c)
		return planTagging(c, entities, nil, func(ctx context.Context) (*tagger.Tagger, error) {
			weights, err := trained.Value(ctx)
			if err != nil {
				return nil, err
			}
			return tagger.Read(bytes.NewReader(weights))
		}, trained.Task), nil
	case c.Tagger.File != nil:
		return planTagging(c, entities, c.Tagger.File.Digest, func(context.Context) (*tagger.Tagger, error) { return readTagger(c) }), nil
	case c.Tagged:
		return planParts(c, task.Definition{Params: "its own"}, parts, ownTags), nil
	}
	weights, _ := tagger.BuiltinDigest(c.Language)
	return planTagging(c, entities, weights, func(context.Context) (*tagger.Tagger, error) { return tagger.Builtin(c.Language) }), nil
}

// tagging adds one part of some texts to the tags.
type tagging func(ctx context.Context, texts *corpus.Corpus, part int, tags *packer) error

func ownTags(_ context.Context, texts *corpus.Corpus, part int, tags *packer) error {
	for _, text := range stretch(texts.Compared(), part) {
		for i, sentence := range text.Tags {
			if sentence.Lemmas == nil && at(text.Lemmas, i) != "" { // as TEI gives them
				sentence.Lemmas = strings.Split(text.Lemmas[i], " ")
			}
			tags.add(sentence)
		}
	}
	return nil
}

// planParts completes a definition, which has what is particular to a tagger, for each part.
func planParts(c *source.Corpus, own task.Definition, parts int, tag tagging) []task.Of[Tags] {
	tasks := make([]task.Of[Tags], parts)
	own.Needs = append(own.Needs, c.Needs...)
	for part := range tasks {
		definition := own
		definition.Name, definition.Params = fmt.Sprintf("tag %s, part %d of %d", c.Name, part+1, parts), []any{c, own.Params, part}
		tasks[part] = task.New(definition, func(ctx context.Context) (Tags, error) {
			texts, err := c.Load(ctx)
			if err != nil {
				return Tags{}, err
			}
			var tags packer
			err = tag(ctx, texts, part, &tags)
			return tags.Tags, err
		})
	}
	return tasks
}

func stretch[T any](items []T, part int) []T {
	return items[len(items)*part/parts : len(items)*(part+1)/parts]
}

func planSpacy(c *source.Corpus) ([]task.Of[Tags], error) {
	pipeline, err := c.Pretrained.Pipeline(c.Tagger.Spacy, c.Language)
	if err != nil {
		return nil, err
	}
	own := task.Definition{Params: pipeline, Memory: pretrained.Memory}
	return planParts(c, own, pretrained.Parts, func(ctx context.Context, texts *corpus.Corpus, part int, tags *packer) error {
		return pipeline.Tag(ctx, source.Unmarked(texts.Compared()), part, func(_ string, sentence corpus.Tagged) { tags.add(sentence) })
	}), nil
}

type loader func(context.Context) (*tagger.Tagger, error)

// planTagging runs one of our own taggers, whose weights are identified or come from the tasks that it needs.
func planTagging(c *source.Corpus, entities bool, weights any, load loader, needs ...*task.Task) []task.Of[Tags] {
	own := task.Definition{Params: []any{weights, entities}, Needs: needs}
	return planParts(c, own, parts, func(ctx context.Context, texts *corpus.Corpus, part int, tags *packer) error {
		t, err := load(ctx)
		if err != nil {
			return err
		}
		return tags.addAll(ctx, t.NewSession(entities), stretch(texts.Sentences(), part))
	})
}

// planTraining gives the tagger that train-tagger would, under its defaults.
func planTraining(c *source.Corpus) task.Of[[]byte] {
	treebanks := c.Tagger.Treebanks
	definition := task.Definition{Name: "train a tagger on " + treebanks[0].Name, Params: []any{treebanks, c.Language}}
	return task.New(definition, func(ctx context.Context) ([]byte, error) {
		var sources [][]tagger.Example
		for _, file := range treebanks {
			examples, err := tagger.ReadExamples(ctx, file.Path, file.Encoding)
			if err != nil {
				return nil, err
			}
			sources = append(sources, examples)
		}
		t, err := tagger.Train(ctx, sources, tagger.Settings{Language: c.Language}, seed.Stream(1, "tagger"))
		if err != nil {
			return nil, err
		}
		var weights bytes.Buffer
		err = t.Write(&weights)
		return weights.Bytes(), err
	})
}

func readTagger(c *source.Corpus) (*tagger.Tagger, error) {
	named := c.Tagger.File
	file, err := os.Open(named.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	t, err := tagger.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; to train one on a treebank, write `tagger: {train: %[1]s}`", named.Name, err)
	}
	if !t.Serves(c.Language) {
		return nil, fmt.Errorf("%s tags %q, but corpus %s is in %q", named.Name, t.Language(), c.Name, c.Language)
	}
	return t, nil
}
