package prediction

import (
	"math"
	"strconv"
	"testing"
)

// Ten speakers err by 0, 100, … 900 km, and the middle two by the same. A speaker's many texts say no more
// than one does, so the spread around the median must not be read from the middle two alone.
func TestTheMediansInfluenceGoesBySpeakers(t *testing.T) {
	firstSpeaker := func(texts int) (sum float64) {
		var run []Record
		for speaker, km := range []float64{0, 100, 200, 300, 450, 450, 600, 700, 800, 900} {
			for range texts {
				run = append(run, Record{Unit: strconv.Itoa(speaker), Numeric: &Numeric{Error: km}})
			}
		}
		influence := make([]float64, len(run))
		median(func(n *Numeric) float64 { return n.Error })(run, influence)
		return influence[0] * float64(texts)
	}
	if one, many := firstSpeaker(1), firstSpeaker(50); math.Abs(many/one-1) > 0.15 {
		t.Errorf("a speaker's influence is %v with one text, and %v with fifty", one, many)
	}
}
