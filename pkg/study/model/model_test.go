package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/modeltest"
)

func read(dir, entry string) (*model.Model, error) {
	root, err := spec.Parse("spec", strings.NewReader("model: "+entry))
	if err != nil {
		return nil, err
	}
	return model.Catalog{Kinds: model.Kinds(), Inputs: &input.Resolver{Base: dir}}.Read(root.At("model"))
}

func TestEveryModelKeepsTheContract(t *testing.T) {
	for _, kind := range model.Kinds() {
		if kind.Name == "given" { // it learns nothing
			continue
		}
		t.Run(kind.Name, func(t *testing.T) { modeltest.Check(t, kind) })
	}
}

func TestTuneDecodesEachCombination(t *testing.T) {
	m, err := read("", "{kind: cnn, epochs: 2, tune: {filters: [5, 20], min_count: [1, 2, 3]}}")
	if err != nil || len(m.Candidates) != 6 {
		t.Fatal(m, err)
	}
	last := m.Candidates[5]
	for _, want := range []string{"Filters:20", "MinCount:3", "Epochs:2 "} {
		if got := fmt.Sprintf("%+v", last.Learner); !strings.Contains(got, want) {
			t.Errorf("%v gave %s, without %s", last.Options, got, want)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for entry, want := range map[string]string{
		"{kind: cnn, filters: 0}":                 "filters is 0",
		"{kind: cnn, filter: 3}":                  "filters",
		"{kind: cnn, vectors: none.vec}":          "none.vec",
		"{kind: naive-bayes, alpha: 0}":           "alpha must be",
		"{kind: svm, tune: {c: [1,\n  0]}}":       "spec:2: c must be",
		"{kind: svm, tune: {alpha: [1, 2]}}":      "alpha",
		"{kind: svm, tune: {c: []}}":              "values to try",
		"{kind: svm, tune: [c]}":                  "name: value",
		"{kind: svm, tune: {kind: [svm, delta]}}": "cannot be tuned",
	} {
		if _, err := read(t.TempDir(), entry); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", entry, err)
		}
	}
}
