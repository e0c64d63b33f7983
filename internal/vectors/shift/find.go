package shift

import (
	"cmp"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/stats"
)

// absentRatio is how many times rarer a word must be on the side where it has no vector.
const absentRatio = 10

// Finding reads: where Side says Word, the other side says Neighbour.
type Finding struct {
	Word, Neighbour string
	// Side is the one that uses the word more often, or in the paper's method the one that was mapped.
	Side   int
	Counts [2]int
	// Absent marks a word that the other side all but lacks. It has no distance,
	// so its score and p-value test the difference in frequency.
	Absent bool
	// Similarity is that of the word to its neighbour, and Self that of the word to itself, or NaN.
	Similarity, Self float64
	// Stability is the share of seeds that name this neighbour.
	Stability float64
	// Score is in standard deviations of the null. P is raw, and Q corrected for
	// the false discovery rate. Without a null all are NaN.
	Score, P, Q float64
}

// Find ranks the words of two varieties. It takes their units, a comparison
// for each seed, and the null's profiles. With fewer than MinPermutations of those,
// it ranks by raw distance and tests nothing.
func Find(words []string, sides [2][]Unit, seeds []Comparison, null []Profile) []Finding {
	observed := MeanProfile(seeds)
	keys := frequencyKeys(words, sides)
	findings := make([]Finding, len(observed.Words))
	for i, word := range observed.Words {
		findings[i] = newFinding(word, keys[word])
		findings[i].Self = observed.Similarities[i]
	}
	if len(null) >= MinPermutations {
		for i, score := range Calibrate(observed, null) {
			findings[i].Score, findings[i].P = score.Z, score.P
		}
		findings = correct(append(findings, oneSided(seeds[0], keys)...))
	}
	nameNeighbours(findings, seeds)
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Self, b.Self), cmp.Compare(a.Word, b.Word))
	})
	return findings
}

// MeanProfile averages over comparisons of the same texts. That takes out some
// noise which each null profile, from a single seed, still has: an error towards caution.
func MeanProfile(seeds []Comparison) Profile {
	mean := seeds[0].Profile()
	for n, comparison := range seeds[1:] {
		profile := comparison.Profile()
		for i := range mean.Words {
			mean.Distances[i] += (profile.Distances[i] - mean.Distances[i]) / float64(n+2)
			mean.Similarities[i] += (profile.Similarities[i] - mean.Similarities[i]) / float64(n+2)
		}
	}
	return mean
}

func untested(word string, side int) Finding {
	nan := math.NaN()
	return Finding{Word: word, Side: side, Self: nan, Score: nan, P: nan, Q: nan}
}

func newFinding(word string, key keyness.Key) Finding {
	f := untested(word, 0)
	f.Counts = [2]int{int(key.Counts[0]), int(key.Counts[1])}
	if key.Rates[1] > key.Rates[0] {
		f.Side = 1
	}
	return f
}

func frequencyKeys(words []string, sides [2][]Unit) map[string]keyness.Key {
	var units [2][]keyness.Unit
	// The two varieties may have few of the corpus's words.
	var met []string
	numbers, tally := make([]int32, len(words)), keyness.NewTally(len(words))
	for side := range sides {
		for _, unit := range sides[side] {
			for _, sentence := range unit {
				for _, word := range sentence {
					if numbers[word] == 0 {
						met = append(met, words[word])
						numbers[word] = int32(len(met))
					}
					tally.Add(numbers[word] - 1)
				}
			}
			units[side] = append(units[side], tally.Close(float64(unit.Size())))
		}
	}
	keys := make(map[string]keyness.Key, len(met))
	for i, key := range keyness.Compare(keyness.NewSide(units[0], len(met)), keyness.NewSide(units[1], len(met)), 1) {
		keys[met[i]] = key
	}
	return keys
}

// oneSided returns the words that have a vector on one side only. Those that
// merely fell under the minimum count are not Absent, and have a p-value of 1.
func oneSided(c Comparison, keys map[string]keyness.Key) []Finding {
	var findings []Finding
	for side := range 2 {
		other := c.Space(1 - side).Index()
		for _, word := range c.Space(side).Words {
			if _, shared := other[word]; shared {
				continue
			}
			key := keys[word]
			f := newFinding(word, key)
			f.P = 1
			if key.Rates[side] >= absentRatio*key.Rates[1-side] && !math.IsNaN(key.P) {
				f.Absent, f.Score, f.P = true, math.Abs(key.Score), key.P
			}
			findings = append(findings, f)
		}
	}
	return findings
}

// correct corrects for every word that was looked at, and returns those with a score.
func correct(findings []Finding) []Finding {
	p := lists.Map(findings, func(f Finding) float64 { return f.P })
	for i, q := range stats.BenjaminiHochberg(p) {
		findings[i].Q = q
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return math.IsNaN(f.Score) })
}
