package keyness

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// oneFeature returns units of one size, with these counts of feature 0.
func oneFeature(size float64, counts ...float64) (units []Unit) {
	for _, count := range counts {
		units = append(units, observe(count, size, 0).Unit)
	}
	return units
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestMeasures(t *testing.T) {
	keys := compare([]Unit{{[]int32{0, 1}, []float32{30, 70}, 1000}}, []Unit{{[]int32{0, 1}, []float32{10, 90}, 2000}}, 3, 300)
	// From SciPy: chi2_contingency with lambda_="log-likelihood", and jensenshannon squared.
	near(t, "G²", keys[0].G2, 29.462729, 1e-6)
	near(t, "the divergence", keys[0].Divergence+keys[1].Divergence+keys[2].Divergence, 0.04678485, 1e-6)
	// By the definition: the prior adds 4 to the feature and 296 to the rest.
	near(t, "the log-odds", keys[0].LogOdds, math.Log(34.0/1266)-math.Log(14.0/2286), 1e-9)
	if !math.IsNaN(keys[0].P) {
		t.Errorf("one unit a side gave a p-value of %v", keys[0].P)
	}
}

func TestFrequentFeaturesGetWelchsTest(t *testing.T) {
	key := compare(oneFeature(1e6, 9100, 9500, 10100, 8500, 9300), oneFeature(1e6, 10300, 10900, 9700, 11500), 1, 1)[0]
	near(t, "p", key.P, 0.03497, 0.05) // SciPy's ttest_ind with equal_var=False
	if key.Score >= 0 {
		t.Errorf("the second side has more, and the score is %v", key.Score)
	}
}

func TestScatteredTokensGetTheBinomialTest(t *testing.T) {
	first, second := make([]float64, 5000), make([]float64, 5000)
	copy(first, slices.Repeat([]float64{1}, 8))
	copy(second, []float64{1, 1})
	near(t, "p", compare(oneFeature(100, first...), oneFeature(100, second...), 1, 1)[0].P, 2*56.0/1024, 0.01)
}

func TestOneUnitsHabitIsNoFinding(t *testing.T) {
	none := make([]float64, 40)
	burst := compare(oneFeature(1000, append([]float64{200}, none[1:]...)...), oneFeature(1000, none...), 1, 1)[0]
	spread := compare(oneFeature(1000, slices.Repeat([]float64{5}, 40)...), oneFeature(1000, none...), 1, 1)[0]
	near(t, "G² of the burst", burst.G2, spread.G2, 1e-9)
	if burst.P < 0.5 || spread.P > 1e-15 {
		t.Errorf("p is %v for 200 tokens in one unit, and %v for 5 in each", burst.P, spread.P)
	}
}

// Both sides are synthetic and alike: each unit has a size and a taste for each feature of its own.
func TestNullCorporaGiveNoFindings(t *testing.T) {
	const features = 2000
	random, tally := seed.Stream(1), NewTally(features)
	draw := func(n int) (units []Unit) {
		for range n {
			size := 2000 * math.Exp(random.NormFloat64())
			for f := range features {
				shape := []float64{0.2, 1, 10}[f%3]
				taste := distuv.Gamma{Alpha: shape, Beta: shape, Src: random}.Rand()
				for range int(distuv.Poisson{Lambda: size * taste * 0.1 / float64(f+1), Src: random}.Rand()) {
					tally.Add(int32(f))
				}
			}
			units = append(units, tally.Close(size))
		}
		return units
	}
	for _, sizes := range [][2]int{{2, 2}, {3, 3}, {4, 40}, {12, 12}, {40, 200}} {
		var p []float64
		naive := 0
		for _, key := range compare(draw(sizes[0]), draw(sizes[1]), features, 1) {
			if p = append(p, key.P); key.G2 > 15.13 { // the usual threshold, p < 0.0001
				naive++
			}
		}
		found := slices.DeleteFunc(stats.BenjaminiHochberg(p), func(q float64) bool { return !(q <= 0.05) })
		if len(found) > 0 || naive < 10 {
			t.Errorf("%v units: %d findings, and %d by G² alone", sizes, len(found), naive)
		}
	}
}

func compare(first, second []Unit, features int, prior float64) []Key {
	return Compare(NewSide(first, features), NewSide(second, features), prior)
}

// The expected values are those of summing each rest anew.
func TestAPoolGivesTheRestOfEachClass(t *testing.T) {
	const features = 5
	random := seed.Stream(1)
	for _, largest := range []float64{10, 3000, 1e6} { // no unit is large, some are, and one class has most of all
		classes := make([][]Unit, 40)
		for class := range classes {
			for range 1 + random.IntN(9) {
				unit := Unit{Size: float64(50 + random.IntN(100))}
				if class%13 == 12 {
					unit.Size += float64(random.IntN(int(largest))) / float64(class)
				}
				for _, feature := range random.Perm(features)[:3] {
					unit.Features = append(unit.Features, int32(feature))
					unit.Counts = append(unit.Counts, float32(1+random.IntN(int(unit.Size)/10)))
				}
				classes[class] = append(classes[class], unit)
			}
		}
		pool := NewPool(classes, features)
		for class, own := range classes {
			want := NewSide(slices.Concat(slices.Concat(classes[:class]...), slices.Concat(classes[class+1:]...)), features)
			first, rest := pool.Sides(class)
			if first.units != len(own) || rest.units != want.units || !slices.Equal(rest.having, want.having) || !slices.Equal(rest.counts, want.counts) {
				t.Fatalf("class %d has the rest %v, not %v", class, rest, want)
			}
			near(t, "freedom", rest.freedom, want.freedom, 1e-9)
			for f := range features {
				near(t, "variance", rest.variances[f]/want.variances[f], 1, 1e-9)
			}
		}
	}
}
