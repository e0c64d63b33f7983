package delta

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// The reasons why a Threshold is unset.
const (
	TooShort = "the text is too short"
	TooFew   = "the corpus has too few classes with several long texts"
	TooAlike = "the classes are too few or too alike, at this length,"
)

const (
	minClasses  = 3
	minSiblings = 4
	// A threshold should refuse at most mostLost of a class's own texts, and is worth having
	// if it refuses leastRefused of the others.
	mostLost     = 0.1
	leastRefused = 0.5
	mostTried    = 200
	passagesEach = 8
)

// Threshold is the likeness below which a text does not belong to a class.
type Threshold struct {
	// Unset, unless empty, says why there is no threshold.
	Unset string
	// Length is the number of words that it was set for.
	Length int
	Value  float64
	// Kept is the share of the trials that reached it with one text left out, and Refused the
	// share that reached it for no class with the text's whole class left out.
	Kept, Refused float64
}

// Threshold leaves out each known text, and each class, and asks about passages of what it left
// out. It lies as many standard deviations below the first likenesses as above the second, or
// lower if that would lose more than a tenth of the first.
func (v *Verifier) Threshold(length int) Threshold {
	length = int(math.Round(math.Exp2(math.Round(2*math.Log2(float64(length))) / 2)))
	t, met := v.thresholds[length]
	if !met {
		t = v.try(length).threshold()
		t.Length = length
		v.thresholds[length] = t
	}
	return t
}

// trials holds likenesses to a text's own class, and to the nearest where that is absent.
type trials struct {
	own, absent []float64
	siblings    int
}

func (v *Verifier) try(length int) (t trials) {
	if len(slices.DeleteFunc(slices.Clone(v.classes), func(m moments) bool { return m.texts == 0 })) < minClasses || v.width == 0 {
		return t
	}
	tried := min(len(v.known), mostTried)
	for n := range tried {
		i := n * len(v.known) / tried
		class, others := v.known[i].Class, slices.Clone(v.classes)
		passages := v.passages(v.known[i].Words, length)
		others[class] = newMoments(v.width)
		absent := newCentroids(others, length)
		for _, passage := range passages {
			t.absent = append(t.absent, floats.Max(absent.likeness(passage)))
		}
		whole := v.classes[class]
		if whole.texts < 2 {
			continue
		}
		others[class] = moments{whole.texts, slices.Clone(whole.sums), slices.Clone(whole.squares)}
		others[class].add(v.rates[i], -1)
		own := newCentroids(others, length)
		for _, passage := range passages {
			t.own = append(t.own, own.likeness(passage)[class])
		}
		t.siblings++
	}
	return t
}

// passages returns the rates of equally many passages of any text, which overlap if they must.
func (v *Verifier) passages(words []int32, length int) (rates [][]float64) {
	if length >= len(words) {
		return slices.Repeat([][]float64{v.ratesOf(words)}, passagesEach)
	}
	for i := range passagesEach {
		start := (len(words) - length) * (2*i + 1) / (2 * passagesEach)
		rates = append(rates, v.ratesOf(words[start:start+length]))
	}
	return rates
}

func (t trials) threshold() Threshold {
	if t.siblings < minSiblings {
		return Threshold{Unset: TooFew}
	}
	own, ownSpread := stat.MeanStdDev(t.own, nil)
	absent, absentSpread := stat.MeanStdDev(t.absent, nil)
	n := float64(t.siblings)
	cautious := own + distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(mostLost)*ownSpread*math.Sqrt(1+1/n)
	value := min(cautious, (own*absentSpread+absent*ownSpread)/(ownSpread+absentSpread))
	below := func(values []float64) float64 {
		return float64(floats.Count(func(x float64) bool { return x < value }, values)) / float64(len(values))
	}
	if refused := below(t.absent); refused >= leastRefused {
		return Threshold{Value: value, Kept: 1 - below(t.own), Refused: refused}
	}
	return Threshold{Unset: TooAlike}
}
