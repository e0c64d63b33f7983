package stats

import (
	"math"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func meanOf(prefix string, values ...float64) Estimate {
	byName := map[string]float64{}
	for i, value := range values {
		byName[prefix+strconv.Itoa(i)] = value
	}
	return Mean(byName)
}

// For means, shared units must give the paired t-test and separate ones Welch's. The figures
// are those of SciPy's ttest_rel and ttest_ind.
func TestMeansAgreeWithSciPy(t *testing.T) {
	a := meanOf("a", .81, .79, .84, .80, .78)
	for _, c := range []struct {
		b    Estimate
		want []float64
	}{
		{meanOf("a", .77, .78, .79, .74, .76), []float64{-0.0617476927, -0.0102523073, 0.0178113255}},
		{meanOf("b", .70, .76, .79), []float64{-0.1521971144, 0.0441971144, 0.1664518741}},
	} {
		got := c.b.Minus(a)
		if difference := cmp.Diff(c.want, []float64{got.Low, got.High, got.P()}, cmpopts.EquateApprox(0, 1e-8)); difference != "" {
			t.Error(difference)
		}
	}
}

func TestWithoutNoise(t *testing.T) {
	if p := Known(0, Noise{0, 4}).P(); p != 1 {
		t.Errorf("no difference has p = %v", p)
	}
	if p := Known(0.1, Noise{0, 4}).P(); p <= 0 || p > 1e-100 {
		t.Errorf("a constant difference has p = %v", p)
	}
	if p := Known(0.1, Noise{math.NaN(), 4}).P(); !math.IsNaN(p) {
		t.Errorf("an unknown variance gives p = %v", p)
	}
	if one := meanOf("a", 0.5).Within(0, 1); !math.IsNaN(one.Low) || !math.IsNaN(one.High) {
		t.Errorf("one unit gives [%v, %v]", one.Low, one.High)
	}
}

func TestBoundedIntervalsHaveWidthAndAgreeWithP(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shares := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), 2, 40)
		a, b := meanOf("u", shares.Draw(t, "a")...).Within(0, 1), meanOf("u", shares.Draw(t, "b")...).Within(0, 1)
		if !(0 <= a.Low && a.Low <= a.Value && a.Value <= a.High && a.High <= 1 && a.High-a.Low > 0.01) {
			t.Fatalf("%v [%v, %v]", a.Value, a.Low, a.High)
		}
		for _, d := range []Estimate{a.Minus(b), a.Minus(Known(0.4))} {
			if d.Low == d.High || (d.P() < 0.05) != (d.Low > 0 || d.High < 0) {
				t.Fatalf("[%v, %v] has p = %v", d.Low, d.High, d.P())
			}
		}
	})
}

// SciPy's binomtest(380, 400).proportion_ci(method="wilson") gives the reference. The
// symmetric interval would be [0.929, 0.971].
func TestManyUnitsGiveWilsonsInterval(t *testing.T) {
	values := make([]float64, 400)
	for i := range 380 {
		values[i] = 1
	}
	got := meanOf("u", values...).Within(0, 1)
	if difference := cmp.Diff([]float64{0.9240, 0.9674}, []float64{got.Low, got.High}, cmpopts.EquateApprox(0, 1e-3)); difference != "" {
		t.Error(difference)
	}
}

func TestThePerfectScoreHasTheHighestLowerLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shares := rapid.SliceOfN(rapid.SampledFrom([]float64{0.5, 0.8, 0.9, 1}), 3, 30).Draw(t, "shares")
		low := func(towardsPerfect float64) float64 {
			moved := make([]float64, len(shares))
			for i, share := range shares {
				moved[i] = share + towardsPerfect*(1-share)
			}
			return meanOf("u", moved...).Trained(100).Within(0, 1).Low
		}
		for step := range 10 {
			if before, after := low(float64(step)/10), low(float64(step+1)/10); after < before-1e-12 {
				t.Fatalf("the lower limit falls from %v to %v", before, after)
			}
		}
	})
}

// The mean of two paired differences is the paired test of the units' means: SciPy's ttest_rel figures above.
func TestAverageStaysPaired(t *testing.T) {
	a := Average(meanOf("a", .91, .69, .84, .85, .78), meanOf("a", .71, .89, .84, .75, .78))
	if p := meanOf("a", .77, .78, .79, .74, .76).Minus(a).P(); math.Abs(p-0.0178113255) > 1e-8 {
		t.Errorf("p = %v", p)
	}
	known := Known(1, Noise{0.25, 9})
	if twice := Average(known, known); twice.Low != known.Low {
		t.Errorf("an estimate said twice has the lower limit %v, and once %v", twice.Low, known.Low)
	}
}
