package word2vec

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/isogloss/isogloss/internal/stats/dense"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

const finalRate = 1e-4

// Train returns vectors for the text's words, most frequent first. Words that
// start has begin with its vectors, the others at random; start may be nil.
func Train(ctx context.Context, text Text, options Options, start *embedding.Space, random *rand.Rand) (*embedding.Space, error) {
	if start != nil && start.Dimensions != options.Dimensions {
		return nil, fmt.Errorf("the starting vectors have %d dimensions, not %d: set dimensions to %[1]d", start.Dimensions, options.Dimensions)
	}
	words := newVocabulary(text, options)
	if len(words.words) == 0 {
		return &embedding.Space{Dimensions: options.Dimensions}, nil
	}
	l := newLearner(words, options, random)
	if start != nil {
		l.startFrom(start)
	}
	// Sound vectors stay far below this, at any settings.
	bound := 100 * max(1, f32.MaxAbs(l.values))
	if err := l.run(ctx, slices.Clone(text.Sentences), random); err != nil {
		return nil, err
	}
	return l.space(bound)
}

// run goes over the sentences in a new order each epoch, so that the texts
// that happen to come last weigh no more than the others.
func (l *learner) run(ctx context.Context, sentences [][]int32, random *rand.Rand) error {
	// A block of sentences is made ready at once, and a stretch of its tokens is learned at one rate.
	const block, stretch = 256, 1024
	learn := map[Model]func([]window, float32){CBOW: l.cbow, SkipGram: l.skipGram}[l.Model]
	total, done := float64(size(sentences)*l.Epochs), 0.0
	for range l.Epochs {
		random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
		for some := range slices.Chunk(sentences, block) {
			if err := ctx.Err(); err != nil {
				return err
			}
			l.take(some)
			tokens := float64(size(some))
			for at := 0; at < len(l.spans); at += stretch {
				progress := (done + tokens*float64(at)/float64(len(l.spans))) / total
				learn(l.spans[at:min(at+stretch, len(l.spans))], float32(l.Rate-(l.Rate-finalRate)*progress))
			}
			done += tokens
		}
	}
	return nil
}

// warm fetches the start of a table from memory at once, and not one look-up after another.
func warm[T any](table []T) { dense.Prefetch(table[:min(len(table), 1<<14)]) }

func size(sentences [][]int32) (tokens int) {
	for _, sentence := range sentences {
		tokens += len(sentence)
	}
	return tokens
}

// take makes some sentences those at hand, and gives each token its sentence for a window.
func (l *learner) take(sentences [][]int32) {
	warm(l.entries)
	for _, sentence := range sentences {
		warm(sentence)
	}
	// The margins hold any valid rows, so that reading a window at full reach needs no test.
	room := size(sentences) + 2*l.Window + tokensAhead
	l.tokens = slices.Grow(l.tokens[:0], room)[:room]
	windows, start := l.spans[:0], l.Window
	for _, sentence := range sentences {
		end := start + l.thin(l.tokens[start:], sentence)
		if end-start < 2 {
			continue
		}
		for at := start; at < end; at++ {
			windows = append(windows, window{int32(start), int32(at), int32(end)})
		}
		start = end
	}
	l.spans = windows
}

// thin writes the rows of a sentence's tokens, less the rare words and a share of the frequent ones, and counts them.
func (l *learner) thin(rows []place, sentence []int32) (kept int) {
	random, entries, stride := l.random, l.entries, l.input(1)
	// Places are even, so the last bit can say which to keep. In one loop, each look-up would wait for the last.
	for i, word := range sentence {
		e := entries[word]
		rows[i] = int(e.word)*stride | int((random.next()>>33-uint64(e.keep))>>63)
	}
	for _, row := range rows[:len(sentence)] {
		rows[kept] = row &^ 1
		kept += row & 1
	}
	l.random = random
	return kept
}

func (l *learner) startFrom(start *embedding.Space) {
	index := start.Index()
	for row, word := range l.words {
		if i, known := index[word]; known {
			copy(l.vector(row), start.Vector(i))
		}
	}
}

func (l *learner) space(bound float32) (*embedding.Space, error) {
	values := make([]float32, 0, len(l.words)*l.Dimensions)
	for row := range l.words {
		values = append(values, l.vector(row)...)
	}
	if slices.ContainsFunc(values, func(v float32) bool { return !(-bound < v && v < bound) }) {
		return nil, fmt.Errorf("the word vectors grew without bound: give a rate below %v", l.Rate)
	}
	return &embedding.Space{Words: l.words, Counts: l.counts, Dimensions: l.Dimensions, Values: values}, nil
}
