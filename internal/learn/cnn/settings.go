package cnn

// Settings are the shape of a network and how it is trained.
type Settings struct {
	Dimensions int `yaml:"dimensions" range:"1,4096"`
	Filters    int `yaml:"filters" range:"1,1024"`
	// Pool is the length of a passage in words. It is shortened if a tenth of the training
	// documents are shorter. Zero takes one maximum over each whole document.
	Pool int `yaml:"pool" range:"0,100000"`
	// MinCount makes rarer words unknown.
	MinCount int `yaml:"min-count" range:"1,100000"`
	// Dropout is the share of its distinct words that are hidden from a passage in training.
	Dropout float64 `yaml:"dropout" range:"0,0.9"`
	// Rate is Adam's learning rate.
	Rate float64 `yaml:"rate" range:"0.000001,1"`
	// Epochs is the most passes over the documents.
	Epochs int `yaml:"epochs" range:"1,10000"`
	// Validation is the share of each class that is held out to choose the best epoch.
	// Training stops Patience epochs after it, if it beat guessing. With nothing held out, all epochs run.
	Validation float64 `yaml:"validation" range:"0,0.5"`
	Patience   int     `yaml:"patience" range:"1,10000"`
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
