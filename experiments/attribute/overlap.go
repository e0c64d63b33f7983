package attribute

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Texts are compared by their shingles, which are runs of words (Broder 1997). Formulaic texts share many,
// so only those count that follow each other in both texts, in chains that are longer than a sentence.
const (
	shingleWords = corpus.FormulaWords
	// A chain needs longChain shingles, or shortChain in a short text. It goes on over maxGap words
	// that differ, of which maxShift are in one text alone.
	longChain, shortChain, maxGap, maxShift = 32, 16, 64, 4
	// One text holds another if their chains have this part of the shorter one's shingles.
	heldShare = 0.25
	// A shingle that more known texts have is a formula, such as a licence.
	maxHolders = 10
	maxPlaces  = 16
	filterBits = 24
)

// eachShingle visits a rolling hash of each shingle, and returns their number and a hash of the whole text.
func eachShingle(text span, sentences [][]int32, visit func(at int, hash uint64)) (count int, whole uint64) {
	const odd = 0x9e3779b97f4a7c15
	var hash uint64
	count = 1 - shingleWords
	for _, sentence := range text.sentences {
		for _, word := range sentences[sentence] {
			mixed := (uint64(word) + 1) * odd
			mixed ^= mixed >> 29
			hash = hash<<(64/shingleWords) + mixed // older words are shifted out
			whole = whole*odd + mixed
			count++
			if count > 0 {
				visit(count, hash*odd)
			}
		}
	}
	return count, whole
}

// shingleIndex holds the shingles of the texts in question.
type shingleIndex struct {
	sentences [][]int32
	// filter has a bit for each, and spares most look-ups in the map.
	filter   []uint64
	shingles map[uint64]*shingle
	wholes   map[uint64][]int
	sizes    []int
}

type shingle struct {
	places []place
	// holders counts the known texts that have it, and last is the latest of them, from 1.
	holders, last int32
}

type place struct{ text, at int32 }

func newShingleIndex(asked []span, sentences [][]int32) *shingleIndex {
	x := &shingleIndex{sentences: sentences, filter: make([]uint64, 1<<filterBits/64),
		shingles: map[uint64]*shingle{}, wholes: map[uint64][]int{}}
	for i, text := range asked {
		size, whole := eachShingle(text, sentences, func(at int, hash uint64) {
			bit := hash >> (64 - filterBits)
			x.filter[bit/64] |= 1 << (bit % 64)
			s := x.shingles[hash]
			if s == nil {
				s = &shingle{}
				x.shingles[hash] = s
			}
			if len(s.places) < maxPlaces {
				s.places = append(s.places, place{int32(i), int32(at)})
			}
		})
		x.sizes = append(x.sizes, size)
		if size > 0 {
			x.wholes[whole] = append(x.wholes[whole], i)
		}
	}
	return x
}

// hit is a shingle of the index in a known text.
type hit struct {
	*shingle
	at int
}

func (x *shingleIndex) hitsIn(text span, number int32) (hits []hit, size int, whole uint64) {
	size, whole = eachShingle(text, x.sentences, func(at int, hash uint64) {
		if bit := hash >> (64 - filterBits); x.filter[bit/64]>>(bit%64)&1 == 0 {
			return
		}
		s := x.shingles[hash]
		if s == nil || s.holders > maxHolders {
			return
		}
		if s.last != number+1 {
			s.holders, s.last = s.holders+1, number+1
		}
		hits = append(hits, hit{s, at})
	})
	return hits, size, whole
}

// chain is some shingles in the same order in a known text and one in question. It ends at a place in each.
type chain struct {
	asked         place
	known, length int
}

// overlapping returns the texts in question that a known text of some size holds, or is held in.
func (x *shingleIndex) overlapping(hits []hit, size int) (texts []int) {
	var open []chain
	shared := map[int32]int{}
	end := func(before int) {
		open = slices.DeleteFunc(open, func(c chain) bool {
			other := x.sizes[c.asked.text]
			if c.known < before && c.length >= min(longChain, max(shortChain, min(size, other)/2), (max(size, other)+1)/2) {
				shared[c.asked.text] += c.length
			}
			return c.known < before
		})
	}
	for _, h := range hits {
		if h.holders > maxHolders {
			continue
		}
		end(h.at - maxGap)
		for _, p := range h.places {
			at := slices.IndexFunc(open, func(c chain) bool {
				shift := int(p.at-c.asked.at) - (h.at - c.known)
				return c.asked.text == p.text && c.known < h.at && max(shift, -shift) <= maxShift
			})
			if at < 0 {
				open = append(open, chain{p, h.at, 1})
			} else {
				open[at] = chain{p, h.at, open[at].length + 1}
			}
		}
	}
	end(size + 1)
	for text, count := range shared {
		if float64(count) >= heldShare*float64(min(size, x.sizes[text])) {
			texts = append(texts, int(text))
		}
	}
	return texts
}

// findCopies returns the known texts that copy a text in question, nearly copy it, hold it or are held in it.
// Originals has one of them for each text in question, or -1.
func findCopies(known, asked []span, sentences [][]int32) (copies []bool, originals []int) {
	x := newShingleIndex(asked, sentences)
	copies, originals = make([]bool, len(known)), slices.Repeat([]int{-1}, len(asked))
	mark := func(k int, texts []int) {
		for _, i := range texts {
			copies[k] = true
			if originals[i] < 0 {
				originals[i] = k
			}
		}
	}
	hits, sizes := make([][]hit, len(known)), make([]int, len(known))
	for k, text := range known {
		var whole uint64
		hits[k], sizes[k], whole = x.hitsIn(text, int32(k))
		if same := x.wholes[whole]; same != nil {
			mark(k, same)
			x.wholes[whole] = same[:1] // the others have their original
		}
	}
	for k := range known {
		if hits[k] != nil {
			mark(k, x.overlapping(hits[k], sizes[k]))
		}
	}
	return copies, originals
}
