package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/stat/distuv"
	gonum "gonum.org/v1/gonum/stat/spatial"

	"gonum.org/v1/gonum/mat"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// simulated returns a survey of a grid of 6 by 6 places, with Poisson counts of 40 features in texts of 100 words.
func simulated(units func(place int) int, rate func(place orb.Point, feature int) float64) *Survey {
	random := rand.New(rand.NewPCG(1, 2))
	var places []orb.Point
	var counts [][]float64
	var at []int
	for i := range 36 {
		places = append(places, orb.Point{float64(i/6) + random.Float64()/10, float64(i%6) + random.Float64()/10})
		for range units(i) {
			row := make([]float64, 40)
			for feature := range row {
				row[feature] = distuv.Poisson{Lambda: rate(places[i], feature), Src: random}.Rand()
			}
			counts, at = append(counts, row), append(at, i)
		}
	}
	return NewSurvey(matrix.FromDense(counts), slices.Repeat([]float64{100}, len(at)), at, places, geo.NewCells(places, geo.Reach(places)))
}

// eastern has the first five features four times as often east of 2.5°.
func eastern(place orb.Point, feature int) float64 {
	if feature < 5 && place.Lon() > 2.5 {
		return 4
	}
	return 1
}

func TestMoranAgreesWithGonumAndFindsWhatWasPlanted(t *testing.T) {
	s := simulated(func(int) int { return 10 }, eastern)
	tests, err := s.Test(t.Context(), 199, func(r *rand.Rand) []int { return r.Perm(len(s.place)) }, rand.New(rand.NewPCG(3, 4)))
	if err != nil || tests.MantelP > 0.005 {
		t.Fatal(tests.MantelP, err)
	}
	weights := mat.NewDense(36, 36, nil)
	for i, near := range nearest(geo.Distances(s.Places), 6) {
		for _, j := range near {
			weights.Set(i, j, 1)
		}
	}
	for feature, rates := range s.Rates() {
		want, _, _ := gonum.GlobalMoransI(rates, nil, weights)
		if math.Abs(tests.Moran[feature]-want) > 1e-4 || (tests.P[feature] < 0.001) != (feature < 5) {
			t.Errorf("feature %d has I = %v with p = %v; gonum has %v", feature, tests.Moran[feature], tests.P[feature], want)
		}
	}
}

func TestDistancesDoNotDependOnHowMuchTextAPlaceHas(t *testing.T) {
	s := simulated(func(place int) int { return 4 + 96*(place%2) }, eastern)
	// Five features differ by 0.03 a word, and their overall rate is 0.025. The noise of two thin places would add 0.2 to the square.
	want, distances := math.Sqrt(5*0.03*0.03/0.025), s.Distances()
	for thick := range 2 {
		mean := 0.0
		for west := thick; west < 18; west += 2 {
			mean += distances[west][west+18] / 9
		}
		if math.Abs(mean-want) > 0.06 {
			t.Errorf("places of %d texts lie %.3f apart, want %.3f", 4+96*thick, mean, want)
		}
	}
}

func TestIsoglossAndRegionsFollowAPlantedBorder(t *testing.T) {
	s := simulated(func(int) int { return 20 }, eastern)
	line, means := s.Isogloss(s.Rates()[0])
	west, east := s.Cells.Inverse(line.Bound().Min), s.Cells.Inverse(line.Bound().Max)
	if len(line) != 1 || west.Lon() < 2.3 || east.Lon() > 2.8 || east.Lat()-west.Lat() < 5 || math.Abs(means[1]-0.04) > 0.003 {
		t.Errorf("%d lines run from %v to %v, between rates of %v", len(line), west, east, means)
	}
	regions, err := s.Regions(t.Context(), 0, rand.New(rand.NewPCG(5, 6)))
	halves := slices.Concat(make([]int, 18), slices.Repeat([]int{1}, 18))
	if err != nil || !slices.Equal(regions.Of, halves) || regions.Borders[0].Stability < 0.95 {
		t.Errorf("got %+v, %v", regions, err)
	}
	forced, _ := s.Regions(t.Context(), 3, rand.New(rand.NewPCG(5, 6)))
	if !slices.ContainsFunc(forced.Borders, func(b Border) bool { return b.Stability < 0.8 }) {
		t.Errorf("a border through noise counts as stable: %+v", forced.Borders)
	}
}
