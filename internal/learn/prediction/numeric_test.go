package prediction

import (
	"math"
	"strconv"
	"testing"

	"github.com/isogloss/isogloss/pkg/design"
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

// Of 30 speakers, 16 are put in the town that is 400 km off, and the others in their own. Another sample's median may well be 0.
func TestTheMediansIntervalGoesByItsLongerSide(t *testing.T) {
	c := Cell{Target: design.Place}
	for speaker := range 30 {
		c.Records = append(c.Records, Record{Unit: strconv.Itoa(speaker), Numeric: &Numeric{Error: 400 * float64(min(1, speaker/14))}})
	}
	if e := c.Scores()[0]; e.Value != 400 || e.Low > 100 {
		t.Errorf("the median is %v, from %v to %v", e.Value, e.Low, e.High)
	}
}
