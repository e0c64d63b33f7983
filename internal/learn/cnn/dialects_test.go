package cnn

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// englandAndIreland reads one file of each class from the dialect corpus. The ids grow with its new words.
func englandAndIreland(t testing.TB, ids map[string]int32, suffix string) (documents [][]int32, labels []int) {
	for label, class := range []string{"England", "Ireland"} {
		data, err := os.ReadFile(testenv.Data(t, "dialects", "corpus", "train_test_split", "en", class+suffix))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var document []int32
			for _, word := range (token.Tokenizer{Unaccented: true}).Words(line) {
				if _, ok := ids[word]; !ok {
					ids[word] = int32(len(ids))
				}
				document = append(document, ids[word])
			}
			documents, labels = append(documents, slices.Clip(document)), append(labels, label)
		}
	}
	return documents, labels
}

func TestTellsEnglandFromIreland(t *testing.T) {
	ids := map[string]int32{}
	documents, labels := englandAndIreland(t, ids, ".chnk.0.train")
	m := train(t, documents, labels, Standard())
	documents, labels = englandAndIreland(t, ids, ".chnk.test")
	if got := accuracy(m, documents, labels); got < 0.90 {
		t.Errorf("accuracy %.2f, want 0.90", got)
	}
}

// BenchmarkEpoch reports the time of one epoch over 394 documents, with a tenth of a fit's set-up.
func BenchmarkEpoch(b *testing.B) {
	documents, labels := englandAndIreland(b, map[string]int32{}, ".chnk.0.train")
	for name, pool := range map[string]int{"passages": Standard().Pool, "whole": 0} {
		b.Run(name, func(b *testing.B) {
			settings := Standard()
			settings.Epochs, settings.Validation, settings.Pool = 10, 0, pool
			for b.Loop() {
				train(b, documents, labels, settings)
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*settings.Epochs), "s/epoch")
		})
	}
}
