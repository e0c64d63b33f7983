package shift

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// noisyProfile is synthetic. Distance and its noise fall with frequency, and every seventh word is always far off.
func noisyProfile(random *rand.Rand) Profile {
	var p Profile
	for i := range 3000 {
		frequency := 10 - math.Log(float64(i+10))
		distance := -0.3*frequency + random.NormFloat64()/(2+frequency)
		if i%7 == 0 {
			distance++
		}
		p.Words, p.Frequencies, p.Distances = append(p.Words, fmt.Sprint(i)), append(p.Frequencies, frequency), append(p.Distances, distance)
	}
	return p
}

func noisyNull(random *rand.Rand) (null []Profile) {
	for range 5 {
		null = append(null, noisyProfile(random))
	}
	return null
}

func TestPValuesAreUniformForEveryKindOfWord(t *testing.T) {
	random := seed.Stream(1)
	small, all := map[string]float64{}, map[string]float64{}
	for range 10 {
		observed := noisyProfile(random)
		for i := range observed.Distances {
			observed.Distances[i] += 0.1 // as when one split is more uneven than the others
		}
		for i, score := range Calibrate(observed, noisyNull(random)) {
			for kind, is := range map[string]bool{"frequent": i < 300, "rare": i >= 2000, "unsteady": i%7 == 0} {
				if is {
					if all[kind]++; score.P < 0.05 {
						small[kind]++
					}
				}
			}
		}
	}
	for kind, n := range all {
		if share := small[kind] / n; share < 0.02 || share > 0.09 {
			t.Errorf("%.3f of the %s words have p < 0.05", share, kind)
		}
	}
}

func TestOneShiftedWordSurvivesCorrection(t *testing.T) {
	random := seed.Stream(1)
	observed := noisyProfile(random)
	observed.Distances[1] += 1.2
	if observed.Distances[1] > observed.Distances[2996] {
		t.Fatal("the word should not stand out by raw distance")
	}
	if score := Calibrate(observed, noisyNull(random))[1]; score.P*3000 > 0.05 {
		t.Errorf("got %+v", score)
	}
}

func TestDealsKeepUnitsWholeAndSizesNear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sides [2][]Unit
		number, size := int32(0), func(units []Unit) int { return slices.Concat(units...).Size() }
		for side := range sides {
			for _, tokens := range rapid.SliceOfN(rapid.IntRange(1, 9), 1, 8).Draw(t, "sizes") {
				sides[side], number = append(sides[side], Unit{slices.Repeat([]int32{number}, tokens)}), number+1
			}
		}
		names := func(units []Unit) (ids []int32) {
			for _, unit := range units {
				ids = append(ids, unit[0][0])
			}
			slices.Sort(ids)
			return ids
		}
		seen := map[string]bool{fmt.Sprint(names(sides[0])): true}
		for _, deal := range Deals(sides, 5, seed.Stream(1)) {
			if !slices.Equal(names(slices.Concat(deal[:]...)), names(slices.Concat(sides[:]...))) {
				t.Fatal("units were lost or repeated")
			}
			if off := size(deal[0]) - size(sides[0]); off > 9 || off < -9 || len(deal[0]) == 0 || len(deal[1]) == 0 {
				t.Fatalf("the first side is off by %d tokens", off)
			}
			if seen[fmt.Sprint(names(deal[0]))] || seen[fmt.Sprint(names(deal[1]))] {
				t.Fatal("a split came twice")
			}
			seen[fmt.Sprint(names(deal[0]))] = true
		}
	})
}

func TestFewUnitsGiveFewDeals(t *testing.T) {
	for units, want := range map[int]int{1: 0, 2: 2, 3: 9} { // half of (2n choose n), less the real split
		side := slices.Repeat([]Unit{{{0}}}, units)
		if got := len(Deals([2][]Unit{side, side}, 20, seed.Stream(1))); got != want {
			t.Errorf("%d units a side gave %d deals, want %d", units, got, want)
		}
	}
}
