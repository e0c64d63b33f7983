package feature

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/learn/ngram"
)

// Counter counts an extractor's features in some documents. Tasks with the same documents
// share the counts, whatever their seeds, folds and classes are.
type Counter struct {
	extractor *Extractor
	documents []split.Document
	key       countKey
}

type countKey struct {
	stream    streamKey
	recipe    string
	documents [sha256.Size]byte
	share     float64
}

// Counter returns the counter for some documents.
func (x *Extractor) Counter(documents []split.Document) *Counter {
	var numbers []byte
	for _, d := range documents {
		for _, sentence := range d.Sentences {
			numbers = binary.AppendVarint(numbers, int64(sentence))
		}
		numbers = binary.AppendVarint(numbers, -1)
	}
	key := countKey{streamKey{x.Corpus, x.Of, x.Mask, x.Unaccented}, fmt.Sprint(x.Ngrams, x.Top, x.AsWritten, x.Lexicon), sha256.Sum256(numbers), 1. / 8}
	return &Counter{x, documents, key}
}

// Pick returns the counts, with a row for each document, and the columns of the features
// that the given rows choose: the most frequent in them, or a list's that occur in them.
func (c *Counter) Pick(ctx context.Context, rows []int) (*ngram.Counts, []int, error) {
	for key := c.key; ; key.share /= 8 {
		counts, err := c.count(ctx, key)
		if err != nil {
			return nil, nil, err
		}
		// A small training part can favour n-grams that the corpus has few of.
		if columns, exact := counts.Top(rows, cmp.Or(c.extractor.Top, counts.Columns+1)); exact {
			return counts, columns, nil
		}
	}
}

func (c *Counter) count(ctx context.Context, key countKey) (*ngram.Counts, error) {
	x := c.extractor
	return x.catalog.counts.Get(key, func() (*ngram.Counts, error) {
		text, err := x.Text(ctx, c.documents)
		if err != nil {
			return nil, err
		}
		if x.Lexicon == nil {
			return ngram.CountFrequent(text, ngram.Frequent{Shortest: x.Ngrams[0], Longest: x.Ngrams[1], Top: x.Top, Share: key.share}), nil
		}
		entries, err := x.readLexicon()
		return ngram.CountList(text, entries), err
	})
}

// CountNamed counts features by name, such as those that were chosen in another language.
func (c *Counter) CountNamed(ctx context.Context, names []string) (*ngram.Counts, error) {
	text, err := c.extractor.Text(ctx, c.documents)
	entries := make([][]string, len(names))
	for i, name := range names {
		entries[i] = c.extractor.alphabet().spell(c.extractor, name)
	}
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
