package main

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/cnn"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/word2vec"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// A step runs in a process of its own, and most print an answer.
type step func(args []string) error

func steps() map[string]step {
	return map[string]step{
		"tagged": fromEnglish(tagged), "sentences": fromEnglish(sentences),
		"documents": fromEnglish(documents), "cnn": fitCNN, "word2vec": trainVectors, "planted": findPlanted, "tag": timeTagging,
		"shape": writeShape, "swiss-german": writeSwissGerman,
		"lab-run": cell(labRun), "lab-diff": cell(labDiff), "lab-frames": cell(labFrames), "lab-concordance": cell(labConcordance),
	}
}

func (a answer) print() error { return json.NewEncoder(os.Stdout).Encode(a) }

// task is documents as word numbers, for a CNN.
type task struct {
	Train, Test part
	Vocabulary  int
}

type part struct {
	Documents [][]int32
	Labels    []int
}

// documents gives England's and Ireland's test documents, and their first training window.
func documents(texts []corpus.Text, _ []string) ([]byte, error) {
	const window = 197
	var t task
	var numbered word2vec.Text
	index, taken := &token.Index{}, map[string]int{}
	for _, text := range texts {
		label, wanted := map[string]int{"England": 0, "Ireland": 1}[text.Label]
		to := &t.Test
		if text.Part == corpus.Train {
			taken[text.Label]++
			to, wanted = &t.Train, wanted && taken[text.Label] <= window
		}
		if wanted {
			numbered.Add(index, token.For("en").Words(strings.Join(text.Sentences, " ")))
			to.Documents, to.Labels = append(to.Documents, numbered.Sentences[len(numbered.Sentences)-1]), append(to.Labels, label)
		}
	}
	t.Vocabulary = len(index.Strings)
	return json.Marshal(t)
}

func fitCNN(args []string) error {
	var t task
	data, readErr := os.ReadFile(args[0])
	epochs, err := strconv.Atoi(args[1])
	if err := cmp.Or(readErr, err, json.Unmarshal(data, &t)); err != nil {
		return err
	}
	settings := cnn.Settings{Dimensions: 100, Filters: 10, Pool: 200, MinCount: 5, Dropout: 0.3, Rate: 0.01, Epochs: epochs, Patience: epochs}
	var model *cnn.Model
	seconds, err := timed(func() (err error) {
		model, err = cnn.Train(context.Background(), t.Train.Documents, t.Train.Labels, 2, t.Vocabulary, settings, seed.Stream(1))
		return err
	})
	if err != nil {
		return err
	}
	accuracy := 0.0
	for i, scores := range model.LogProbabilities(t.Test.Documents) {
		if floats.MaxIdx(scores) == t.Test.Labels[i] {
			accuracy += 1 / float64(len(t.Test.Labels))
		}
	}
	return answer{seconds / float64(epochs), map[string]float64{"accuracy": accuracy}}.print()
}

func trainVectors(args []string) (err error) {
	options := word2vec.Standard()
	options.Model = word2vec.Model(args[1])
	if options.Epochs, err = strconv.Atoi(args[2]); err != nil {
		return err
	}
	var space *embedding.Space
	seconds, err := timed(func() error {
		text, err := readSentences(args[0])
		if err != nil {
			return err
		}
		space, err = word2vec.Train(context.Background(), text, options, nil, seed.Stream(1))
		return err
	})
	if err != nil {
		return err
	}
	return answer{seconds, cosines(space)}.print()
}

// cosines compares all pairs of the words that occur a thousand times.
func cosines(space *embedding.Space) map[string]float64 {
	found := map[string]float64{}
	for i := 0; space.Counts[i] >= 1000; i++ {
		for j := range i {
			a, b := space.Vector(i), space.Vector(j)
			pair := min(space.Words[i], space.Words[j]) + " " + max(space.Words[i], space.Words[j])
			found[pair] = float64(f32.DotProduct(a, b)) / math.Sqrt(float64(f32.DotProduct(a, a)*f32.DotProduct(b, b)))
		}
	}
	return found
}
