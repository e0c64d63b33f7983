package word2vec

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// topicText is synthetic: each sentence draws its words from one topic, named by their first letter.
func topicText(sentences, wordsPerTopic int) Text {
	var text Text
	index, random := &token.Index{}, seed.Stream(1)
	for range sentences {
		topic, words := 'a'+random.IntN(8), make([]string, 10)
		for i := range words {
			words[i] = fmt.Sprintf("%c%d", topic, random.IntN(wordsPerTopic))
		}
		text.Add(index, words)
	}
	return text
}

func train(t testing.TB, text Text, options Options, start *embedding.Space, from int64) *embedding.Space {
	t.Helper()
	space, err := Train(t.Context(), text, options, start, seed.Stream(from))
	if err != nil {
		t.Fatal(err)
	}
	return space
}

func TestNeighboursShareTheirTopic(t *testing.T) {
	for _, model := range []Model{CBOW, SkipGram} {
		for _, negatives := range []int{2, 5, 12} {
			options := Standard()
			options.Model, options.Negatives, options.Dimensions, options.Sample = model, negatives, 20, 0
			space := train(t, topicText(1000, 6), options, nil, 1).Unit()
			for i, word := range space.Words {
				for _, near := range space.Nearest(space.Select([]int{i}), 6)[0] {
					if space.Words[near.Position][0] != word[0] {
						t.Fatalf("%s with %d negatives puts %s near %s", model, negatives, space.Words[near.Position], word)
					}
				}
			}
		}
	}
}

func TestTheSeedAloneDecides(t *testing.T) {
	text := topicText(200, 6)
	first := train(t, text, Standard(), nil, 0)
	if !slices.Equal(first.Values, train(t, text, Standard(), nil, 0).Values) {
		t.Error("one seed gave two results")
	}
	if slices.Equal(first.Values, train(t, text, Standard(), nil, 1).Values) {
		t.Error("two seeds gave one result")
	}
}

func TestVocabularyAndStartingVectors(t *testing.T) {
	var text Text
	index := &token.Index{}
	for _, word := range strings.Fields("b b c c c a a rare") {
		text.Add(index, []string{word}) // Without context, nothing moves.
	}
	options := Standard()
	options.Dimensions, options.MinCount = 2, 2
	space := train(t, text, options, &embedding.Space{Words: []string{"z", "a"}, Dimensions: 2, Values: []float32{1, 2, 3, 4}}, 1)
	if got := fmt.Sprint(space.Words, space.Counts, space.Vector(1)); got != "[c a b] [3 2 2] [3 4]" {
		t.Error(got)
	}
	if _, err := Train(t.Context(), text, Standard(), space, seed.Stream(1)); err == nil || !strings.Contains(err.Error(), "set dimensions to 2") {
		t.Errorf("got %v for starting vectors of another length", err)
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, topicText(100, 6), Standard(), nil, seed.Stream(1)); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkTrain(b *testing.B) {
	text := topicText(20000, 1000)
	for _, model := range []Model{CBOW, SkipGram} {
		b.Run(string(model), func(b *testing.B) {
			options := Standard()
			options.Model = model
			for b.Loop() {
				train(b, text, options, nil, 1)
			}
		})
	}
}

// At such settings, on novels, gensim's vectors keep lengths of about 4.
func TestBoldSettingsDoNotOvershoot(t *testing.T) {
	text := topicText(300, 12)
	text.Sentences = slices.Collect(slices.Chunk(slices.Concat(text.Sentences...), 300))
	for _, change := range []func(*Options){
		func(o *Options) { o.Rate, o.Window = 0.25, 2 },
		func(o *Options) { o.Rate, o.Window, o.Epochs = 0.05, 100, 1 },
		func(o *Options) { o.Negatives, o.Window, o.Epochs = 15, 50, 1 },
	} {
		options := Standard()
		options.Model, options.Dimensions, options.Sample = SkipGram, 16, 0
		change(&options)
		space := train(t, text, options, nil, 1)
		for i, word := range space.Words {
			if length := math.Sqrt(float64(embedding.Dot(space.Vector(i), space.Vector(i)))); length > 6 {
				t.Fatalf("%+v gives %s a length of %v", options, word, length)
			}
		}
	}
}
