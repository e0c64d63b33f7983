package prediction

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/isogloss/isogloss/pkg/stats"
)

// cell has 400 documents for each seed, in units of a size. One unit in five is wrong.
func cell(seeds, size int, pooled bool) Cell {
	c := Cell{Key: Key{"=corpus", "f", "m", "-1+C++"}}
	labels := []string{"-1", "C++"}
	for s := range seeds {
		for i := range 400 {
			r := Record{Seed: int64(s), Sample: "1", Fold: 1 + i/100, Document: fmt.Sprint(i), Unit: fmt.Sprint(i / size), Pooled: pooled,
				Label: labels[i%2], Predicted: labels[i%2]}
			if pooled {
				r.Unit += fmt.Sprint("/", s)
			}
			if i/size%5 == 0 {
				r.Predicted = labels[1-i%2]
			}
			c.Records = append(c.Records, r)
		}
	}
	return c
}

// The reference is the normal interval of a share of 0.8 among the units, with twice the variance. More seeds over
// the same text must not narrow it.
func TestIntervalCountsUnitsOnce(t *testing.T) {
	for _, c := range []struct {
		seeds, size int
		pooled      bool
	}{{1, 1, false}, {5, 1, false}, {5, 8, false}, {5, 1, true}} {
		e := cell(c.seeds, c.size, c.pooled).Estimate(stats.Tally.Accuracy)
		low, high := e.Low, e.High
		if want := 2 * 1.96 * math.Sqrt(2*0.8*0.2*float64(c.size)/400); math.Abs((high-low)/want-1) > 0.1 {
			t.Errorf("%+v gave [%.3f, %.3f], want a width of %.3f", c, low, high, want)
		}
	}
}

func TestDifferencesArePaired(t *testing.T) {
	worse := cell(1, 1, false)
	for i := 1; i < 60; i += 5 {
		worse.Records[i].Predicted = worse.Records[i+1].Label
	}
	// Twelve more errors and none fewer: t is 3.5, or 2.9 with 1.5 times the variance. Unpaired, p would be 0.5.
	difference := cell(1, 1, false).Estimate(F1("macro")).Minus(worse.Estimate(F1("macro")))
	if p := difference.P(); p > 0.007 || p < 0.003 {
		t.Errorf("p is %v", p)
	}
	if got := Agreement(worse, cell(1, 1, false)).Value; got != 0.97 {
		t.Errorf("agreement is %v", got)
	}
}

func TestRecordsSurviveEncoding(t *testing.T) {
	want := append(Records{{Seed: -3, Fold: -1, Label: "é\x00"}}, cell(2, 3, true).Records...)
	encoded, _ := want.GobEncode()
	var got Records
	if err := got.GobDecode(encoded); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %d other records, %v", len(got), err)
	}
	for _, size := range []int{0, 1, 100, len(encoded) - 1} {
		if got.GobDecode(encoded[:size]) == nil {
			t.Errorf("%d bytes of %d were read", size, len(encoded))
		}
	}
}

// Four books may all be right by luck, however many the other class has. They and twenty count as 4 / (1/4 + 1/20) = 13.3
// equal ones (Kish 1965), but only in a metric that weighs the classes alike.
func TestAClassOfFewUnitsWidensTheInterval(t *testing.T) {
	perfect := func(few, all int) (c Cell) {
		for i := range 10 * all {
			label := "AB"[min(1, i/10/few):][:1]
			c.Records = append(c.Records, Record{Document: fmt.Sprint(i), Unit: fmt.Sprint("book ", i/10), Label: label, Predicted: label})
		}
		return c
	}
	low := func(few, all int, metric Metric) float64 { return perfect(few, all).Estimate(metric).Low }
	if got := low(4, 24, stats.Tally.MacroF1); got < low(6, 12, stats.Tally.MacroF1) || got > low(7, 14, stats.Tally.MacroF1) {
		t.Errorf("4 books against 20 have the lower limit %.3f, which is not between those of 12 and of 14 books", got)
	}
	if got, want := low(4, 24, stats.Tally.Accuracy), low(12, 24, stats.Tally.Accuracy); math.Abs(got-want) > 1e-3 {
		t.Errorf("their accuracy has the lower limit %.3f, want %.3f", got, want)
	}
}
