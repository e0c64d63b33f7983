package tagger

import (
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Session tags many sentences as [Tagger.Tag] does, but splits and looks up each distinct stretch
// between spaces only once. It is not safe for concurrent use.
type Session struct {
	// Forms numbers the words that were met.
	Forms token.Index

	tagger   *Tagger
	entities bool
	words    []*word // by form
	chunks   token.Index
	// pieces holds the forms of one chunk after another, and starts the place of each chunk in it, and then the end.
	pieces, starts []int32

	// These serve one sentence after another.
	labelled []Labelled
	forms    []string
	known    []*word
	slots    []slot
}

// Labelled is a word of a session, by its number among the Forms.
type Labelled struct {
	Form        int32
	tag, entity uint8
}

// NewSession starts one. Leaving out the entities saves a third of the time.
func (t *Tagger) NewSession(entities bool) *Session {
	return &Session{tagger: t, entities: entities && t.findsEntities(), starts: []int32{0}}
}

// Tag labels a sentence. The result is good until the next call.
func (s *Session) Tag(sentence string) []Labelled {
	s.labelled, s.forms, s.known = s.labelled[:0], s.forms[:0], s.known[:0]
	for start := 0; start < len(sentence); {
		end := start
		for end < len(sentence) && sentence[end] != ' ' {
			end++
		}
		for _, form := range s.split(sentence, start, end) {
			s.labelled = append(s.labelled, Labelled{Form: form})
			s.forms, s.known = append(s.forms, s.Forms.Strings[form]), append(s.known, s.words[form])
		}
		start = end + 1
	}
	s.slots = s.tagger.pad(s.slots[:0], s.forms, s.known)
	s.tagger.chooseTags(s.slots)
	if s.entities {
		s.tagger.chooseEntities(s.slots)
	}
	for i, slot := range s.slots[margin : len(s.slots)-margin] {
		s.labelled[i].tag, s.labelled[i].entity = slot.tag, slot.entity
	}
	return s.labelled
}

// Labels returns a word's part of speech, and its type of entity or "".
func (s *Session) Labels(word Labelled) (upos, entity string) {
	return s.tagger.Tags[word.tag], s.tagger.entityType(word.entity)
}

func (s *Session) split(sentence string, start, end int) []int32 {
	id := s.chunks.Within(sentence, start, end)
	if int(id)+1 == len(s.starts) {
		tokenizer := &s.tagger.Tokenizer
		for _, form := range tokenizer.expand(tokenizer.split(nil, sentence[start:end])) {
			if s.pieces = append(s.pieces, s.Forms.ID(form)); len(s.words) < len(s.Forms.Strings) {
				s.words = append(s.words, s.tagger.lookUp(form))
			}
		}
		s.starts = append(s.starts, int32(len(s.pieces)))
	}
	return s.pieces[s.starts[id]:s.starts[id+1]]
}
