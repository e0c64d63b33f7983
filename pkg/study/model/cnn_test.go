package model_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/modeltest"
)

func TestStartingVectorsReachTheNetworkByFoldedWords(t *testing.T) {
	labels := slices.Repeat([]int{0, 1}, 20)
	documents := modeltest.Planted(model.Sequences, labels, 0.25)
	documents.Symbols[0], documents.Symbols[1] = "noël", "ete"
	scores := func(vectors string) ([][]float64, error) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "words.vec"), []byte(vectors), 0o666); err != nil {
			t.Fatal(err)
		}
		m, err := read(dir, "{kind: cnn, vectors: words.vec, epochs: 1}")
		if err != nil {
			t.Fatal(err)
		}
		classifier, err := m.Fit(t.Context(), documents, model.Targets{Labels: labels, Classes: 2}, seed.Stream(1))
		if err != nil {
			return nil, err
		}
		return classifier.Scores(documents), nil
	}
	one, err := scores("2 2\nnoël 1 0\nete 0 1\n")
	if other, _ := scores("2 2\nnoël 0 1\nete 1 0\n"); err != nil || cmp.Equal(one, other) {
		t.Errorf("other vectors gave the same scores, or an error: %v", err)
	}
	if unfolded, err := scores("3 2\nÉté 0 1\nhiver 3 4\nNoël 1 0\n"); err != nil || !cmp.Equal(one, unfolded) {
		t.Errorf("capitals and accents changed the scores, or gave an error: %v", err)
	}
	if _, err := scores("1 2\nzebra 1 0\n"); err == nil || !strings.Contains(err.Error(), "words.vec") {
		t.Errorf("vectors of no known word gave %v", err)
	}
}
