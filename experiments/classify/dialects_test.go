package classify_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/learn/linear"
	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The files in testdata come from scikit-learn 1.9.1 with LIBLINEAR, run to convergence.
func readRows(t *testing.T, path string, conditions ...string) []studytest.Row {
	return studytest.Select(t, must(table.ReadCSV(strings.NewReader(string(must(os.ReadFile(path)))))), conditions...)
}

func TestReleasedProtocolReproducesThePaper(t *testing.T) {
	testenv.Data(t)
	windows, paper := readRows(t, "testdata/holdout-f1.csv"), readRows(t, "../../configs/published/dialects.csv", "table=2")
	studytest.Folder(t, nil)
	tree := studytest.Run(t, "dialects", "--only", "corpus,released", "--set", "experiments.corpus.permutations=0", "--set", "experiments.released.show=[]",
		"--set", "experiments.released.features=[function-words, pronouns, pos, pos100-en, pos100-fr, words]")

	scores, differing := must(tree.Table("released/scores.csv")), 0
	for _, want := range windows {
		got := studytest.Select(t, scores, "metric=f1", "corpus="+want["corpus"].Text, "features="+want["features"].Text,
			"classes="+want["classes"].Text, "sample="+want["windows"].Text)[0]["value"].Float()
		if math.Abs(got-want["f1"].Float()) > 2e-6 {
			differing++
		}
		expectNear(t, "a window's F1", got, want["f1"].Float(), 0.014) // one test document in 80
	}
	if differing > 2 {
		t.Errorf("%d windows differ from scikit-learn's", differing)
	}

	for _, row := range studytest.Rows(t, tree, "published.csv", "table=1") {
		if row["column"].Text != "sentences" {
			expectNear(t, "Table 1's "+row["column"].Text, row["measured"].Float(), row["published"].Float(), 0.02)
		}
	}

	total := 0.0
	for _, want := range slices.DeleteFunc(paper, func(row studytest.Row) bool { return row["row"].Text == "cnn" }) {
		cell := []string{"table=2", "corpus=" + want["corpus"].Text, "row=" + want["row"].Text, "column=" + want["column"].Text}
		got, target, tolerance := studytest.Rows(t, tree, "published.csv", cell...)[0]["measured"].Float(), want["published"].Float(), 0.08
		total += math.Abs(got - target)
		if authors := want["authors_repository"].Float(); math.Abs(got-authors) < math.Abs(got-target) {
			target = authors
		}
		if want["row"].Text == "function-words" || want["row"].Text == "pronouns" {
			tolerance = 0.05
		}
		expectNear(t, strings.Join(cell, " "), got, target, tolerance)
	}
	expectNear(t, "the mean distance from Table 2", total/72, 0, 0.03)
}

func TestWeightsAndCoefficientsEqualLiblinears(t *testing.T) {
	testenv.Data(t)
	expected := readRows(t, "testdata/coefficients.csv")
	studytest.Folder(t, nil)
	s := must(study.Open(t.Context(), experiments.Program(configs.Files), study.Request{Spec: "dialects"}))
	layout := must(must(s.Experiment(s.Top.Experiments).Family(s.Corpora[0], nil).Design(t.Context(), design.Class)).Arrange(design.Protocol{Split: design.Given, Sampling: design.Windows}, 1))
	first := must(layout.Splits([]string{"England", "Scotland"}))[0]
	rows := slices.Concat(first.Train, first.Test)
	extractor := must(s.Features.Bind(s.Features.Sets[0], s.Corpora[0], feature.Reading{Unaccented: true, AsWritten: true}))
	counts, columns, err := extractor.Counter(layout.Documents).Pick(t.Context(), rows)
	if err != nil || len(columns) != len(expected)-1 {
		t.Fatalf("%d features, want %d: %v", len(columns), len(expected)-1, err)
	}
	x := counts.Take(rows, columns)
	totals, weights := x.Totals(matrix.Range(len(rows))), weighting.Named("log-entropy")(x)
	labels := append(make([]int, 197), slices.Repeat([]int{1}, 197)...)
	x = weights.Apply(x).Take(matrix.Range(len(labels)), matrix.Range(x.Columns))
	model := must(linear.Fit(t.Context(), x, labels, 2, linear.Parameters{Loss: linear.Logistic, C: 1}))
	for _, want := range expected[:len(columns)] {
		name := want["feature"].Text
		i := slices.Index(columns, slices.Index(counts.Names, name))
		expectNear(t, name+"'s count", totals[i], want["count"].Float(), 0)
		expectNear(t, name+"'s weight", weights.Global[i], want["global_weight"].Float(), 1e-6)
		expectNear(t, name+"'s coefficient", model.Weights[1][i], want["coefficient"].Float(), 1e-3)
	}
	expectNear(t, "the intercept", model.Intercepts[1], expected[len(columns)]["coefficient"].Float(), 1e-3)
}

// The reference figures come from scikit-learn, over two seeds of its own.
func TestContiguousTenthsLowerTheScores(t *testing.T) {
	testenv.Data(t)
	studytest.Folder(t, nil)
	tree := studytest.Run(t, "dialects-audit", "--only", "contiguous", "--set", "experiments.contiguous.features=[function-words]")
	for corpus, want := range map[string]float64{"en": 0.70, "fr": 0.57, "mt_fr": 0.63} {
		expectNear(t, corpus, studytest.Rows(t, tree, "contiguous/summary.csv", "corpus="+corpus, "metric=f1")[0]["mean"].Float(), want, 0.04)
	}
}

func BenchmarkWordListCells(b *testing.B) {
	testenv.Data(b)
	for b.Loop() {
		studytest.Folder(b, nil)
		studytest.Run(b, "dialects", "--only", "released", "--set", "experiments.released.features=[function-words, pronouns]")
	}
}

func BenchmarkEnglishRegressionCells(b *testing.B) {
	testenv.Data(b)
	for b.Loop() {
		studytest.Folder(b, nil)
		studytest.Run(b, "dialects", "--only", "released", "--set", "experiments.released.corpora=[en]",
			"--set", "experiments.released.features=[function-words, pronouns, pos, pos100-en, pos100-fr, words]")
	}
}
