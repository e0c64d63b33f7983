package cnn

import (
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
)

// passageLength fits nine documents in ten, so that their length says nothing to the network.
func passageLength(documents []example, pool int) int {
	if pool == 0 {
		return 0
	}
	lengths := lists.Map(documents, func(document example) int { return len(document.words) })
	slices.Sort(lengths)
	return max(width, min(pool, lengths[len(lengths)/10]))
}

// passages cuts one epoch's examples, in random order. Every document gives equally
// many, so that balanced classes stay balanced.
func passages(documents []example, pool int, random *rand.Rand) []example {
	each := 1
	if pool > 0 {
		words := 0
		for _, document := range documents {
			words += len(document.words)
		}
		each = max(1, (words/len(documents)+pool/2)/pool)
	}
	cut := make([]example, 0, each*len(documents))
	for _, document := range documents {
		length := len(document.words)
		if pool > 0 {
			length = min(length, pool)
		}
		starts := len(document.words) - length + 1
		offset := random.IntN(starts)
		for i := range each {
			cut = append(cut, example{document.words[(offset+i*starts/each)%starts:][:length], document.label, document.weight})
		}
	}
	random.Shuffle(len(cut), func(i, j int) { cut[i], cut[j] = cut[j], cut[i] })
	return cut
}
