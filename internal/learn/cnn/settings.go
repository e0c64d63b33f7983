package cnn

import "fmt"

// Settings are the shape of a network and how it is trained.
type Settings struct {
	Dimensions int `yaml:"dimensions"`
	Filters    int `yaml:"filters"`
	// Pool is the length of a passage in words. It is shortened if a tenth of the training
	// documents are shorter. Zero takes one maximum over each whole document.
	Pool int `yaml:"pool"`
	// MinCount makes rarer words unknown.
	MinCount int `yaml:"min-count"`
	// Dropout is the share of its distinct words that are hidden from a passage in training.
	Dropout float64 `yaml:"dropout"`
	// Rate is Adam's learning rate.
	Rate float64 `yaml:"rate"`
	// Epochs is the most passes over the documents.
	Epochs int `yaml:"epochs"`
	// Validation is the share of each class that is held out to choose the best epoch.
	// Training stops Patience epochs after it, if it beat guessing. With nothing held out, all epochs run.
	Validation float64 `yaml:"validation"`
	Patience   int     `yaml:"patience"`
	// Start gives, by word id, vectors to start from in place of random ones. Any may be nil.
	Start [][]float32 `yaml:"-"`
	// Weights, unless nil, says how much each document counts.
	Weights []float64 `yaml:"-"`
}

// Standard returns the dialect paper's ten filters, with the rest chosen on validation data.
func Standard() Settings {
	return Settings{
		Dimensions: 100, Filters: 10, Pool: 200, MinCount: 5,
		Dropout: 0.3, Rate: 0.01, Epochs: 20, Validation: 0.1, Patience: 3,
	}
}

// Check reports the first setting that cannot be trained with.
func (s Settings) Check() error {
	for _, bounds := range []struct {
		name             string
		value, low, high float64
	}{
		{"dimensions", float64(s.Dimensions), 1, 4096},
		{"filters", float64(s.Filters), 1, 1024},
		{"pool", float64(s.Pool), 0, 100_000},
		{"min-count", float64(s.MinCount), 1, 100_000},
		{"dropout", s.Dropout, 0, 0.9},
		{"rate", s.Rate, 1e-6, 1},
		{"epochs", float64(s.Epochs), 1, 10_000},
		{"validation", s.Validation, 0, 0.5},
		{"patience", float64(s.Patience), 1, 10_000},
	} {
		if !(bounds.low <= bounds.value && bounds.value <= bounds.high) {
			return fmt.Errorf("%s is %g, but must be from %g to %g", bounds.name, bounds.value, bounds.low, bounds.high)
		}
	}
	for id, vector := range s.Start {
		if vector != nil && len(vector) != s.Dimensions {
			return fmt.Errorf("the starting vector of word %d has %d dimensions, not %d", id, len(vector), s.Dimensions)
		}
	}
	return nil
}
