package rating

import (
	"math"
	"testing"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func checkAlphas(t *testing.T, units [][]float64, tolerance float64, want [3]float64) {
	t.Helper()
	for i, level := range []Level{Nominal, Ordinal, Interval} {
		if got := Alpha(units, level); !(math.Abs(got-want[i]) <= tolerance) {
			t.Errorf("%s alpha is %v, want %v", level, got, want[i])
		}
	}
}

// The example with missing data of Krippendorff's "Computing Krippendorff's Alpha-Reliability" (2011).
func TestAlphaOfKrippendorffsExample(t *testing.T) {
	units := [][]float64{
		{1, 1, 1}, {2, 2, 3, 2}, {3, 3, 3, 3}, {3, 3, 3, 3}, {2, 2, 2, 2}, {1, 2, 3, 4},
		{4, 4, 4, 4}, {1, 1, 2, 1}, {2, 2, 2, 2}, {5, 5, 5}, {1, 1}, {3},
	}
	checkAlphas(t, units, 0.0005, [3]float64{0.743, 0.815, 0.849})
}

// The figures come from the Python package krippendorff 0.9.0.
func TestAlphaOfRealRatings(t *testing.T) {
	for name, want := range map[string][3]float64{
		"fa-en.ad.annot.raw.csv": {0.0352732780, 0.4392852335, 0.4273006315},
		"fa-en.fl.annot.raw.csv": {0.0263473182, 0.3533475370, 0.3518549215},
	} {
		matrix, err := delimited.Open(testenv.Data(t, "human-ratings", name), "")
		if err != nil {
			t.Fatal(err)
		}
		units, raters, err := ReadMatrix(matrix, []string{"annotator"})
		if matrix.Close(); err != nil || raters != 10 {
			t.Fatalf("%d raters: %v", raters, err)
		}
		checkAlphas(t, units, 1e-9, want)
	}
}

func TestAlphaNeedsPairsAndVariation(t *testing.T) {
	for _, units := range [][][]float64{nil, {{1}, {2}}, {{0.1, 0.1}, {0.1, 0.1, 0.1}}} {
		if got := AlphaEstimate(units, Interval); !math.IsNaN(got.Value) || !math.IsNaN(got.Low) {
			t.Errorf("%v gave %v", units, got)
		}
	}
}

func TestGuessingRatersDoNotAgree(t *testing.T) {
	random, units := seed.Stream(1), make([][]float64, 400)
	for i := range units {
		units[i] = []float64{float64(random.IntN(4)), float64(random.IntN(4)), float64(random.IntN(4))}
	}
	if got := AlphaEstimate(units, Ordinal); got.Low > 0 || got.High < 0 || got.High-got.Low > 0.2 {
		t.Errorf("got %v, want a narrow interval around 0", got)
	}
}
