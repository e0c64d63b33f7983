package attribute

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// A text is spelled as another language is if so many of its words are unknown, and their spelling is on average
	// odder than that of oddRank of the words that the known texts have once, which is so many standard deviations too odd.
	unknownShare, oddRank, oddDeviations = 0.45, 0.75, 3
	// With fewer words that occur once, their ranks say too little.
	fewestHapaxes = 100
)

// spelling is a character trigram model of the known texts' vocabulary. It tells a few words of a neighbouring
// language, which has the same articles and prepositions, from those of another subject.
type spelling struct {
	// counts has the trigrams, and their parts with 0 for the letters that are left out.
	counts map[[3]rune]float64
	// hapaxes holds, in order, the surprisal of each word that occurs once, by the other words.
	hapaxes []float64
}

func newSpelling(words []string, counts []int32) *spelling {
	s := &spelling{counts: map[[3]rune]float64{}}
	for i, word := range words {
		if counts[i] == 0 || !spelled(word) {
			continue
		}
		for _, g := range trigrams(word) {
			for _, part := range [][3]rune{g, {g[0], g[1]}, {0, g[1], g[2]}, {0, g[1]}} {
				s.counts[part]++
			}
		}
	}
	for i, word := range words {
		if counts[i] == 1 && spelled(word) {
			s.hapaxes = append(s.hapaxes, s.surprisal(word, 1))
		}
	}
	slices.Sort(s.hapaxes)
	return s
}

func spelled(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) })
}

func trigrams(word string) (all [][3]rune) {
	letters := []rune("  " + word + " ")
	for i := range len(letters) - 2 {
		all = append(all, [3]rune(letters[i:]))
	}
	return all
}

// surprisal is the mean over a word's letters, with bigrams as the trigrams' prior. A known word's own count is left out.
func (s *spelling) surprisal(word string, own float64) (mean float64) {
	const prior, smoothing, alphabet = 5, 0.1, 40
	all := trigrams(word)
	for _, g := range all {
		bigram := (s.counts[[3]rune{0, g[1], g[2]}] - own + smoothing) / (s.counts[[3]rune{0, g[1]}] - own + alphabet*smoothing)
		mean -= math.Log((s.counts[g]-own+prior*bigram)/(s.counts[[3]rune{g[0], g[1]}]-own+prior)) / float64(len(all))
	}
	return mean
}

// oddlySpelled is a rank test of a text's unknown words against the known texts' rarest.
func (l *language) oddlySpelled(words []int32) bool {
	unknown := slices.DeleteFunc(slices.Clone(words), func(word int32) bool { return l.counts[word] > 0 || !spelled(l.symbols[word]) })
	if float64(len(unknown)) < unknownShare*float64(len(words)) || len(l.spelling().hapaxes) < fewestHapaxes {
		return false
	}
	slices.Sort(unknown)
	unknown = slices.Compact(unknown)
	s, n, mean := l.spelling(), float64(len(unknown)), 0.0
	for _, word := range unknown {
		rank, _ := slices.BinarySearch(s.hapaxes, s.surprisal(l.symbols[word], 0))
		mean += float64(rank) / float64(len(s.hapaxes)) / n
	}
	return mean > oddRank && (mean-0.5)*math.Sqrt(12*n) > oddDeviations
}
