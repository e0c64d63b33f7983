// Package model lists the classifiers that a spec can name, behind one interface.
package model

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Default is the kind of model used where a spec names none.
const Default = "logistic"

func kinds() []kind {
	return []kind{
		{Default, Weighted, decodeLogistic},
		{"svm", Weighted, decodeSVM},
		{"delta", ZScores, decodeBurrows},
		{"cosine-delta", ZScores, decodeCosine},
		{"cnn", Sequences, decodeCNN},
	}
}

type kind struct {
	name   string
	reads  Reads
	decode func(d *declaration) (Learner, error)
}

// Reads says in what form a model takes its documents.
type Reads int

// The forms of documents.
const (
	// Weighted is feature values under the experiment's weighting.
	Weighted Reads = iota
	// ZScores is feature values under z-score weighting, whatever the experiment's is.
	ZScores
	// Sequences is the symbols in their order.
	Sequences
)

// Documents holds Features, or else Sequences of indices into Symbols. A negative index
// stands between sentences.
type Documents struct {
	Features  *matrix.Matrix
	Sequences [][]int32
	Symbols   []string
}

// Learner is a model's settings. Its JSON enters cache keys.
type Learner interface {
	// Fit trains on documents whose labels run from 0 to classes-1.
	Fit(ctx context.Context, training Documents, labels []int, classes int, random *rand.Rand) (Classifier, error)
}

// Classifier is a fitted model.
type Classifier interface {
	// Scores returns a score for each document and class. The highest wins, and their
	// differences are in proportion to log-odds.
	Scores(documents Documents) [][]float64
}

// Explainer is a Classifier that can say which features count.
type Explainer interface {
	// Weights returns, for each class, how much each feature speaks for it.
	Weights() [][]float64
	// Evidence returns each feature's part in a document's score for a class.
	Evidence(document []float64, class int) []float64
}

// Model is a spec's entry for a classifier.
type Model struct {
	// Name is what results call the model. The default is its kind.
	Name, Kind string
	Reads      Reads
	Learner
}

// declaration is a model's entry while it is decoded.
type declaration struct {
	node   *spec.Node
	inputs *input.Resolver
	common struct {
		Kind string `yaml:"kind"`
		Name string `yaml:"name,omitempty"`
	}
}

// decode fills a model's options. An entry that is only a name leaves their defaults.
func (d *declaration) decode(options ...any) error {
	if !d.node.IsMapping() {
		return nil
	}
	return d.node.Decode(append(options, &d.common)...)
}

// Read decodes an entry: the name of a kind, or a mapping with the key kind and its options.
// An absent node gives the default.
func Read(node *spec.Node, inputs *input.Resolver) (*Model, error) {
	wanted := cmp.Or(node.Text(), node.At("kind").Text(), Default)
	if node.IsList() {
		return nil, node.Errorf("expected one model, not a list")
	}
	var names []string
	for _, k := range kinds() {
		if names = append(names, k.name); k.name == wanted {
			d := &declaration{node: node, inputs: inputs}
			d.common.Kind = wanted
			learner, err := k.decode(d)
			return &Model{Name: cmp.Or(d.common.Name, wanted), Kind: wanted, Reads: k.reads, Learner: learner}, err
		}
	}
	return nil, node.Unknown("model", wanted, names)
}
