package feature

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Counter counts an extractor's features in some documents. Tasks with the same documents
// share the counts, whatever their seeds, folds and classes are.
type Counter struct {
	extractor *Extractor
	documents []design.Document
	key       countKey
	// trainable is the number of documents that have a label, or of all if none has.
	trainable int

	numbering sync.Once
	texts     []int
	textsErr  error
}

type countKey struct {
	stream    streamKey
	recipe    string
	documents [sha256.Size]byte
	share     float64
}

// An n-gram is first counted only if it has this share of the total of the last one that the
// whole corpus would take. A large part of the corpus takes much the same, a small one less so.
const largePart, smallPart = 1. / 2, 1. / 8

// Counter returns the counter for some documents.
func (x *Extractor) Counter(documents []design.Document) *Counter {
	var numbers []byte
	digest, labelled := sha256.New(), 0
	for i := range documents {
		d := &documents[i]
		if d.Label != "" {
			labelled++
		}
		for _, sentence := range d.Sentences {
			numbers = binary.AppendVarint(numbers, int64(sentence))
		}
		if numbers = binary.AppendVarint(numbers, -1); d.To > 0 {
			numbers = fmt.Appendln(numbers, d.From, d.To)
		}
		digest.Write(numbers)
		numbers = numbers[:0]
	}
	key := countKey{x.streamKey(), fmt.Sprint(x.Recipe, x.Reading, x.Lexicon, x.TableFile), [sha256.Size]byte(digest.Sum(nil)), smallPart}
	return &Counter{extractor: x, documents: documents, key: key, trainable: cmp.Or(labelled, len(documents))}
}

// Pick returns the counts, with a row for each document, and the columns of the features
// that the given rows choose: the most frequent in them, or a list's that occur in them.
func (c *Counter) Pick(ctx context.Context, rows []int) (*ngram.Counts, []int, error) {
	if c.extractor.Dense() {
		counts, err := c.extractor.catalog.counts.Get(c.key, func() (*ngram.Counts, error) { return c.measured(ctx) })
		if err != nil {
			return nil, nil, err
		}
		if c.extractor.ranked() {
			return counts, slices.Sorted(slices.Values(c.extractor.mostFrequent(counts, rows))), nil
		}
		return counts, matrix.Range(counts.Columns), nil
	}
	cull, err := c.cull(ctx)
	if err != nil {
		return nil, nil, err
	}
	key := c.key
	if c.extractor.Lexicon == nil && 12*len(rows) >= 7*c.trainable {
		// Documents that are only tested raise the totals that the floor follows from.
		key.share = max(smallPart, largePart*float64(c.trainable)/float64(max(1, len(c.documents))))
	}
	for ; ; key.share /= 8 {
		counts, err := c.count(ctx, key)
		if err != nil {
			return nil, nil, err
		}
		// A small training part can favour n-grams that the corpus has few of.
		if columns, exact := counts.Top(rows, c.extractor.limit(), cull); exact {
			return counts, columns, nil
		}
	}
}

func (x *Extractor) limit() int {
	if x.Lexicon != nil || !x.ranked() {
		return int(cmp.Or(x.Top, All))
	}
	return int(cmp.Or(x.Top, defaultTop))
}

// cull counts a document to the text that it starts in, so that a name which runs through
// one long novel does not pass for widespread.
func (c *Counter) cull(ctx context.Context) (ngram.Cull, error) {
	if c.extractor.Cull == 0 {
		return ngram.Cull{}, nil
	}
	c.numbering.Do(func() {
		var texts *corpus.Corpus
		if texts, c.textsErr = c.extractor.Corpus.Load(ctx); c.textsErr != nil {
			return
		}
		ends := []int32{0}
		for i, text := range texts.Compared() {
			ends = append(ends, ends[i]+int32(len(text.Sentences)))
		}
		c.texts = make([]int, len(c.documents))
		for i, d := range c.documents {
			if len(d.Sentences) > 0 {
				c.texts[i], _ = slices.BinarySearch(ends, d.Sentences[0]+1)
			}
		}
	})
	return ngram.Cull{Share: c.extractor.Cull, Texts: c.texts}, c.textsErr
}

func (c *Counter) count(ctx context.Context, key countKey) (*ngram.Counts, error) {
	x := c.extractor
	return x.catalog.counts.Get(key, func() (*ngram.Counts, error) {
		text, err := x.Text(ctx, c.documents)
		if err != nil {
			return nil, err
		}
		if x.Lexicon == nil {
			return ngram.CountFrequent(text, ngram.Frequent{Shortest: x.Ngrams[0], Longest: slices.Max(x.Ngrams), Top: x.limit(), Share: key.share}), nil
		}
		return x.countLexicon(text)
	})
}

// Text returns the symbols of some of the documents.
func (c *Counter) Text(ctx context.Context, rows []int) (ngram.Text, error) {
	return c.extractor.textOf(ctx, c.documents, rows)
}

// CountNamed counts features by name, such as those that were chosen in another language.
func (c *Counter) CountNamed(ctx context.Context, names []string) (*ngram.Counts, error) {
	text, err := c.extractor.Text(ctx, c.documents)
	if err == nil && c.extractor.hasCategories() {
		return c.extractor.countCategories(text, names)
	}
	entries := lists.Map(names, func(name string) []string { return c.extractor.alphabet().spell(c.extractor, name) })
	return ngram.CountList(text, entries), err
}

// Unused returns the entries of the word list that occur in none of the documents.
func (c *Counter) Unused(ctx context.Context) (unused []string, of int, err error) {
	if c.extractor.Lexicon == nil {
		return nil, 0, nil
	}
	counts, err := c.count(ctx, c.key)
	if err != nil {
		return nil, 0, err
	}
	for column, total := range counts.Totals(matrix.Range(len(c.documents))) {
		if total == 0 {
			unused = append(unused, counts.Names[column])
		}
	}
	return unused, counts.Columns, nil
}
