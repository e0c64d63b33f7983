package describe

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func randomUnits(count int, tokens func(int) int) (units []*unit) {
	random := seed.Stream(1)
	for i := range count {
		u := &unit{sums: sums{tokens: float64(tokens(i))}}
		for at := range tokens(i) {
			if id := int32(math.Exp(6 * random.Float64())); !slices.Contains(u.types, id) {
				u.types, u.starts = append(u.types, id), append(u.starts, int32(at))
			}
		}
		units = append(units, u)
	}
	return units
}

func TestRichnessIsTheMeanOverAllDraws(t *testing.T) {
	units, draws, want := randomUnits(7, func(int) int { return 40 }), combin.Combinations(7, 3), 0.0
	for _, draw := range draws {
		types := slices.Concat(units[draw[0]].types, units[draw[1]].types, units[draw[2]].types)
		slices.Sort(types)
		want += 100 * float64(len(slices.Compact(types))) / 120 / float64(len(draws))
	}
	if got := make(spread, 500).richness(units, 120, nil); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRichnessWithoutEachUnitIsAsIfComputedAnew(t *testing.T) {
	units, room := randomUnits(30, func(i int) int { return 20 + 3*i }), make(spread, 500)
	got, want := make([]float64, len(units)), make([]float64, len(units))
	room.richness(units, 700, got)
	for i := range units {
		want[i] = room.richness(slices.Delete(slices.Clone(units), i, i+1), 700, nil)
	}
	if r, ratio := stat.Correlation(got, want, nil), stat.StdDev(got, nil)/stat.StdDev(want, nil); !(r > 0.99 && math.Abs(ratio-1) < 0.05) {
		t.Errorf("the correlation is %v, and the ratio of deviations %v", r, ratio)
	}
}
