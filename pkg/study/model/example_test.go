package model_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// nearest is a model of our own: a class scores by its nearest training document.
type nearest struct {
	// Norm is 1 for Manhattan distance, and 2 for Euclidean.
	Norm float64 `yaml:"norm"`
}

func (n *nearest) Fit(_ context.Context, training model.Documents, y model.Targets, _ *rand.Rand) (model.Predictor, error) {
	return neighbours{n.Norm, training.Features, y.Labels, y.Classes}, nil
}

type neighbours struct {
	norm    float64
	known   *matrix.Matrix
	labels  []int
	classes int
}

func (n neighbours) Scores(documents model.Documents) (scores [][]float64) {
	for i := range documents.Features.Rows {
		scores = append(scores, make([]float64, n.classes))
		for j, label := range n.labels {
			distance := floats.Distance(documents.Features.Dense(i), n.known.Dense(j), n.norm)
			scores[i][label] = max(scores[i][label], 1/(1+distance))
		}
	}
	return scores
}

// A Kind gives a model its name in specs. In a program's Models it can also be tuned and
// self-trained, with no more code.
func ExampleKind() {
	kind := model.Kind{Name: "nearest", Reads: model.ZScores, Decode: func(d *model.Declaration) (model.Learner, error) {
		learner := &nearest{Norm: 2}
		return learner, d.Decode(learner)
	}}
	root, _ := spec.Parse("spec.yaml", strings.NewReader("model: {kind: nearest, norm: 1}"))
	m, err := model.Catalog{Kinds: append(model.Kinds(), kind)}.Read(root.At("model"))
	if err != nil {
		panic(err)
	}
	training := model.Documents{Features: matrix.FromDense([][]float64{{1, 0}, {0, 2}})}
	classifier, _ := m.Fit(context.Background(), training, model.Targets{Labels: []int{0, 1}, Classes: 2}, nil)
	fmt.Println(classifier.Scores(model.Documents{Features: matrix.FromDense([][]float64{{0, 2}})}))
	// Output: [[0.25 1]]
}
