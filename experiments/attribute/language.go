package attribute

import (
	"math"
	"slices"
)

const (
	// A text is foreign if its words are more surprising than those of all but this share of
	// known passages of its length…
	surprisingShare = 0.01
	// …and if they lie this part of the way from the usual words to unknown ones, which another
	// subject or genre in the same language does not reach.
	foreignWay = 1. / 3

	longestCompared = 1024
	mostCompared    = 5000
)

// language tells whether a text has the words of the known ones. A word's surprise is the
// negative logarithm of its rate in them.
type language struct {
	counts []int32
	total  int
	// sums adds up the surprise of the known words, each by the counts of the other units.
	sums   []float64
	limits map[int]float64
}

func surprise(count int32, total int) float64 {
	return math.Log((float64(total) + 1) / (float64(count) + 0.5))
}

func newLanguage(units []unit, symbols int) *language {
	l := &language{counts: make([]int32, symbols), sums: []float64{0}, limits: map[int]float64{}}
	tally := func(words []int32, sign int32) {
		for _, word := range words {
			l.counts[word] += sign
		}
		l.total += int(sign) * len(words)
	}
	for _, u := range units {
		tally(u.words, 1)
	}
	for _, u := range units {
		tally(u.words, -1)
		for _, word := range middle(u.words, max(longestCompared, 500_000/len(units))) {
			l.sums = append(l.sums, l.sums[len(l.sums)-1]+surprise(l.counts[word], l.total))
		}
		tally(u.words, 1)
	}
	return l
}

// middle returns at most so many words.
func middle(words []int32, most int) []int32 {
	spare := max(0, len(words)-most) / 2
	return words[spare : len(words)-spare]
}

func (l *language) foreign(words []int32) bool {
	sum := 0.0
	for _, word := range words {
		sum += surprise(l.counts[word], l.total)
	}
	return len(words) > 0 && len(l.sums) > 1 && sum/float64(len(words)) > l.limit(min(len(words), longestCompared, len(l.sums)-1))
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
	usual := l.sums[known] / float64(known)
	l.limits[length] = max(means[int((1-surprisingShare)*float64(len(means)))], usual+foreignWay*(surprise(0, l.total)-usual))
	return l.limits[length]
}
