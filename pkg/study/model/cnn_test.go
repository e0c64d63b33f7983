package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func readCNN(t *testing.T, options, vectors string) (*Model, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "words.vec"), []byte(vectors), 0o666); err != nil {
		t.Fatal(err)
	}
	root, err := spec.Parse("spec", strings.NewReader("model: {kind: cnn, "+options+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return Catalog{Kinds(), &input.Resolver{Base: dir}}.Read(root.At("model"))
}

func TestStartingVectorsMatchFoldedWords(t *testing.T) {
	model, err := readCNN(t, "vectors: words.vec", "3 2\nÉté 1 2\nhiver 3 4\nNoël 5 6\n")
	if err != nil {
		t.Fatal(err)
	}
	got, err := model.Learner.(*cnnLearner).readVectors([]string{"noël", "mai", "ete"})
	if diff := cmp.Diff([][]float32{{5, 6}, nil, {1, 2}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestStartingVectorsReachTheNetwork(t *testing.T) {
	documents, labels := planted(40, 2, "training")
	scores := func(vectors string) ([][]float64, error) {
		model, err := readCNN(t, "vectors: words.vec, epochs: 1", vectors)
		if err != nil {
			t.Fatal(err)
		}
		classifier, err := model.Fit(t.Context(), documents, labels, 2, seed.Stream(1))
		if err != nil {
			return nil, err
		}
		return classifier.Scores(documents), nil
	}
	one, err := scores("2 2\na 1 0\nb 0 1\n")
	if other, _ := scores("2 2\na 0 1\nb 1 0\n"); err != nil || cmp.Equal(one, other) {
		t.Errorf("other vectors gave the same scores, or an error: %v", err)
	}
	if _, err := scores("1 2\nzebra 1 0\n"); err == nil || !strings.Contains(err.Error(), "words.vec") {
		t.Errorf("vectors of no known word gave %v", err)
	}
}

func TestBadCNNOptionsAreNamed(t *testing.T) {
	for options, want := range map[string]string{"filters: 0": "filters is 0", "filter: 3": "filters", "vectors: none.vec": "none.vec"} {
		if _, err := readCNN(t, options, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", options, err)
		}
	}
}
