package corpus

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// sketchSize is how many trigrams stand for a text. Shorter texts are compared exactly.
	sketchSize = 128
	// keys is how many of its lowest trigrams a text is filed under. Two texts that overlap
	// by half share one of them, but for one time in 2^keys.
	keys = 8
	// neighbours is how many of the texts under a key each is compared with, so that a
	// common trigram does not make the work grow with the square of the corpus.
	neighbours = 3
)

// sketch is what is kept of a text to find its copies.
type sketch struct {
	// whole hashes all the words, whatever their case and the punctuation between them.
	whole uint64
	words int
	// lowest holds the lowest hashes of the word trigrams, in order.
	lowest []uint32
}

// sketcher sketches one text after another.
type sketcher struct {
	sketch
	// last holds the hashes of the two words before, and kept counts the words of trigrams.
	last    [2]uint64
	kept    int
	ceiling uint32
}

func (s *sketcher) of(text Text) sketch {
	*s = sketcher{sketch: sketch{lowest: s.lowest[:0]}, ceiling: 1<<32 - 1}
	for _, sentence := range text.Sentences {
		for chunk := range strings.FieldsSeq(sentence) {
			s.addChunk(chunk)
		}
	}
	if 0 < s.kept && s.kept < 3 {
		s.addTrigram(mix(s.last[0], s.last[1]))
	}
	s.trim()
	return sketch{s.whole, s.words, slices.Clone(s.lowest)}
}

// addChunk takes what stands between two spaces. It has rules of its own for words, which
// need only be the same for every text, and are many times faster than the tokenizer's.
func (s *sketcher) addChunk(chunk string) {
	// These are what a copy gains as it is passed on.
	wrapping := chunk[0] == '@' || chunk == "RT" || strings.HasPrefix(chunk, "http://") || strings.HasPrefix(chunk, "https://")
	var word uint64
	for _, r := range chunk {
		inside, alone := 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9', false
		if r < utf8.RuneSelf {
			r |= 0x20
		} else if inside = unicode.In(r, unicode.L, unicode.M, unicode.N); inside {
			r, alone = unicode.ToLower(r), r >= 0x0e00 && unicode.In(r, unspaced...)
		}
		if inside {
			word = (word+uint64(r))*0x100000001b3 + 1
		}
		if (!inside || alone) && word != 0 {
			s.addWord(word, wrapping)
			word = 0
		}
	}
	if word != 0 {
		s.addWord(word, wrapping)
	}
}

// unspaced lists the scripts in which each character has to stand for a word.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func (s *sketcher) addWord(word uint64, wrapping bool) {
	if s.whole, s.words = mix(s.whole, word), s.words+1; wrapping {
		return
	}
	if s.kept++; s.kept >= 3 {
		s.addTrigram(mix(mix(s.last[0], s.last[1]), word))
	}
	s.last = [2]uint64{s.last[1], word}
}

func (s *sketcher) addTrigram(hash uint64) {
	if low := uint32(hash >> 32); low <= s.ceiling {
		if s.lowest = append(s.lowest, low); len(s.lowest) == 2*sketchSize {
			s.trim()
		}
	}
}

func (s *sketcher) trim() {
	slices.Sort(s.lowest)
	if s.lowest = slices.Compact(s.lowest); len(s.lowest) >= sketchSize {
		s.lowest, s.ceiling = s.lowest[:sketchSize], s.lowest[sketchSize-1]
	}
}

// mix is a fixed hash, so that every run joins the same texts.
func mix(a, b uint64) uint64 {
	h := (a*0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9
	return (h ^ h>>29) * 0x94d049bb133111eb
}

// alike reports whether two texts share at least half of the trigrams that either has.
func alike(a, b []uint32) bool {
	shared, either := 0, 0
	for ; either < sketchSize && len(a)+len(b) > 0; either++ {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			a = a[1:]
		case len(a) == 0 || b[0] < a[0]:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return 2*shared >= either
}

// linkCopies joins the texts that are copies or near-copies, and returns each one's number of words.
func linkCopies(texts []Text, copies forest) (words []int) {
	var s sketcher
	sketches, seen := make([][]uint32, len(texts)), make(map[uint64]int, len(texts))
	filed := make([]uint64, 0, keys*len(texts)) // a trigram's hash, then a text's index
	for i, text := range texts {
		made := s.of(text)
		if words = append(words, made.words); made.words == 0 {
			continue
		}
		if first, met := seen[made.whole]; met {
			copies.join(first, i)
			continue
		}
		seen[made.whole], sketches[i] = i, made.lowest
		for _, key := range made.lowest[:min(keys, len(made.lowest))] {
			filed = append(filed, uint64(key)<<32|uint64(i))
		}
	}
	slices.Sort(filed)
	for start, end := 0, 1; start < len(filed); start, end = end, end+1 {
		for end < len(filed) && filed[end]>>32 == filed[start]>>32 {
			end++
		}
		linkNeighbours(filed[start:end], sketches, copies)
	}
	return words
}

// linkNeighbours compares the texts under one key, in an order that brings like ones together.
func linkNeighbours(filed []uint64, sketches [][]uint32, copies forest) {
	if len(filed) > neighbours+1 {
		slices.SortFunc(filed, func(a, b uint64) int {
			return cmp.Or(slices.Compare(sketches[uint32(a)], sketches[uint32(b)]), cmp.Compare(a, b))
		})
	}
	for at, entry := range filed {
		for _, before := range filed[max(0, at-neighbours):at] {
			if i, j := int(uint32(entry)), int(uint32(before)); alike(sketches[i], sketches[j]) {
				copies.join(i, j)
			}
		}
	}
}

// forest holds sets of indices. The lowest of a set stands for it.
type forest []int

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(i int) int {
	for f[i] != i {
		f[i], i = f[f[i]], f[f[i]]
	}
	return i
}

func (f forest) join(i, j int) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}
