// Package word2vec trains word vectors by CBOW or skip-gram with negative
// sampling (Mikolov et al. 2013).
//
// One model trains on one thread, so the same random stream gives the same
// vectors on the same instruction set. Train several models side by side to
// use more cores.
package word2vec

// Model says what is predicted from what.
type Model string

// The two models of word2vec.
const (
	// CBOW predicts a word from the mean of its context.
	CBOW Model = "cbow"
	// SkipGram predicts each word of its context from a word.
	SkipGram Model = "skip-gram"
)

// Options are the settings of one training. The tags give what a spec may say of them.
type Options struct {
	Model Model `yaml:"model" choices:"cbow,skip-gram"`
	// Dimensions is the length of a vector. In a spec, 0 stands for that of the starting vectors, or else 100.
	Dimensions int `yaml:"dimensions" range:"0,4096"`
	// Window is the widest reach of a context on either side.
	Window int `yaml:"window" range:"1,100"`
	// Negatives is the number of noise words for each word that is predicted.
	Negatives int `yaml:"negatives" range:"1,100"`
	// Epochs is the number of passes. In a spec, 0 stands for 5, or up to 15 for a small class.
	Epochs int `yaml:"epochs" range:"0,1000"`
	// MinCount leaves out rarer words.
	MinCount int `yaml:"min-count" range:"1,1000000"`
	// Sample thins out words above this share of the text. Zero keeps all.
	Sample float64 `yaml:"sample" range:"0,1"`
	// Rate is the first learning rate. It falls linearly to almost zero.
	Rate float64 `yaml:"rate" range:"0.0001,0.5"`
}

// Standard returns the customary settings, which are gensim's defaults.
func Standard() Options {
	return Options{Model: CBOW, Dimensions: 100, Window: 5, Negatives: 5, Epochs: 5, MinCount: 5, Sample: 1e-3, Rate: 0.025}
}
