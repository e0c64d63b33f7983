package feature

import (
	"math"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// stream is a corpus's sentences as indices into a list of symbols.
type stream struct {
	token.Index
	// all holds an index in 16 bits, since it stays in memory. A larger one takes three places, of which the first is wide.
	all []uint16
	// starts has the place of each sentence in all, and then the end.
	starts []int
	// joint stands between two sentences of a document.
	joint []int32
}

const wide = math.MaxUint16

func newStream() *stream { return &stream{starts: []int{0}} }

func (s *stream) add(symbol int32) {
	if symbol < wide {
		s.all = append(s.all, uint16(symbol))
	} else {
		s.all = append(s.all, wide, uint16(symbol>>16), uint16(symbol))
	}
}

func (s *stream) endSentence() { s.starts = append(s.starts, len(s.all)) }

func (s *stream) appendSentence(to []int32, sentence int32) []int32 {
	stored := s.all[s.starts[sentence]:s.starts[sentence+1]]
	for i := 0; i < len(stored); i++ {
		symbol := int32(stored[i])
		if symbol == wide {
			symbol, i = int32(stored[i+1])<<16|int32(stored[i+2]), i+2
		}
		to = append(to, symbol)
	}
	return to
}

// padded is join with the joint at both ends of each sentence, and no n-gram running from one into the next.
func (s *stream) padded(joined, sentences []int32) []int32 {
	for _, i := range sentences {
		if s.starts[i] < s.starts[i+1] {
			joined = append(append(s.appendSentence(append(joined, s.joint...), i), s.joint...), ngram.Break)
		}
	}
	return joined
}

// join writes a document's symbols into an empty list.
func (s *stream) join(joined, sentences []int32) []int32 {
	for _, i := range sentences {
		if len(joined) > 0 && s.starts[i] < s.starts[i+1] {
			joined = append(joined, s.joint...)
		}
		joined = s.appendSentence(joined, i)
	}
	return joined
}
