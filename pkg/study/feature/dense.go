package feature

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Dense reports whether the features are numbers that a document has as a whole, and no counts of symbols.
func (x *Extractor) Dense() bool { return x.alphabet().measure != nil }

// origin names what gives dense features, for a message.
func (x *Extractor) origin() string {
	switch {
	case x.TableFile != nil:
		return x.TableFile.Name
	case x.Corpus.Frequencies != nil:
		return "corpus " + x.Corpus.Name
	}
	return x.Encoder + x.Of
}

// ranked reports whether the features have an order of frequency, which `top` goes by.
func (x *Extractor) ranked() bool {
	return !x.Dense() || x.TableFile == nil && x.Corpus.Frequencies != nil
}

// Prose returns each document's text. One that is read only in part ends between words.
func (x *Extractor) Prose(ctx context.Context, documents []design.Document) ([]string, error) {
	c, err := x.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	sentences, texts := c.Sentences(), make([]string, len(documents))
	for i, d := range documents {
		own := lists.Map(d.Sentences, func(sentence int32) string { return token.Unmarked(sentences[sentence]) })
		if texts[i] = strings.Join(own, " "); d.To > 0 {
			words := strings.Fields(texts[i])
			size := float64(len(words))
			texts[i] = strings.Join(words[int(d.From*size):int(math.Ceil(min(1, d.To)*size))], " ")
		}
	}
	return texts, nil
}

// measured returns dense features in the form of counts.
func (c *Counter) measured(ctx context.Context) (*ngram.Counts, error) {
	x := c.extractor
	names, rows, err := x.alphabet().measure(ctx, x, c.documents)
	if err != nil {
		return nil, err
	}
	for i, row := range rows {
		if len(row) != len(names) || slices.ContainsFunc(row, func(value float64) bool { return math.IsNaN(value - value) }) {
			return nil, fmt.Errorf("%s gave %v for %s, where it must give a finite number for each of its %d columns",
				x.origin(), row, c.documents[i].ID, len(names))
		}
	}
	return &ngram.Counts{Matrix: matrix.FromDense(rows), Names: names}, nil
}
