package feature

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// encodingSeconds is a rough guess at one part of a corpus, so that encoding starts before other work.
const encodingSeconds = 120

// NeedsIsolation reports whether documents are cut so that the sentences around theirs, which an
// encoder reads too, would tell it much more than the document holds.
func NeedsIsolation(cutting design.DocumentSettings) bool {
	const windowWords, sentenceWords = 400, 20
	return cutting.Shuffle || cutting.Size() > 0 && cutting.Tokens+sentenceWords*cutting.Sentences < windowWords
}

// planEncoding gives the extractor the tasks that encode its corpus. They know nothing of
// documents, so all seeds, folds and experiments share them.
func (x *Extractor) planEncoding(set *Set) error {
	model, err := x.Corpus.Pretrained.Encoder(set.Node.At("encoder"), x.Revision)
	if err != nil {
		return err
	}
	alone, needs := x.Context == "sentence" || x.Context == "" && x.Isolated, x.Needs
	for part := range pretrained.Parts {
		definition := task.Definition{
			Name:   fmt.Sprintf("encode %s with %s, part %d of %d", x.Corpus.Name, model.Name, part+1, pretrained.Parts),
			Params: []any{x.Corpus, model, x.Mask, alone, part}, Needs: needs,
			Memory: pretrained.Memory, Seconds: encodingSeconds, Exclusive: true,
		}
		x.encodings = append(x.encodings, task.New(definition, func(ctx context.Context) (pretrained.Encodings, error) {
			texts, err := x.encoderInput(ctx, alone)
			if err != nil {
				return pretrained.Encodings{}, err
			}
			return model.Encode(ctx, texts, part)
		}))
	}
	x.Needs = slices.Concat(needs, task.All(x.encodings...))
	return nil
}

// encoderInput returns the sentences that are read together.
func (x *Extractor) encoderInput(ctx context.Context, alone bool) ([][]string, error) {
	c, err := x.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	texts := source.Unmarked(c.Compared())
	if x.Mask != "" {
		err = x.maskEntities(ctx, texts)
	}
	if alone {
		texts = slices.Collect(slices.Chunk(slices.Concat(texts...), 1))
	}
	return texts, err
}

// maskEntities puts an entity's type in the place of each of its words, and leaves all else as it is written.
func (x *Extractor) maskEntities(ctx context.Context, texts [][]string) error {
	all, err := x.tags.load(ctx)
	if err != nil {
		return err
	}
	tagged := all.sentences
	for _, text := range texts {
		for i, sentence := range text {
			text[i], tagged = tagged[0].masked(sentence), tagged[1:]
		}
	}
	return x.checkAnnotations(all.parts)
}

func (s taggedSentence) masked(sentence string) string {
	var forms corpus.Tagged
	for _, token := range s.tokens() {
		forms.Tokens, forms.Entities = append(forms.Tokens, token.Form), append(forms.Entities, token.Entity)
	}
	var masked strings.Builder
	end := 0
	for i, span := range forms.Spans(sentence) {
		if entity := forms.Entities[i]; entity != "" {
			masked.WriteString(sentence[end:span[0]] + entity)
			end = span[1]
		}
	}
	return masked.String() + sentence[end:]
}

// meanEncodings gives each document the mean of its tokens' vectors. Where it is read only in part,
// the sentence that is cut counts by its share.
func meanEncodings(ctx context.Context, x *Extractor, documents []design.Document) (names []string, rows [][]float64, err error) {
	parts, err := task.Values(ctx, x.encodings)
	if err != nil {
		return nil, nil, err
	}
	type place struct{ part, sentence int }
	var places []place
	var tokens []int32
	for i, part := range parts {
		for sentence := range part.Tokens {
			places = append(places, place{i, sentence})
		}
		tokens = append(tokens, part.Tokens...)
	}
	for column := range parts[0].Width {
		names = append(names, fmt.Sprint("dimension-", column+1))
	}
	for _, d := range documents {
		row, total := make([]float64, len(names)), 0.0
		for _, sentence := range d.Sentences {
			total += float64(tokens[sentence])
		}
		from, to, start := 0.0, total, 0.0
		if d.To > 0 {
			from, to = d.From*total, min(1, d.To)*total
		}
		for _, sentence := range d.Sentences {
			size := float64(tokens[sentence])
			if read := min(to, start+size) - max(from, start); read > 0 {
				parts[places[sentence].part].AddTo(row, places[sentence].sentence, read/size)
			}
			start += size
		}
		if to > from {
			floats.Scale(1/(to-from), row)
		}
		rows = append(rows, row)
	}
	return names, rows, nil
}
