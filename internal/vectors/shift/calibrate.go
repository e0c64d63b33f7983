package shift

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
)

// MinPermutations is the fewest null profiles that give a word a level and a spread of its own.
const MinPermutations = 3

// priorPermutations is the weight, in permutations, of the common variance against a word's own.
const priorPermutations = 8

// Score says how far a word's distance lies above what the null gives it.
type Score struct {
	// Z is in the null's standard deviations, and P is one-sided and uncorrected.
	Z, P float64
}

// Calibrate scores each word of the observed profile against at least MinPermutations null profiles.
//
// A distance is first compared with those of equally frequent words in the null,
// and then with the word's own in the null, since some words are always unsteady.
// Every null profile is scored against the others in the same way. These scores,
// of all words together, are the distribution that P is read from.
func Calibrate(observed Profile, null []Profile) []Score {
	actual := points(observed)
	permuted := lists.Map(null, points)
	standardiseAll(actual, permuted)
	h := newHistories(null, permuted)
	h.subtract(observed.Words, actual, -1)
	for d, profile := range null {
		h.subtract(profile.Words, permuted[d], d)
	}
	standardiseAll(actual, permuted)
	reference := newTail(slices.Concat(permuted...))
	return lists.Map(actual, func(p point) Score { return Score{Z: p.value, P: reference.chance(p.value)} })
}

func points(profile Profile) []point {
	row := make([]point, len(profile.Words))
	for i := range row {
		row[i] = point{profile.Frequencies[i], profile.Distances[i]}
	}
	return row
}

// histories holds each word's standardised distances in the permutations that had it.
type histories struct {
	byWord map[string][]reading
	// within is the variance from permutation to permutation. The rest of the variance, which is 1, lies between words.
	within float64
}

type reading struct {
	permutation int
	value       float64
}

func newHistories(null []Profile, permuted [][]point) histories {
	h := histories{byWord: map[string][]reading{}}
	var squares, pairs float64
	for d, profile := range null {
		for i, word := range profile.Words {
			value := permuted[d][i].value
			if earlier := h.byWord[word]; len(earlier) > 0 {
				step := value - earlier[len(earlier)-1].value
				squares, pairs = squares+step*step/2, pairs+1
			}
			h.byWord[word] = append(h.byWord[word], reading{d, value})
		}
	}
	h.within = min(1, (squares+1)/(pairs+1))
	return h
}

// subtract turns each value into its surprise, given the word's readings in all permutations but one.
func (h histories) subtract(words []string, row []point, without int) {
	between := 1 - h.within
	var values []float64
	for i, word := range words {
		values = values[:0]
		for _, r := range h.byWord[word] {
			if r.permutation != without {
				values = append(values, r.value)
			}
		}
		if n := float64(len(values)); n > 0 {
			mean, own := stat.PopMeanVariance(values, nil)
			trust := between / (between + h.within/n)
			variance := (priorPermutations*h.within + n*own) / (priorPermutations + n - 1)
			row[i].value = (row[i].value - trust*mean) / math.Sqrt(variance+(1-trust)*between)
		}
	}
}

// tail is the sorted null scores.
type tail struct {
	scores []float64
	// Past the score at edge, chances fall exponentially, by a factor of e for each scale.
	edge  int
	scale float64
}

// newTail fits an exponential to the highest 1% of the scores. Counting alone
// could give no p-value small enough to survive correction, and an exponential
// falls more slowly than a normal curve, so it errs towards caution.
func newTail(null []point) tail {
	t := tail{scores: make([]float64, len(null))}
	for i, p := range null {
		t.scores[i] = p.value
	}
	slices.Sort(t.scores)
	t.edge = len(null) - 1 - max(30, len(null)/100)
	t.scale = max(0.2, stat.Mean(t.scores[t.edge+1:], nil)-t.scores[t.edge])
	return t
}

func (t tail) chance(score float64) float64 {
	below := min(t.edge, sort.SearchFloat64s(t.scores, score))
	beyond := max(0, score-t.scores[t.edge])
	return float64(len(t.scores)-below+1) / float64(len(t.scores)+1) * math.Exp(-beyond/t.scale)
}
