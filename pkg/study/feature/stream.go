package feature

import (
	"slices"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// stream is a corpus's sentences as indices into a list of symbols.
type stream struct {
	token.Index
	all []int32
	// starts has the place of each sentence in all, and then the end.
	starts []int
	// joint stands between two sentences of a document.
	joint []int32
}

func newStream() *stream { return &stream{starts: []int{0}} }

func (s *stream) endSentence() { s.starts = append(s.starts, len(s.all)) }

// padded is join with the joint at both ends of each sentence, and no n-gram running from one into the next.
func (s *stream) padded(sentences []int32) (joined []int32) {
	for _, i := range sentences {
		if sentence := s.all[s.starts[i]:s.starts[i+1]]; len(sentence) > 0 {
			joined = append(append(append(append(joined, s.joint...), sentence...), s.joint...), ngram.Break)
		}
	}
	return joined
}

// join returns a document's symbols, which no caller may change.
func (s *stream) join(sentences []int32) []int32 {
	if len(sentences) == 1 {
		return slices.Clip(s.all[s.starts[sentences[0]]:s.starts[sentences[0]+1]])
	}
	size := 0
	for _, i := range sentences {
		size += s.starts[i+1] - s.starts[i] + len(s.joint)
	}
	joined := make([]int32, 0, size)
	for _, i := range sentences {
		sentence := s.all[s.starts[i]:s.starts[i+1]]
		if len(joined) > 0 && len(sentence) > 0 {
			joined = append(joined, s.joint...)
		}
		joined = append(joined, sentence...)
	}
	return joined
}
