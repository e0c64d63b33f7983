package word2vec

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/pkg/vectors/embedding"
)

const finalRate = 1e-4

// Train returns vectors for the text's words, most frequent first. Words that
// start has begin with its vectors, the others at random; start may be nil.
func Train(ctx context.Context, text Text, options Options, start *embedding.Space, random *rand.Rand) (*embedding.Space, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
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
	if err := l.run(ctx, slices.Clone(text.Sentences), random); err != nil {
		return nil, err
	}
	return l.space()
}

// run goes over the sentences in a new order each epoch, so that the texts
// that happen to come last weigh no more than the others.
func (l *learner) run(ctx context.Context, sentences [][]int32, random *rand.Rand) error {
	const block = 64
	total, done := 0, 0
	for _, sentence := range sentences {
		total += len(sentence) * l.Epochs
	}
	var rows []uint32
	for range l.Epochs {
		random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
		for i, sentence := range sentences {
			if i%block == 0 {
				if l.touch(sentences[i:min(len(sentences), i+block)]); ctx.Err() != nil {
					return ctx.Err()
				}
			}
			rows = l.thin(rows, sentence)
			prefetch(l.input, l.width, rows)
			prefetch(l.output, l.width, rows)
			for at := range rows {
				l.rate = float32(l.Rate - (l.Rate-finalRate)*float64(done+at)/float64(total))
				l.learn(rows, at)
			}
			done += len(sentence)
		}
	}
	return nil
}

// touch brings shuffled sentences into the cache side by side, and not one after another.
func (l *learner) touch(sentences [][]int32) {
	const cacheLine = 16
	for _, sentence := range sentences {
		if last := len(sentence) - 1; last >= 0 {
			l.touched += sentence[0] + sentence[min(last, cacheLine)] + sentence[last]
		}
	}
}

// thin returns the rows of a sentence's tokens, less the rare words and a share of the frequent ones.
func (l *learner) thin(rows []uint32, sentence []int32) []uint32 {
	rows = slices.Grow(rows[:0], len(sentence))[:len(sentence)]
	kept, random := 0, l.random
	for _, word := range sentence {
		e := l.entries[word]
		rows[kept] = e.row
		kept += int((random.next()>>33 - uint64(e.keep)) >> 63)
	}
	l.random = random
	return rows[:kept]
}

func (l *learner) startFrom(start *embedding.Space) {
	index := start.Index()
	for row, word := range l.words {
		if i, known := index[word]; known {
			copy(l.inputRow(uint32(row)), start.Vector(i))
		}
	}
}

func (l *learner) space() (*embedding.Space, error) {
	values := make([]float32, 0, len(l.words)*l.Dimensions)
	for row := range l.words {
		values = append(values, l.inputRow(uint32(row))[:l.Dimensions]...)
	}
	if slices.ContainsFunc(values, func(v float32) bool { return !(math.Abs(float64(v)) < 1e9) }) {
		return nil, fmt.Errorf("the word vectors grew without bound: give a rate below %v", l.Rate)
	}
	return &embedding.Space{Words: l.words, Counts: l.counts, Dimensions: l.Dimensions, Values: values}, nil
}
