package attribute

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
)

const (
	// A foreign text's words are more surprising than those of all but this share of known
	// passages of its length. So are those of another subject or genre, so it must also have under a
	// third of the common words, which make up commonShare of the known texts, or else lie this part of
	// the way from the usual words to unknown ones.
	surprisingShare = 0.01
	commonShare     = 0.45
	foreignWay      = 0.65

	// A neighbouring language shares some of the commonest words, and uses those much. So a text is foreign too if its
	// windows have under half as many different ones as expected, which is so many standard deviations too few.
	commonestWords, commonestWindow, commonestDeviations = 100, 200, 3

	longestCompared = 1024
	mostCompared    = 5000
)

// language tells whether a text has the words of the known ones. A word's surprisal is the
// negative logarithm of its rate in them.
type language struct {
	symbols []string
	counts  []int32
	total   int
	// common is the least count of a common word.
	common int32
	// commonest holds the commonest words' counts, and ranks each word's place among them, from 1.
	commonest []int32
	ranks     []uint8
	// sums adds up the surprisal of the known words, each by the counts of the other units.
	sums   []float64
	limits map[int]float64
	// spelling is made when first needed, which is seldom.
	spelling func() *spelling
}

func surprisal(count int32, total int) float64 {
	return math.Log((float64(total) + 1) / (float64(count) + 0.5))
}

func newLanguage(units []unit, symbols []string) language {
	l, each, compared := language{symbols: symbols, counts: make([]int32, len(symbols))}, max(longestCompared, 500_000/max(1, len(units))), 0
	tally := func(words []int32, sign int32) {
		for _, word := range words {
			l.counts[word] += sign
		}
		l.total += int(sign) * len(words)
	}
	for _, u := range units {
		tally(u.words, 1)
		compared += min(len(u.words), each)
	}
	l.sums = make([]float64, 1, 1+compared)
	for _, u := range units {
		tally(u.words, -1)
		for _, word := range middle(u.words, each) {
			l.sums = append(l.sums, l.sums[len(l.sums)-1]+surprisal(l.counts[word], l.total))
		}
		tally(u.words, 1)
	}
	covered := 0
	for _, count := range slices.Backward(slices.Sorted(slices.Values(l.counts))) {
		if l.common, covered = count, covered+int(count); float64(covered) >= commonShare*float64(l.total) {
			break
		}
	}
	l.ranks = make([]uint8, len(symbols))
	byCount := func(a, b int) int { return cmp.Or(cmp.Compare(l.counts[b], l.counts[a]), a-b) }
	for rank, word := range stats.First(slices.Values(matrix.Range(len(symbols))), commonestWords, byCount) {
		l.ranks[word], l.commonest = uint8(rank+1), append(l.commonest, l.counts[word])
	}
	l.spelling = sync.OnceValue(func() *spelling { return newSpelling(symbols, l.counts) })
	return l
}

func (l *language) lacksCommonest(words []int32) bool {
	windows := max(1, len(words)/commonestWindow)
	length := len(words) / windows
	var found, expected, variance float64
	for window := range slices.Chunk(words[:windows*length], length) {
		met := [commonestWords + 1]bool{0: true}
		for _, word := range window {
			if !met[l.ranks[word]] {
				met[l.ranks[word]] = true
				found++
			}
		}
	}
	for _, count := range l.commonest {
		p := float64(windows) * (1 - math.Pow(1-float64(count)/float64(l.total), float64(length)))
		expected += p
		variance += p * (1 - p/float64(windows))
	}
	return found < expected/2 && expected-found > commonestDeviations*math.Sqrt(variance)
}

// middle returns at most so many words.
func middle(words []int32, most int) []int32 {
	spare := max(0, len(words)-most) / 2
	return words[spare : len(words)-spare]
}

func (l *language) foreign(words []int32) bool {
	known := len(l.sums) - 1
	if len(words) == 0 || known == 0 {
		return false
	}
	var mean, common float64
	for _, word := range words {
		if mean += surprisal(l.counts[word], l.total) / float64(len(words)); l.counts[word] >= l.common {
			common += 1 / float64(len(words))
		}
	}
	usual := l.sums[known] / float64(known)
	far := mean > usual+foreignWay*(surprisal(0, l.total)-usual)
	unlike := far || common < commonShare/3 || l.lacksCommonest(words) || l.oddlySpelled(words)
	return unlike && mean > l.limit(min(len(words), longestCompared, known))
}

func (l *language) limit(length int) float64 {
	if limit, met := l.limits[length]; met {
		return limit
	}
	var means []float64
	known := len(l.sums) - 1
	for from := 0; from+length <= known; from += max(1, known/mostCompared) {
		means = append(means, (l.sums[from+length]-l.sums[from])/float64(length))
	}
	slices.Sort(means)
	l.limits[length] = means[int((1-surprisingShare)*float64(len(means)))]
	return l.limits[length]
}
