// Package modeltest holds the contract that every kind of model must keep. Call it from a
// test of your own kind:
//
//	func TestContract(t *testing.T) { modeltest.Check(t, myKind, "depth: 3") }
package modeltest

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// Check tests a kind with some options, each written as in a spec. The model must
//
//   - refuse a key that it does not know, and have settings that JSON can hold;
//   - learn a plain signal, and give each document a finite score for each class, or its number;
//   - give the same scores for the same seed, and leave its documents as they were;
//   - score a document alike whatever is scored with it;
//   - heed Documents.Weights, unless the sizes of the classes are nothing to it;
//   - if it is an Explainer, rank the signal first.
func Check(t *testing.T, kind model.Kind, options ...string) {
	t.Helper()
	m, err := read(kind, options...)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := read(kind, append(slices.Clip(options), "no-such-key: 1")...); err == nil {
		t.Error("an unknown key was accepted; Decode must call Declaration.Decode")
	}
	if _, err := json.Marshal(m); err != nil {
		t.Errorf("the settings cannot enter a cache key: %v", err)
	}
	if m.Predicts(design.Number) {
		t.Run("number", func(t *testing.T) { checkNumber(t, m) })
	}
	if !m.Predicts(design.Class) {
		return
	}
	for classes := 2; classes <= 3; classes++ {
		t.Run(fmt.Sprint(classes, " classes"), func(t *testing.T) { checkLearning(t, m, classes) })
	}
	t.Run("weights", func(t *testing.T) { checkWeights(t, m) })
}

func read(kind model.Kind, options ...string) (*model.Model, error) {
	entry := strings.Join(append([]string{"kind: " + kind.Name}, options...), ", ")
	root, err := spec.Parse("the contract", strings.NewReader("model: {"+entry+"}"))
	if err != nil {
		return nil, err
	}
	return model.Catalog{Kinds: []model.Kind{kind}, Inputs: &input.Resolver{Base: "."}}.Read(root.At("model"))
}

// Planted returns synthetic documents of the given labels, from 0 to 2, in the form that a
// model reads. A share of each is the symbol that has its label's number; the rest is noise.
func Planted(reads model.Reads, labels []int, share float64) model.Documents {
	random := seed.Stream(int64(len(labels)), "planted")
	documents, rows := model.Documents{Symbols: strings.Split("abcdefghijkl", "")}, make([][]float64, len(labels))
	for i, label := range labels {
		rows[i] = make([]float64, len(documents.Symbols))
		sequence, words := make([]int32, 60), make([]string, 60)
		for j := range sequence {
			if sequence[j] = int32(3 + random.IntN(9)); random.Float64() < share {
				sequence[j] = int32(label)
			}
			rows[i][sequence[j]]++
			words[j] = documents.Symbols[sequence[j]]
		}
		documents.Sequences, documents.Texts = append(documents.Sequences, sequence), append(documents.Texts, strings.Join(words, " "))
	}
	switch reads {
	case model.Sequences:
		return model.Documents{Sequences: documents.Sequences, Symbols: documents.Symbols}
	case model.Texts:
		return model.Documents{Texts: documents.Texts}
	}
	counts := matrix.FromDense(rows)
	return model.Documents{Features: weighting.Named(reads.Weighting(weighting.ZScore))(counts).Apply(counts)}
}

func fit(t *testing.T, m *model.Model, training model.Documents, labels []int) model.Predictor {
	t.Helper()
	classifier, err := m.Fit(t.Context(), training, model.Targets{Labels: labels, Classes: slices.Max(labels) + 1}, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	return classifier
}

func first(documents model.Documents) model.Documents {
	if documents.Texts != nil {
		return model.Documents{Texts: documents.Texts[:1]}
	} else if documents.Features == nil {
		return model.Documents{Sequences: documents.Sequences[:1], Symbols: documents.Symbols}
	}
	return model.Documents{Features: documents.Features.Stretch(0, 1)}
}

func checkLearning(t *testing.T, m *model.Model, classes int) {
	labels, truth := slices.Repeat(matrix.Range(classes), 80), slices.Repeat(matrix.Range(classes), 10)
	training, test := Planted(m.Reads, labels, 0.25), Planted(m.Reads, truth, 0.25)
	classifier := fit(t, m, training, labels)
	scores := classifier.Scores(test)
	if len(scores) != len(truth) {
		t.Fatalf("%d documents got %d rows of scores", len(truth), len(scores))
	}
	for i, label := range truth {
		if sum := floats.Sum(scores[i]); len(scores[i]) != classes || floats.MaxIdx(scores[i]) != label || math.IsNaN(sum-sum) {
			t.Fatalf("a document of class %d scored %v", label, scores[i])
		}
	}
	if !reflect.DeepEqual(training, Planted(m.Reads, labels, 0.25)) {
		t.Error("fitting changed the training documents")
	}
	if !reflect.DeepEqual(scores, fit(t, m, training, labels).Scores(test)) {
		t.Error("a second fit gave other scores; draw random numbers only from the stream that Fit is given")
	}
	if alone := classifier.Scores(first(test)); !floats.EqualApprox(alone[0], scores[0], 1e-4) {
		t.Errorf("a document scored %v alone, and %v among others", alone[0], scores[0])
	}
	if explainer, ok := classifier.(model.Explainer); ok {
		for class, weights := range explainer.Weights() {
			if floats.MaxIdx(weights) != class {
				t.Errorf("class %d has the weights %v", class, weights)
			}
		}
	}
}

// checkNumber gives the documents that are rich in symbol 0, 1 or 2 the year 1900, 1910 or 1920.
func checkNumber(t *testing.T, m *model.Model) {
	labels := slices.Repeat(matrix.Range(3), 80)
	var y model.Targets
	for _, label := range labels {
		y.Values = append(y.Values, corpus.Value{Number: 1900 + 10*float64(label)})
	}
	predictor, err := m.Fit(t.Context(), Planted(m.Reads, labels, 0.5), y, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	for i, scores := range predictor.Scores(Planted(m.Reads, labels[:30], 0.5)) {
		if !(math.Abs(scores[0]-y.Values[i].Number) < 5) {
			t.Fatalf("a document of %v scored %v", y.Values[i].Number, scores)
		}
	}
}

// checkWeights trains on noise, of which nine tenths are one class. With the classes
// weighted equally, the other must still be named now and then.
func checkWeights(t *testing.T, m *model.Model) {
	labels := slices.Repeat([]int{0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 60)
	training, named := Planted(m.Reads, labels, 0), 0
	for _, label := range labels {
		training.Weights = append(training.Weights, []float64{1 / 1.8, 5}[label])
	}
	for _, scores := range fit(t, m, training, labels).Scores(Planted(m.Reads, make([]int, 200), 0)) {
		named += floats.MaxIdx(scores)
	}
	if named < 20 {
		t.Errorf("the small class was named for %d of 200 documents of noise; heed Documents.Weights", named)
	}
}
