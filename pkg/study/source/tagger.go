package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Tagger is the one that a corpus names. At most one of its fields is set.
type Tagger struct {
	// File is a tagger that train-tagger wrote.
	File *input.File
	// Treebanks are CoNLL-U files to train one on.
	Treebanks []input.File
	// Spacy names a pipeline. It is opened only once something needs it.
	Spacy *spec.Node
}

// Given reports whether the corpus names a tagger, which then stands in for any tags that its files have.
func (t Tagger) Given() bool { return t.File != nil || t.Treebanks != nil || t.Spacy != nil }

func (e *Environment) readTagger(node *spec.Node) (t Tagger, err error) {
	if !node.Given() {
		return t, nil
	}
	if !node.IsMapping() || node.At("path").Given() {
		file, err := e.Inputs.Resolve(node)
		return Tagger{File: &file}, err
	}
	var options struct {
		// Spacy names a spaCy pipeline, or its folder.
		Spacy *spec.Node `yaml:"spacy"`
		// Train names one or more CoNLL-U files to train a tagger on.
		Train *spec.Node `yaml:"train"`
	}
	if err := node.Decode(&options); err != nil {
		return t, err
	}
	if options.Spacy.Text() != "" && !options.Train.Given() {
		return Tagger{Spacy: options.Spacy}, nil
	}
	if options.Spacy.Given() || len(options.Train.Items()) == 0 {
		return t, node.Errorf("a tagger is one of {spacy: PIPELINE}, {train: TREEBANK.conllu} and a file that train-tagger wrote")
	}
	for _, item := range options.Train.Items() {
		file, err := e.Inputs.Resolve(item)
		if err != nil {
			return t, err
		}
		t.Treebanks = append(t.Treebanks, file)
	}
	return t, nil
}

// Unmarked returns each text's sentences as a pretrained model should read them.
func Unmarked(texts []corpus.Text) [][]string {
	all := make([][]string, len(texts))
	for i := range texts {
		for _, sentence := range texts[i].Sentences {
			all[i] = append(all[i], token.Unmarked(sentence))
		}
	}
	return all
}

// cutIntoWords lets a pipeline mark the borders of words in a script that has no spaces.
func (c *Corpus) cutIntoWords(pipeline *pretrained.Model) {
	uncut := c.sibling()
	uncut.typeset, uncut.code, uncut.Original = c.typeset, c.code, c.Original
	uncut.ProvideLater(c.identity, c.load)
	parts := make([]task.Of[[]string], pretrained.Parts)
	for part := range parts {
		name := fmt.Sprintf("cut %s into words, part %d of %d", c.Name, part+1, len(parts))
		parts[part] = task.New(task.Definition{Name: name, Params: []any{uncut, pipeline, part}, Needs: uncut.Needs, Memory: pretrained.Memory},
			func(ctx context.Context) ([]string, error) { return cut(ctx, uncut, pipeline, part) })
	}
	c.uncut, c.cutter, c.typeset, c.Borderless = uncut, pipeline, true, false
	c.Needs = slices.Concat(uncut.Needs, task.All(parts...))
	c.ProvideLater([]any{uncut, pipeline}, func(ctx context.Context) (*corpus.Corpus, error) {
		texts, err := uncut.Load(ctx)
		if err != nil {
			return nil, err
		}
		stretches, err := task.Values(ctx, parts)
		if err != nil {
			return nil, err
		}
		bordered, rest := *texts, slices.Concat(stretches...)
		bordered.Texts = slices.Clone(texts.Texts)
		for i, text := range texts.Texts {
			n := len(text.Sentences)
			bordered.Texts[i].Sentences, rest = rest[:n:n], rest[n:]
		}
		return &bordered, nil
	})
}

func cut(ctx context.Context, uncut *Corpus, pipeline *pretrained.Model, part int) (sentences []string, err error) {
	texts, err := uncut.Load(ctx)
	if err != nil {
		return nil, err
	}
	err = pipeline.Tag(ctx, Unmarked(texts.Texts), part, func(sentence string, tagged corpus.Tagged) {
		var marked strings.Builder
		end := 0
		for i, span := range tagged.Spans(sentence) {
			marked.WriteString(sentence[end:span[0]])
			marked.WriteString(token.Between(marked.String(), tagged.Tokens[i]) + token.Whole(tagged.Tokens[i]))
			end = span[1]
		}
		sentences = append(sentences, marked.String()+sentence[end:])
	})
	return sentences, err
}

// asRead returns the corpus before any pipeline cut it into words.
func (c *Corpus) asRead() *Corpus { return cmp.Or(c.uncut, c) }

// cutIfBorderless does so with the corpus's spaCy pipeline, if it names one.
func (c *Corpus) cutIfBorderless() error {
	if !c.Borderless || c.Tagger.Spacy == nil {
		return nil
	}
	pipeline, err := c.Pretrained.Pipeline(c.Tagger.Spacy, c.Language)
	if err == nil {
		c.cutIntoWords(pipeline)
	}
	return err
}
