package word2vec

import (
	"cmp"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Text is what a model learns from. Contexts never cross a sentence's end.
type Text struct {
	Words []string
	// Sentences hold positions in Words.
	Sentences [][]int32
}

// Add appends a sentence. The index numbers the words of all of them.
func (t *Text) Add(index *token.Index, words []string) {
	sentence := lists.Map(words, index.ID)
	t.Words = index.Strings
	t.Sentences = append(t.Sentences, sentence)
}

// vocabulary is the words that get a vector, most frequent first.
type vocabulary struct {
	words  []string
	counts []int
	// entries has one element for each of the text's words.
	entries []entry
}

type entry struct {
	// word is its number in the vocabulary.
	word uint32
	// keep is the chance that a token is trained on, out of 2³¹.
	keep uint32
}

func newVocabulary(text Text, options Options) vocabulary {
	counts := make([]int, len(text.Words))
	for _, sentence := range text.Sentences {
		for _, word := range sentence {
			counts[word]++
		}
	}
	var kept []int
	tokens := 0
	for word, count := range counts {
		if count >= options.MinCount {
			kept = append(kept, word)
			tokens += count
		}
	}
	slices.SortFunc(kept, func(a, b int) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(text.Words[a], text.Words[b]))
	})
	v := vocabulary{entries: make([]entry, len(text.Words))}
	for row, word := range kept {
		v.words = append(v.words, text.Words[word])
		v.counts = append(v.counts, counts[word])
		chance := keepChance(float64(counts[word])/float64(tokens), options.Sample)
		v.entries[word] = entry{word: uint32(row), keep: uint32(chance * (1 << 31))}
	}
	return v
}

// keepChance is the rule of the original program, which differs from its paper's.
func keepChance(share, sample float64) float64 {
	if sample == 0 {
		return 1
	}
	return min(1, math.Sqrt(sample/share)+sample/share)
}
