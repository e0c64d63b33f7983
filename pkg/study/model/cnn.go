package model

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/cnn"
	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/vectors/vectorfile"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/text/token"
)

type cnnLearner struct {
	Settings cnn.Settings
	// Vectors is the file of starting vectors, if any. Their length outranks Settings.Dimensions.
	Vectors input.File
	// starts is keyed by a hash of the symbols, so that the fits on one corpus read the file once.
	starts memo.Map[[sha256.Size]byte, [][]float32]
}

func decodeCNN(d *Declaration) (Learner, error) {
	learner := &cnnLearner{Settings: cnn.Standard()}
	learner.starts.Keep = 2
	var files struct {
		Vectors *spec.Node `yaml:"vectors,omitempty"`
	}
	if err := d.Decode(&learner.Settings, &files); err != nil {
		return nil, err
	}
	if !files.Vectors.Given() {
		return learner, nil
	}
	var err error
	learner.Vectors, err = d.Inputs.Resolve(files.Vectors)
	return learner, err
}

func (l *cnnLearner) Fit(ctx context.Context, training Documents, y Targets, random *rand.Rand) (Predictor, error) {
	settings := l.Settings
	settings.Weights = training.Weights
	if l.Vectors.Path != "" {
		var err error
		key := sha256.Sum256([]byte(strings.Join(training.Symbols, "\x00")))
		if settings.Start, err = l.starts.Get(key, func() ([][]float32, error) { return l.readVectors(training.Symbols) }); err != nil {
			return nil, err
		}
		for _, vector := range settings.Start {
			if vector != nil {
				settings.Dimensions = len(vector)
			}
		}
	}
	fitted, err := cnn.Train(ctx, training.Sequences, y.Labels, y.Classes, len(training.Symbols), settings, random)
	return cnnClassifier{fitted}, err
}

// readVectors returns each symbol's vector, or nil. The file's words are folded as the text may have been.
func (l *cnnLearner) readVectors(symbols []string) ([][]float32, error) {
	ids := make(map[string]int, len(symbols))
	for id, symbol := range symbols {
		ids[symbol] = id
	}
	space, err := vectorfile.Load(l.Vectors.Path, l.Vectors.Encoding, func(word string) (string, bool) {
		for _, form := range []string{word, token.Tokenizer{}.Fold(word), token.Tokenizer{Unaccented: true}.Fold(word)} {
			if _, ok := ids[form]; ok {
				return form, true
			}
		}
		return "", false
	})
	switch {
	case err != nil:
		return nil, err
	case len(space.Words) == 0:
		return nil, fmt.Errorf("%s has none of the corpus's words; check its language", l.Vectors.Name)
	}
	vectors := make([][]float32, len(symbols))
	for i, word := range space.Words {
		vectors[ids[word]] = space.Vector(i)
	}
	return vectors, nil
}

type cnnClassifier struct{ model *cnn.Model }

func (c cnnClassifier) Scores(documents Documents) [][]float64 {
	return c.model.LogProbabilities(documents.Sequences)
}
