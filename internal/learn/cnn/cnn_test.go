package cnn

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const testVocabulary = 60

// noise returns two classes of documents that differ in nothing but their lengths.
func noise(purpose string, count int, lengths ...int) (documents [][]int32, labels []int) {
	random := seed.Stream(1, purpose)
	for i := range count {
		document := make([]int32, lengths[i%len(lengths)])
		for j := range document {
			document[j] = 10 + random.Int32N(testVocabulary-20)
		}
		documents, labels = append(documents, document), append(labels, i%2)
	}
	return documents, labels
}

// ordered returns classes with the same words, which one has as "1 2" and the other as "2 1".
func ordered(purpose string, count int) ([][]int32, []int) {
	documents, labels := noise(purpose, count, 40)
	for i, document := range documents {
		copy(document[i%38:], []int32{int32(1 + labels[i]), int32(2 - labels[i])})
	}
	return documents, labels
}

func train(t testing.TB, documents [][]int32, labels []int, settings Settings) *Model {
	m, err := Train(t.Context(), documents, labels, slices.Max(labels)+1, int(slices.Max(slices.Concat(documents...)))+10, settings, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func accuracy(m *Model, documents [][]int32, labels []int) float64 {
	right := 0
	for i, scores := range m.LogProbabilities(documents) {
		if floats.MaxIdx(scores) == labels[i] {
			right++
		}
	}
	return float64(right) / float64(len(labels))
}

func TestLearnsWordOrder(t *testing.T) {
	documents, labels := ordered("training", 400)
	m := train(t, documents, labels, Standard())
	if documents, labels = ordered("test", 200); accuracy(m, documents, labels) < 0.97 {
		t.Errorf("accuracy %.2f", accuracy(m, documents, labels))
	}
}

func TestLengthCarriesNoSignal(t *testing.T) {
	documents, labels := noise("training", 200, 30, 300)
	test, testLabels := noise("test", 400, 30, 300)
	settings := Standard()
	if got := accuracy(train(t, documents, labels, settings), test, testLabels); got > 0.6 {
		t.Errorf("passages told long from short documents: accuracy %.2f", got)
	}
	settings.Pool = 0
	if got := accuracy(train(t, documents, labels, settings), test, testLabels); got < 0.8 {
		t.Errorf("one maximum a document should show the length: accuracy %.2f", got)
	}
}

func TestKeepsTheBestEpoch(t *testing.T) {
	documents, labels := noise("training", 200, 20)
	settings := Standard()
	settings.Dropout = 0
	long := train(t, documents, labels, settings)
	settings.Epochs = long.Epoch
	if short := train(t, documents, labels, settings); long.Epoch > 10 || !slices.Equal(short.net.layers, long.net.layers) {
		t.Errorf("on noise, the model of epoch %d is not that of an early stop", long.Epoch)
	}
	settings.Epochs, settings.Validation = 7, 0
	if all := train(t, documents, labels, settings); all.Epoch != 7 {
		t.Errorf("with nothing held out, kept epoch %d of 7", all.Epoch)
	}
}

func TestAnyDocumentGetsProbabilities(t *testing.T) {
	documents, labels := ordered("training", 40)
	m := train(t, documents, labels, Standard())
	rapid.Check(t, func(t *rapid.T) {
		document := rapid.SliceOfN(rapid.Int32Range(-3, 2*testVocabulary), 0, 200).Draw(t, "document")
		got := m.LogProbabilities([][]int32{document})[0]
		for i, id := range document {
			if id < 0 || id >= testVocabulary-10 {
				document[i] = -1
			}
		}
		if !(math.Abs(floats.LogSumExp(got)) < 1e-9) || !slices.Equal(got, m.LogProbabilities([][]int32{document})[0]) {
			t.Fatalf("got %v, and %v with all unknown words as -1", got, m.LogProbabilities([][]int32{document})[0])
		}
	})
}

func TestStartingVectorsAreScaledTogether(t *testing.T) {
	net := newNetwork(4, 2, 1, 2)
	net.startFrom([][]float32{{70, 10}, {9, 9}, nil, {-10, 70}}, []int32{3, unknown, 2, 1})
	want := []float32{0, 0, -0.01, 0.07, 0, 0, 0.07, 0.01}
	if !slices.EqualFunc(net.embeddings, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("got %v", net.embeddings)
	}
}

func TestRefusesAndStops(t *testing.T) {
	documents, labels := ordered("training", 10)
	if _, err := Train(t.Context(), documents, labels, 1, testVocabulary, Standard(), seed.Stream(1)); err == nil {
		t.Error("accepted a label beyond the classes")
	}
	if _, err := Train(t.Context(), [][]int32{{1}, {2}}, []int{0, 1}, 2, testVocabulary, Standard(), seed.Stream(1)); err == nil {
		t.Error("trained without any known word")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, documents, labels, 2, testVocabulary, Standard(), seed.Stream(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled fit gave %v", err)
	}
}
