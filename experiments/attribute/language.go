package attribute

import (
	"math"
	"slices"
)

const (
	// A foreign text's words are more surprising than those of all but this share of known
	// passages of its length. So are those of another subject or genre, so it must also have under a
	// third of the common words, which make up commonShare of the known texts, or else lie this part of
	// the way from the usual words to unknown ones.
	surprisingShare = 0.01
	commonShare     = 0.45
	foreignWay      = 0.65

	longestCompared = 1024
	mostCompared    = 5000
)

// language tells whether a text has the words of the known ones. A word's surprisal is the
// negative logarithm of its rate in them.
type language struct {
	counts []int32
	total  int
	// common is the least count of a common word.
	common int32
	// sums adds up the surprisal of the known words, each by the counts of the other units.
	sums   []float64
	limits map[int]float64
}

func surprisal(count int32, total int) float64 {
	return math.Log((float64(total) + 1) / (float64(count) + 0.5))
}

func newLanguage(units []unit, symbols int) language {
	l, each, compared := language{counts: make([]int32, symbols)}, max(longestCompared, 500_000/max(1, len(units))), 0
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
	return l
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
	return (far || common < commonShare/3) && mean > l.limit(min(len(words), longestCompared, known))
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
