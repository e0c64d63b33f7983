package explorer

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const (
	sampleSeed = 1
	// blockBytes is the size of the blocks that long texts are sampled in, so that each is represented.
	blockBytes = 4000
)

// excerpt is the sentences of a text from one up to another.
type excerpt struct {
	text, from, to int
	// first is the place of the text's first sentence in its corpus.
	first int
}

// sample draws about so many bytes of text, and returns the share of each class and the bytes that it took.
func (c Corpus) sample(room float64) (excerpts []excerpt, shares []float64, taken int) {
	shares = c.allot(room)
	random, first := seed.Stream(sampleSeed, "explorer"), 0
	for i := range c.Texts {
		sentences := c.Texts[i].Sentences
		for from, to := 0, 0; from < len(sentences); from = to {
			size := 0
			for ; to < len(sentences) && size < blockBytes; to++ {
				size += len(sentences[to])
			}
			if random.Float64() >= shares[c.Class[i]] {
				continue
			}
			taken += size
			if last := len(excerpts) - 1; last >= 0 && excerpts[last].text == i && excerpts[last].to == from {
				excerpts[last].to = to
			} else {
				excerpts = append(excerpts, excerpt{i, from, to, first})
			}
		}
		first += len(sentences)
	}
	return excerpts, shares, taken
}

// allot gives the disputed texts up to half of the room, and each class an equal part of the
// rest. What a small class leaves over goes to the larger ones.
func (c Corpus) allot(room float64) []float64 {
	sizes, shares := make([]float64, len(c.Classes)), make([]float64, len(c.Classes))
	total := 0.0
	for i := range c.Texts {
		for _, sentence := range c.Texts[i].Sentences {
			sizes[c.Class[i]] += float64(len(sentence))
			total += float64(len(sentence))
		}
	}
	give := func(class int, most float64) {
		shares[class] = min(1, most/max(1, sizes[class]))
		room -= shares[class] * sizes[class]
	}
	var waiting []int
	for class, size := range sizes {
		if c.Disputed && class == len(sizes)-1 {
			give(class, max(room/2, room-(total-size)))
		} else {
			waiting = append(waiting, class)
		}
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	for i, class := range waiting {
		give(class, room/float64(len(waiting)-i))
	}
	return shares
}
