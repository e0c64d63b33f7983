package stats

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestAgainstWorkedExamples(t *testing.T) {
	// The F1 of the two classes is 16/19 and 8/11.
	tally := Tally{{10, 9, 8, 0}, {5, 6, 4, 0}}
	got := []float64{tally.MacroF1(), tally.WeightedF1(), tally.Accuracy(),
		tally.Expected().Accuracy(), PValue(3, []float64{1, 2, 3, 4})}
	want := []float64{(16./19 + 8./11) / 2, (10*16./19 + 5*8./11) / 15, 0.8, (10*9 + 5*6) / 225., 0.6}
	got = append(got, Holm([]float64{0.01, 0.04, 0.03, 0.005})...)
	want = append(want, 0.03, 0.06, 0.06, 0.02)
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
}

func TestCalibrationGivesTheHeldOutAccuracy(t *testing.T) {
	for _, c := range []struct {
		labels []int
		units  int
		want   float64
	}{{[]int{0, 0, 0, 1}, 1e9, 0.75}, {[]int{0, 0, 0, 0}, 8, 0.9}, {[]int{1, 1, 1, 0}, 1e9, 0.5}} {
		scores := [][]float64{{7, 0}, {7, 0}, {7, 0}, {7, 0}}
		if got := Softmax(scores[0], Calibrate(scores, c.labels, c.units))[0]; !cmp.Equal(got, c.want, cmpopts.EquateApprox(0, 1e-4)) {
			t.Errorf("%+v gave %v", c, got)
		}
	}
}

// Of four documents, one has both classes. Naming both for all is no better than guessing.
func TestSeveralClassesAreGuessedByTheDocument(t *testing.T) {
	tally := make(Tally, 2)
	for _, truth := range [][]int{{0}, {0}, {1}, {0, 1}} {
		tally.AddMultiLabel(truth, []int{0, 1}, 1)
	}
	got := []float64{tally.MacroF1(), tally.Expected().MacroF1(), tally.Accuracy()}
	if diff := cmp.Diff([]float64{(6./7 + 4./6) / 2, (6./7 + 4./6) / 2, 10. / 13}, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
}

func TestFirstEqualsSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, limit := rapid.SliceOfDistinct(rapid.Int16(), rapid.ID).Draw(t, "items"), rapid.IntRange(0, 6).Draw(t, "limit")
		got := First(slices.Values(items), limit, func(a, b int16) int { return int(a) - int(b) })
		if want := slices.Sorted(slices.Values(items))[:min(limit, len(items))]; !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSortByUpperIsAStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.SliceOf(rapid.Uint64()).Draw(t, "entries")
		want := slices.Clone(entries)
		slices.SortStableFunc(want, func(a, b uint64) int { return int(a>>32) - int(b>>32) })
		if got := SortByUpper(entries); !slices.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

func TestHolmPassesOverATestThatCouldNotBeMade(t *testing.T) {
	got, want := Holm([]float64{0.04, math.NaN(), 0.01}), []float64{0.04, math.NaN(), 0.02}
	if diff := cmp.Diff(want, got, cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}
