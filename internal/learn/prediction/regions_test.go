package prediction

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// placed gives each speaker ten texts in one of some towns, which lie in a row across the date line.
// Where there is a spread, in degrees, no two texts have the same place.
func placed(random *rand.Rand, speakers, towns int, spread float64, predict func(r *Record, town int) int) Cell {
	at := func(town int) corpus.Value {
		longitude := 178 + float64(town) + spread*random.Float64()
		return corpus.Value{Place: corpus.Place{Latitude: -17 + spread*random.Float64(), Longitude: math.Remainder(longitude, 360)}}
	}
	records := recordsOf(speakers, 10, func(r *Record, unit, _ int) {
		r.Fold, r.Numeric = unit%7, &Numeric{True: at(unit % towns)}
		r.Numeric.Predicted = at(predict(r, unit%towns))
	})
	slices.SortStableFunc(records, func(a, b Record) int { return a.Fold - b.Fold })
	return Cell{Target: design.Place, Records: records}
}

func TestFarTownsThatShareADialectBeatChance(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// As in cross-validation, the outer towns are mostly taken for each other, so the slope is below 0.
	shared := func(_ *Record, town int) int {
		switch {
		case town%4 != 0:
			return 1 + random.IntN(3)
		case random.IntN(4) == 0:
			return town
		}
		return 4 - town
	}
	for about, c := range map[string]struct {
		cell  Cell
		found bool
	}{
		"five towns":            {placed(random, 30, 5, 0, shared), true},
		"every place different": {placed(random, 150, 5, 0.3, shared), true},
		"the stratum alone tells the outer towns": {placed(random, 30, 5, 0, func(r *Record, town int) int {
			r.Stratum = fmt.Sprint(town%4 == 0)
			return shared(r, town)
		}), false},
		"the strata tell more than the dialect": {placed(random, 80, 10, 0, func(r *Record, town int) int {
			r.Stratum = fmt.Sprint(town / 5)
			if random.IntN(5) == 0 {
				return town/5*5 + random.IntN(5)
			}
			return town/5*5 + shared(r, town%5)
		}), true},
		"two towns, always taken for each other": {placed(random, 30, 2, 0, func(_ *Record, town int) int { return 1 - town }), false},
		"each fold's model leans to the far side": {placed(random, 40, 4, 0, func(r *Record, town int) int {
			r.Fold, _ = strconv.Atoi(r.Unit)
			return (town + 2) % 4
		}), false},
		"one town is always named": {placed(random, 30, 5, 0, func(*Record, int) int { return 2 }), false},
	} {
		if p := c.cell.ChanceP(); !(0 <= p && p <= 1) || (p <= 0.05) != c.found {
			t.Errorf("%s: p = %v", about, p)
		}
	}
	if p := placed(random, 30, 1, 0, func(*Record, int) int { return 0 }).ChanceP(); !math.IsNaN(p) {
		t.Errorf("one town has p = %v", p)
	}
}

func TestASmallIslandKeepsARegionOfItsOwn(t *testing.T) {
	const towns = 16
	for _, first := range []int{0, 5} {
		g := newRegions(recordsOf(3*towns+1, 4, func(r *Record, unit, _ int) {
			town := (unit + first) % (3*towns + 1)
			at := corpus.Place{Latitude: 40 + float64(town%towns/4)/2, Longitude: float64(town%towns%4) / 2}
			if town == 3*towns {
				at.Longitude = 8
			}
			r.Numeric = &Numeric{True: corpus.Value{Place: at}}
		}))
		if own := g.nearest(orb.Point{8, 40}); g.count != mostRegions || own == g.nearest(orb.Point{1.5, 40}) {
			t.Errorf("the island is in region %d of %d, with the coast", own, g.count)
		}
	}
}

// Each of twelve speakers has a town, and all their texts are put in a random one. Some split then often fits without an error,
// and a given test part has no doubled variance to make up for that.
func TestTheChoiceOfASplitIsPaidFor(t *testing.T) {
	const runs = 200
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		guesses := map[string]int{}
		c := placed(random, 12, 12, 0, func(r *Record, _ int) int {
			if _, met := guesses[r.Unit]; !met {
				guesses[r.Unit] = random.IntN(12)
			}
			r.Fold = 0
			return guesses[r.Unit]
		})
		if c.ChanceP() <= 0.05 {
			found++
		}
	}
	if found > runs*7/100 {
		t.Errorf("random places beat chance in %d of %d runs", found, runs)
	}
}
