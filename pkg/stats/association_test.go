package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func class(index int) []Term { return []Term{{index, 1}} }

// books gives each unit 1,000 documents, of which a share is predicted as class 1.
func books(truth []int, shares []float64) (observations []Observation) {
	for unit, share := range shares {
		for range 1000 {
			observations = append(observations, Observation{Unit: unit, Truth: class(truth[unit]), Predicted: []Term{{0, 1 - share}, {1, share}}})
		}
	}
	return observations
}

// SciPy's ttest_ind gives these shares a difference of 0.4 with a standard error of √(1/120), on 6 degrees of freedom.
// With all units about their common mean it is √(2.1/80), which counts as a seventh.
func TestAssociationIsTheUnitsTTest(t *testing.T) {
	got := Association(books([]int{0, 0, 0, 0, 1, 1, 1, 1}, []float64{.1, .2, .3, .4, .5, .6, .7, .8}), Holdout)
	noise, want := got.Noise(), (6.0/120+2.1/80)/7
	if math.Abs(got.Value-0.4) > 1e-9 || math.Abs(noise.Freedom-6) > 1e-9 || math.Abs(noise.Variance-want) > 1e-9 {
		t.Errorf("got %v with %+v, want 0.4 with the variance %v", got.Value, noise, want)
	}
}

func TestAssociationOfFewUnits(t *testing.T) {
	for _, c := range []struct {
		truth     []int
		shares    []float64
		low, high float64
	}{
		{[]int{0, 0, 1, 1}, []float64{0, 0, 1, 1}, 0.05, 0.1}, // a third of all labellings would do as well
		{[]int{0, 0, 0, 1, 1, 1}, []float64{0, 0, 0, 1, 1, 1}, 0.001, 0.01},
		{[]int{0, 0, 0, 1, 1, 1}, []float64{1, 1, 1, 0, 0, 0}, 0.99, 1},
		{[]int{0, 0, 0, 1, 1, 1}, []float64{1, 1, 1, 1, 1, 1}, 0.5, 0.5},
	} {
		if p := Association(books(c.truth, c.shares), LeaveUnitOut).PAbove(); !(c.low <= p && p <= c.high) {
			t.Errorf("%v has p = %v, want %v to %v", c.shares, p, c.low, c.high)
		}
	}
	for _, truth := range [][]int{{0, 1}, {0, 0}} {
		if p := Association(books(truth, []float64{0, 1}), LeaveUnitOut).PAbove(); !math.IsNaN(p) {
			t.Errorf("two units of the classes %v have p = %v", truth, p)
		}
	}
}

// The predictions follow the stratum and the unit, and the truth goes with the stratum in four units of five.
func TestAssociationHoldsItsLevelWithinStrata(t *testing.T) {
	const runs = 1000
	random := rand.New(rand.NewPCG(1, 2))
	found := func(effect float64, stratified bool) (share float64) {
		for range runs {
			var observations []Observation
			for unit := range 20 {
				stratum, truth := unit%2, unit%2
				if unit < 4 {
					truth = 1 - truth
				}
				leaning := 0.3*float64(stratum) + 0.3*random.Float64() + effect*float64(truth)
				for range 1 + random.IntN(20) {
					o := Observation{Unit: unit, Truth: class(truth), Predicted: class(int(leaning + random.Float64()))}
					if stratified {
						o.Stratum = stratum
					}
					observations = append(observations, o)
				}
			}
			if Association(observations, Holdout).PAbove() <= 0.05 {
				share += 1.0 / runs
			}
		}
		return share
	}
	if null, confounded, effect := found(0, true), found(0, false), found(0.4, true); null > 0.065 || confounded < 0.3 || effect < 0.7 {
		t.Errorf("found in %.3f without an effect, in %.3f without the strata, and in %.3f with an effect", null, confounded, effect)
	}
}
