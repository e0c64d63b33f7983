package main

import (
	"fmt"
	"math"
)

// rivals are a corpus and two feature sets, each of which is set against the 100 commonest words on the same folds.
type rivals struct {
	corpus string
	draw   func(*trial) []text
	sets   [2]string
}

var rivalSets = map[string]string{
	"30 words":     "{top: 30}",
	"1000 words":   "{top: 1000}",
	"letter pairs": "{of: chars, ngrams: [2, 2], top: 100}",
	"naive Bayes":  "{top: 100, model: naive-bayes}",
}

var eightComparisons = []rivals{
	{"two authors, 6 books", func(t *trial) []text { return t.realAuthors(2, 200) }, [2]string{"1000 words", "letter pairs"}},
	{"four authors, 12 books", func(t *trial) []text { return t.realAuthors(4, 200) }, [2]string{"1000 words", "30 words"}},
	{"dialect, 10 books", func(t *trial) []text { return t.plant(t.novels(10, perBook), 0.8) }, [2]string{"letter pairs", "naive Bayes"}},
	{"dialect, 20 books", func(t *trial) []text { return t.plant(t.novels(20, perBook), 0.8) }, [2]string{"1000 words", "letter pairs"}},
}

func (t *trial) differences() observed {
	seen := observed{}
	for _, r := range eightComparisons {
		features := fmt.Sprintf("features: {a: %s, b: %s, words: {top: 100}}\n", rivalSets[r.sets[0]], rivalSets[r.sets[1]])
		compared := must(t.classify(grouped+features+together, r.draw(t)).Table("e/comparisons.csv"))
		for i, row := range rows(compared, "other_features=words") {
			seen.stated(r.corpus+", "+r.sets[i]+": difference", row, "difference")
		}
	}
	return seen
}

func init() {
	finds := func(low, truth, high float64) bool { return low*high > 0 && math.Signbit(low) == math.Signbit(truth) }
	var all []string
	var figures []figure
	for _, r := range eightComparisons {
		for _, set := range r.sets {
			name := r.corpus + ", " + set
			difference := name + ": difference"
			all = append(all, difference)
			figures = append(figures, mean(difference),
				overIntervals(name+": coverage", covers, difference), overIntervals(name+": found", finds, difference))
		}
	}
	figures = append(figures, overIntervals("coverage", covers, all...).atLeast(0.92),
		overIntervals("found", finds, all...).atLeast(0.15))
	register(design{"comparisons", "eight comparisons with the 100 commonest words", (*trial).differences, figures, 0})
}
