// Package model lists the classifiers that a spec can name, behind one interface.
//
// A Kind has a name, says in what form it Reads documents, and decodes its options into a
// Learner. A Catalog turns a spec's entry into a Model, which the package train fits on each
// training part, and whose Classifier scores the test part.
//
// To add a kind, write those three, put it in the Models of your study.Program, and hold it
// to the contract with modeltest.Check. Every option must be an exported field of the
// Learner, so that a change to it is not answered from the cache.
package model

import (
	"context"
	"math/rand/v2"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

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
	// Frequencies is Weighted without negative values: it is counts in place of z-scores.
	Frequencies
)

// Weighting returns the weighting that a model gets where a spec asks for one.
func (r Reads) Weighting(asked string) string {
	switch {
	case r == ZScores:
		return weighting.ZScore
	case r == Frequencies && asked == weighting.ZScore:
		return weighting.Counts
	}
	return asked
}

// Documents holds Features, or else Sequences of indices into Symbols. A negative index
// stands between sentences.
type Documents struct {
	Features  *matrix.Matrix
	Sequences [][]int32
	Symbols   []string
	// Weights, unless nil, says how much each training document counts. Their mean is 1.
	Weights []float64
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
}

// Model is a spec's entry for a classifier.
type Model struct {
	// Name is what results call the model. The default is the Title of its kind.
	Name, Kind string
	Reads      Reads
	// Code stands for the code of a kind that a program adds, in cache keys.
	Code string `json:",omitempty"`
	Learner
	// Candidates, unless nil, are the learners that each fit chooses from in place of Learner.
	Candidates []Candidate `json:",omitempty"`
	// SelfTrain lets the model take in the test documents, under the labels that it gives them.
	SelfTrain bool `json:",omitempty"`
}

// Title returns the name that tables and figures give the model. It always tells of self-training.
func (m *Model) Title() string {
	if m.SelfTrain && !strings.HasSuffix(m.Name, selfTrained) {
		return m.Name + selfTrained
	}
	return m.Name
}

const selfTrained = " (self-trained)"
