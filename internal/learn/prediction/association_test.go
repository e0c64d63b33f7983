package prediction

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

func recordsOf(units, each int, fill func(r *Record, unit, i int)) (records []Record) {
	for unit := range units {
		for i := range each {
			r := Record{Fold: unit, Unit: fmt.Sprint(unit), Document: fmt.Sprint(unit, " ", i)}
			fill(&r, unit, i)
			records = append(records, r)
		}
	}
	return records
}

func TestTheTestAgainstChanceFollowsTheDesign(t *testing.T) {
	name := func(class int) string { return "AB"[class%2:][:1] }
	numeric := func(truth, predicted float64) *Numeric {
		return &Numeric{True: corpus.Value{Number: truth, Place: corpus.Place{Latitude: 10, Longitude: math.Remainder(truth+175, 360)}},
			Predicted: corpus.Value{Number: predicted, Place: corpus.Place{Latitude: 10, Longitude: math.Remainder(predicted+175, 360)}}}
	}
	rising := func(r *Record, unit, i int) { r.Numeric = numeric(float64(unit), float64(unit+i%3)) }
	for about, c := range map[string]struct {
		target design.Target
		fill   func(r *Record, unit, i int)
		found  bool
	}{
		"right throughout": {design.Class, func(r *Record, unit, _ int) { r.Label, r.Predicted = name(unit), name(unit) }, true},
		"right by the stratum alone": {design.Class, func(r *Record, unit, _ int) {
			r.Label, r.Stratum, r.Predicted = name(unit+unit/10), name(unit), name(unit)
		}, false},
		"units lean to a class, and are told apart whole": {design.Class, func(r *Record, unit, i int) {
			r.Label, r.Predicted = name(unit+i/18), name(unit)
		}, false},
		"a small difference within each unit, beside large ones between them": {design.Class, func(r *Record, unit, i int) {
			r.Label, r.Predicted = name(i), name(unit)
			if i < 4 {
				r.Predicted = r.Label
			}
		}, true},
		"several labels": {design.MultiLabel, func(r *Record, unit, _ int) {
			r.Label, r.Predicted = []string{"A", "A,B", "B"}[unit%3], []string{"A", "A", "B"}[unit%3]
		}, true},
		"a number":                     {design.Number, rising, true},
		"a place across the date line": {design.Place, rising, true},
		"an unrelated number":          {design.Number, func(r *Record, unit, _ int) { r.Numeric = numeric(float64(unit), float64(unit%3)) }, false},
	} {
		p := Cell{Target: c.target, Records: recordsOf(12, 20, c.fill)}.ChanceP()
		if math.IsNaN(p) || (p <= 0.05) != c.found {
			t.Errorf("%s: p = %v", about, p)
		}
	}
}

func TestMoreSeedsAreNoMoreEvidenceAgainstChance(t *testing.T) {
	for _, pooled := range []bool{false, true} {
		var c Cell
		var p []float64
		for seed := range int64(3) {
			c.Records = append(c.Records, recordsOf(30, 1, func(r *Record, unit, _ int) {
				r.Seed, r.Pooled, r.Label, r.Predicted = seed, pooled, fmt.Sprint(unit%2), fmt.Sprint((unit+unit/22)%2)
				if pooled {
					r.Unit = fmt.Sprint(seed, " ", unit)
				}
			})...)
			p = append(p, c.ChanceP())
		}
		if !(math.Abs(p[2]-p[0]) < 1e-9) {
			t.Errorf("pooled %v: p with one to three seeds is %v", pooled, p)
		}
	}
}

func TestOnlyAModelThatLeansGetsTheSmallerInflation(t *testing.T) {
	variance := func(given bool, folds int) float64 {
		random := rand.New(rand.NewPCG(1, 2))
		records := recordsOf(6, 20, func(r *Record, unit, _ int) {
			r.Fold, r.Label, r.Predicted = unit*folds/6, fmt.Sprint(unit%2), fmt.Sprint(random.IntN(2))
		})
		return Cell{Records: records, Given: given}.association().Noise().Variance
	}
	plain := variance(false, 1)
	got := []float64{variance(false, 6) / plain, variance(true, 6) / plain, variance(false, 3) / plain, variance(true, 1) / plain}
	if want := []float64{1.5, 2, 2, 1}; !floats.EqualApprox(got, want, 1e-9) {
		t.Errorf("one unit a fold, the same but given, both classes a fold, and one test part inflate by %v, want %v", got, want)
	}
}
