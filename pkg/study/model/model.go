// Package model lists the models that a spec can name, behind one interface.
//
// A Kind has a name, says in what form it Reads documents, and decodes its options into a
// Learner. A Catalog turns a spec's entry into a Model, which the package train fits on each
// training part, and whose Predictor scores the test part.
//
// To add a kind, write those three, put it in the Models of your study.Program, and hold it
// to the contract with modeltest.Check. Every option must be an exported field of the
// Learner, so that a change to it is not answered from the cache.
package model

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/text/token"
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
	// Texts is the documents' own words.
	Texts
)

// Weighting returns the weighting that a model gets where a spec asks for one.
func (r Reads) Weighting(asked string) string {
	switch {
	case r == ZScores:
		return weighting.ZScore
	case r == Frequencies && (asked == weighting.ZScore || asked == weighting.RootZScore):
		return weighting.Counts
	}
	return asked
}

// Documents holds Features, Texts, or else Sequences of indices into Symbols. A negative index
// stands between sentences.
type Documents struct {
	Features  *matrix.Matrix
	Texts     []string
	Sequences [][]int32
	Symbols   []string
	// Weights, unless nil, says how much each training document counts. Their mean is 1.
	Weights []float64
	// Rows gives each document's place in All, which has its ID, unit, stratum and fold under the Seed.
	// To read the target of a test document there would be cheating.
	Rows []int
	All  []design.Document
	Seed int64
	// Numbered, unless nil, has a number for the unit of each of All, which spares Units the names.
	Numbered []int32
}

// Units numbers the documents' independent units from 0, for a learner that holds some out.
func (d Documents) Units() []int {
	if d.Numbered == nil {
		d.Numbered = NumberUnits(d.All)
	}
	units, met, count := make([]int, len(d.Rows)), make([]int, len(d.All)), 0
	for i, row := range d.Rows {
		if met[d.Numbered[row]] == 0 {
			count++
			met[d.Numbered[row]] = count
		}
		units[i] = met[d.Numbered[row]] - 1
	}
	return units
}

// NumberUnits returns what [Documents] has as Numbered.
func NumberUnits(all []design.Document) []int32 {
	numbers := make([]int32, len(all))
	var names token.Index
	for i := range all {
		numbers[i] = names.ID(all[i].Unit)
	}
	return numbers
}

// Targets are the right answers for some documents: Labels from 0 to Classes-1, or else Values.
type Targets struct {
	Labels  []int
	Classes int
	Values  []corpus.Value
}

// Learner is a model's settings. Its JSON enters cache keys.
type Learner interface {
	Fit(ctx context.Context, training Documents, y Targets, random *rand.Rand) (Predictor, error)
}

// Predictor is a fitted model.
type Predictor interface {
	// Scores returns a row for each document. For classes it has a score for each: the highest wins, and their
	// differences are in proportion to log-odds. For a number it starts with that, and for a place with its
	// latitude and longitude.
	Scores(documents Documents) [][]float64
}

// Explainer is a Predictor that can say which features count.
type Explainer interface {
	// Weights returns, for each class or for the number, how much each feature speaks for it.
	Weights() [][]float64
}

// Model is a spec's entry for a model.
type Model struct {
	// Name is what results call the model. The default is the Title of its kind.
	Name, Kind string
	Reads      Reads
	Targets    []design.Target `json:"-"`
	// Code stands for the code of a kind that a program adds, in cache keys.
	Code string `json:",omitempty"`
	Learner
	// Candidates, unless nil, are the learners that each fit chooses from in place of Learner.
	Candidates []Candidate `json:",omitempty"`
	// SelfTrain lets the model take in the test documents, under the labels that it gives them.
	SelfTrain bool `json:",omitempty"`
}

// Predicts reports whether the model can learn a target. One of classes also learns several labels, one at a time.
func (m *Model) Predicts(target design.Target) bool {
	if !target.Numeric() {
		return m.Targets == nil || slices.Contains(m.Targets, design.Class)
	}
	return slices.Contains(m.Targets, target)
}

// Title returns the name that tables and figures give the model. It always tells of self-training.
func (m *Model) Title() string {
	if m.SelfTrain && !strings.HasSuffix(m.Name, selfTrained) {
		return m.Name + selfTrained
	}
	return m.Name
}

const selfTrained = " (self-trained)"
