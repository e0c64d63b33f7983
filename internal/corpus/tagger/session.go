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
	words    []piece // by form
	chunks   token.Index
	// pieces holds the words of one chunk after another, and starts the place of each chunk in it, and then the end.
	pieces []piece
	starts []int32

	// These serve one sentence after another.
	labelled []Labelled
	slots    []slot
}

// piece is a form with the word that it is, unless its context respells it.
type piece struct {
	word       *word
	form       int32
	mayRespell bool
}

// Labelled is a word of a session, by its number among the Forms.
type Labelled struct {
	Form        int32
	tag, entity uint16
}

// NewSession starts one. Leaving out the entities saves a third of the time.
func (t *Tagger) NewSession(entities bool) *Session {
	return &Session{tagger: t, entities: entities && t.findsEntities(), starts: []int32{0}}
}

// Tag labels a sentence. The result is good until the next call.
func (s *Session) Tag(sentence string) []Labelled {
	s.labelled, s.slots = s.labelled[:0], append(s.slots[:0], edges...)
	mayRespell := false
	for start := 0; start < len(sentence); {
		end := start
		for end < len(sentence) && sentence[end] != ' ' {
			end++
		}
		for _, p := range s.split(sentence, start, end) {
			s.labelled, s.slots = append(s.labelled, Labelled{Form: p.form}), append(s.slots, slot{word: p.word})
			mayRespell = mayRespell || p.mayRespell
		}
		start = end + 1
	}
	s.slots = append(s.slots, edges...)
	if mayRespell {
		s.respell()
	}
	s.tagger.chooseTags(s.slots)
	if s.entities {
		s.tagger.chooseEntities(s.slots)
	}
	for i, slot := range s.slots[margin : len(s.slots)-margin] {
		s.labelled[i].tag, s.labelled[i].entity = uint16(slot.tag), uint16(slot.entity)
	}
	return s.labelled
}

func (s *Session) respell() {
	var written, spelled [usualLength]string
	forms := written[:0]
	for _, word := range s.labelled {
		forms = append(forms, s.Forms.Strings[word.Form])
	}
	for i, form := range s.tagger.spell(spelled[:0], forms) {
		if form != forms[i] {
			s.slots[margin+i].word = s.tagger.lookUp(form)
		}
	}
}

// Labels returns a word's part of speech, and its type of entity or "".
func (s *Session) Labels(word Labelled) (upos, entity string) {
	return s.tagger.Tags[word.tag], s.tagger.entityType(uint8(word.entity))
}

func (s *Session) split(sentence string, start, end int) []piece {
	id := s.chunks.Within(sentence, start, end)
	if int(id)+1 == len(s.starts) {
		tokenizer := &s.tagger.Tokenizer
		for _, form := range tokenizer.expand(tokenizer.split(nil, sentence[start:end])) {
			number := s.Forms.ID(form)
			if int(number) == len(s.words) {
				s.words = append(s.words, piece{s.tagger.lookUp(form), number, s.tagger.mayRespell(form)})
			}
			s.pieces = append(s.pieces, s.words[number])
		}
		s.starts = append(s.starts, int32(len(s.pieces)))
	}
	return s.pieces[s.starts[id]:s.starts[id+1]]
}
