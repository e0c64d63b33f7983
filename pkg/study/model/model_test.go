package model

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/learn/weighting"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// planted returns documents in which only class k uses symbol k.
func planted(count, classes int, purpose string) (Documents, []int) {
	random := seed.Stream(1, purpose)
	documents, rows, labels := Documents{Symbols: strings.Split("abcdefghijkl", "")}, make([][]float64, count), make([]int, count)
	for i := range rows {
		rows[i], labels[i] = make([]float64, len(documents.Symbols)), i%classes
		sequence := make([]int32, 60)
		for j := range sequence {
			if sequence[j] = int32(3 + random.IntN(9)); random.IntN(4) == 0 {
				sequence[j] = int32(labels[i])
			}
			rows[i][sequence[j]]++
		}
		documents.Sequences = append(documents.Sequences, sequence)
	}
	counts := matrix.FromDense(rows)
	documents.Features = weighting.Named(weighting.ZScore)(counts).Apply(counts)
	return documents, labels
}

func fit(ctx context.Context, t *testing.T, name string, classes int) Classifier {
	root, err := spec.Parse("spec", strings.NewReader("model: "+name))
	if err != nil {
		t.Fatal(err)
	}
	model, err := Catalog{Kinds(), nil}.Read(root.At("model"))
	if err != nil {
		t.Fatal(err)
	}
	training, labels := planted(240, classes, "training")
	classifier, err := model.Fit(ctx, training, labels, classes, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	return classifier
}

func TestEveryModelLearnsRepeatsAndExplains(t *testing.T) {
	for _, k := range Kinds() {
		for classes := 2; classes <= 3; classes++ {
			t.Run(fmt.Sprint(k.Name, classes), func(t *testing.T) {
				classifier := fit(t.Context(), t, k.Name, classes)
				test, labels := planted(30, classes, "test")
				scores := classifier.Scores(test)
				for i, label := range labels {
					if len(scores[i]) != classes || floats.MaxIdx(scores[i]) != label {
						t.Errorf("a document of class %d scored %v", label, scores[i])
					}
				}
				if diff := cmp.Diff(scores, fit(t.Context(), t, k.Name, classes).Scores(test)); diff != "" {
					t.Errorf("a second fit differs: %s", diff)
				}
				if explainer, ok := classifier.(Explainer); ok {
					for class, weights := range explainer.Weights() {
						if floats.MaxIdx(weights) != class {
							t.Errorf("class %d has the weights %v", class, weights)
						}
					}
				}
			})
		}
	}
}
