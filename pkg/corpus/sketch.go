package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/pkg/text/token"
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

// ring is a power of two, and no less than passageWords.
const ring = 16

// sketcher sketches one text after another.
type sketcher struct {
	sketch
	// recent is a ring of the last words' hashes, and kept counts the words of the n-grams.
	recent  [ring]uint64
	n, kept uint
	ceiling uint32
}

// of sketches a text's word n-grams. A text of fewer words is one n-gram. The next call
// overwrites the sketch's hashes.
func (s *sketcher) of(text *Text, n uint) sketch {
	*s = sketcher{sketch: sketch{lowest: s.lowest[:0]}, n: n, ceiling: 1<<32 - 1}
	for _, sentence := range text.Sentences {
		s.addSentence(sentence)
	}
	if 0 < s.kept && s.kept < n {
		s.addRecent()
	}
	s.trim()
	return sketch{s.whole, s.words, s.lowest}
}

// addSentence has rules of its own for words, which need only be the same for every text.
func (s *sketcher) addSentence(text string) {
	var word uint64
	wrapping := isWrapping(text)
	for at := 0; at < len(text); {
		for ; at < len(text) && plain[text[at]] != 0; at++ {
			word = extend(word, rune(plain[text[at]]))
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if at += size; r >= utf8.RuneSelf && unicode.In(r, unicode.L, unicode.M, unicode.N) {
			if word = extend(word, unicode.ToLower(r)); !token.Unspaced(r) { // or else it has to stand for a word
				continue
			}
		}
		if word != 0 {
			s.addWord(word, wrapping)
			word = 0
		}
		if r == ' ' || unicode.IsSpace(r) {
			wrapping = at < len(text) && opensWrapping[text[at]] && isWrapping(text[at:])
		}
	}
	if word != 0 {
		s.addWord(word, wrapping)
	}
}

func extend(word uint64, r rune) uint64 { return (word+uint64(r))*0x100000001b3 + 1 }

// plain holds the lower case of each ASCII letter or digit.
var plain = func() (table [256]byte) {
	for b := range byte(utf8.RuneSelf) {
		if unicode.In(rune(b), unicode.L, unicode.N) {
			table[b] = b | 0x20
		}
	}
	return table
}()

var opensWrapping = [256]bool{'@': true, 'R': true, 'h': true}

// isWrapping reports whether a text starts with what a copy gains as it is passed on.
func isWrapping(text string) bool {
	if rest, found := strings.CutPrefix(text, "RT"); found {
		next, _ := utf8.DecodeRuneInString(rest)
		return rest == "" || unicode.IsSpace(next)
	}
	return strings.HasPrefix(text, "@") || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

func (s *sketcher) addWord(word uint64, wrapping bool) {
	if s.whole, s.words = mix(s.whole, word), s.words+1; wrapping {
		return
	}
	if s.recent[s.kept%ring], s.kept = word, s.kept+1; s.kept >= s.n {
		s.addRecent()
	}
}

func (s *sketcher) addRecent() {
	var hash uint64
	for back := range s.n {
		hash = mix(hash, s.recent[(s.kept-1-back)%ring])
	}
	if low := uint32(hash >> 32); low <= s.ceiling {
		if s.lowest = append(s.lowest, low); len(s.lowest) == 2*sketchSize {
			s.trim()
		}
	}
}

func (s *sketcher) trim() {
	sortHashes(s.lowest)
	if s.lowest = slices.Compact(s.lowest); len(s.lowest) >= sketchSize {
		s.lowest, s.ceiling = s.lowest[:sketchSize], s.lowest[sketchSize-1]
	}
}

// sortHashes places each of a few by counting the lower ones, which takes no branches.
func sortHashes(hashes []uint32) {
	var few [32]uint64
	if len(hashes) > len(few) {
		slices.Sort(hashes)
		return
	}
	for i, hash := range hashes {
		few[i] = uint64(hash)<<8 | uint64(i)
	}
	for _, own := range few[:len(hashes)] {
		var lower uint64
		for _, other := range few[:len(hashes)] {
			lower += (other - own) >> 63
		}
		hashes[lower] = uint32(own >> 8)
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
