package stats

import (
	"math"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat"
)

func named(prefix string, values []float64) Influence {
	byName := map[string]float64{}
	for i, value := range values {
		byName[prefix+strconv.Itoa(i)] = value
	}
	return OfMean(byName)
}

// For means, shared units must give the paired t-test and separate ones Welch's. The figures
// are those of SciPy's ttest_rel and ttest_ind.
func TestMeansAgreeWithSciPy(t *testing.T) {
	a := []float64{.81, .79, .84, .80, .78}
	for _, c := range []struct {
		prefix  string
		b, want []float64
	}{
		{"a", []float64{.77, .78, .79, .74, .76}, []float64{-0.0617476927, -0.0102523073, 0.0178113255}},
		{"b", []float64{.70, .76, .79}, []float64{-0.1521971144, 0.0441971144, 0.1664518741}},
	} {
		low, high, p := Test(stat.Mean(c.b, nil)-stat.Mean(a, nil), Between(named("a", a), named(c.prefix, c.b))...)
		if difference := cmp.Diff(c.want, []float64{low, high, p}, cmpopts.EquateApprox(0, 1e-8)); difference != "" {
			t.Error(difference)
		}
	}
}

func TestWithoutNoise(t *testing.T) {
	if _, _, p := Test(0, Noise{0, 4}); p != 1 {
		t.Errorf("no difference has p = %v", p)
	}
	if _, _, p := Test(0.1, Noise{0, 4}); p != 0 {
		t.Errorf("a constant difference has p = %v", p)
	}
	if _, _, p := Test(0.1, Noise{math.NaN(), 4}); !math.IsNaN(p) {
		t.Errorf("an unknown variance gives p = %v", p)
	}
}
