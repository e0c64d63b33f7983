// Package word2vec trains word vectors by CBOW or skip-gram with negative
// sampling (Mikolov et al. 2013).
//
// One model trains on one thread, so the same random stream gives the same
// vectors on the same instruction set. Train several models side by side to
// use more cores.
package word2vec

import (
	"fmt"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
)

// Model says what is predicted from what.
type Model string

// The two models of word2vec.
const (
	// CBOW predicts a word from the mean of its context.
	CBOW Model = "cbow"
	// SkipGram predicts each word of its context from a word.
	SkipGram Model = "skip-gram"
)

// Options are the settings of one training.
type Options struct {
	Model      Model
	Dimensions int
	// Window is the widest reach of a context on either side.
	Window int
	// Negatives is the number of noise words for each word that is predicted.
	Negatives int
	Epochs    int
	// MinCount leaves out rarer words.
	MinCount int
	// Sample thins out words above this share of the text. Zero keeps all.
	Sample float64
	// Rate is the first learning rate. It falls linearly to almost zero.
	Rate float64
}

// Standard returns the customary settings, which are gensim's defaults.
func Standard() Options {
	return Options{Model: CBOW, Dimensions: 100, Window: 5, Negatives: 5, Epochs: 5, MinCount: 5, Sample: 1e-3, Rate: 0.025}
}

// Check reports the first setting that cannot be trained with.
func (o Options) Check() error {
	if o.Model != CBOW && o.Model != SkipGram {
		return fmt.Errorf("model is %q: write %s or %s", o.Model, CBOW, SkipGram)
	}
	for _, setting := range []struct {
		name             string
		value, low, high float64
	}{
		{"dimensions", float64(o.Dimensions), 2, embedding.MaxDimensions},
		{"window", float64(o.Window), 1, 100},
		{"negatives", float64(o.Negatives), 1, 100},
		{"epochs", float64(o.Epochs), 1, 1000},
		{"min-count", float64(o.MinCount), 1, 1e6},
		{"sample", o.Sample, 0, 1},
		{"rate", o.Rate, finalRate, 0.5},
	} {
		if !(setting.value >= setting.low && setting.value <= setting.high) {
			return fmt.Errorf("%s is %v: give a value from %v to %v", setting.name, setting.value, setting.low, setting.high)
		}
	}
	return nil
}
