package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sketchSize is how many n-grams stand for a text. Shorter texts are compared exactly.
const sketchSize = 128

// sketch is what is kept of a text to find its copies.
type sketch struct {
	// whole hashes all the words, whatever their case and the punctuation between them.
	whole uint64
	words int
	// lowest holds the lowest hashes of the word n-grams, in order.
	lowest []uint32
}

// sketcher sketches one text after another.
type sketcher struct {
	sketch
	// recent holds the hashes of the last n words, and kept counts the words of the n-grams.
	recent  [passageWords]uint64
	n, kept int
	ceiling uint32
}

// of sketches a text's word n-grams. A text of fewer words is one n-gram.
func (s *sketcher) of(text Text, n int) sketch {
	*s = sketcher{sketch: sketch{lowest: s.lowest[:0]}, n: n, ceiling: 1<<32 - 1}
	for _, sentence := range text.Sentences {
		for chunk := range strings.FieldsSeq(sentence) {
			s.addChunk(chunk)
		}
	}
	if 0 < s.kept && s.kept < n {
		s.addRecent()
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
	copy(s.recent[1:s.n], s.recent[:])
	if s.recent[0], s.kept = word, s.kept+1; s.kept >= s.n {
		s.addRecent()
	}
}

func (s *sketcher) addRecent() {
	var hash uint64
	for _, word := range s.recent[:s.n] {
		hash = mix(hash, word)
	}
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

// overlap returns the share that two sketched texts have in common of the n-grams that either has,
// and how many those are.
func overlap(a, b []uint32) (share float64, shared int) {
	i, j, either := 0, 0, 0
	for ; either < sketchSize && i < len(a) && j < len(b); either++ {
		// Arithmetic takes the place of a branch that cannot be predicted.
		difference := int64(a[i]) - int64(b[j])
		i, j = i+int(uint64(difference-1)>>63), j+int(uint64(-difference-1)>>63)
	}
	shared = i + j - either
	either = min(sketchSize, either+len(a)-i+len(b)-j)
	return float64(shared) / float64(either), shared
}
