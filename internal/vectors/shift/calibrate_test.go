package shift

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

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
