// Package conllu reads and writes CoNLL-U, the format of Universal Dependencies
// (https://universaldependencies.org/format.html), a sentence at a time.
//
// Entities are read from the MISC column, as NER=B-ORG or Stanza's ner=S-ORG.
package conllu

import (
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Blank is what an unfilled column holds.
const Blank = "_"

// Sentence is a block of comments and rows.
type Sentence struct {
	// Line is where the block starts in its file, from 1.
	Line int
	// Comments are whole lines, with their "#".
	Comments []string
	// Rows holds words, multi-word tokens and empty nodes in the file's order.
	Rows []Row
}

// Words returns the syntactic words, which are the rows that carry tags.
func (s *Sentence) Words() []*Row {
	words := make([]*Row, 0, len(s.Rows))
	for i := range s.Rows {
		if s.Rows[i].IsWord() {
			words = append(words, &s.Rows[i])
		}
	}
	return words
}

// Tagged returns the words with their annotations.
func (s *Sentence) Tagged() corpus.Tagged {
	words := s.Words()
	n := len(words)
	tagged := corpus.Tagged{Tokens: make([]string, n), UPOS: make([]string, n), Entities: make([]string, n)}
	for i, word := range words {
		tagged.Tokens[i], tagged.UPOS[i] = word.Form, word.UPOS
		tagged.Entities[i], _ = word.Entity()
	}
	tagged.Lemmas = filled(words, func(word *Row) string { return word.Lemma })
	tagged.Morphology = filled(words, func(word *Row) string { return word.Feats })
	tagged.Relations = filled(words, func(word *Row) string { return word.Deprel })
	for _, word := range words[:len(tagged.Relations)] {
		head, err := strconv.ParseInt(word.Head, 10, 32)
		if err != nil || head < 0 {
			head = -1
		}
		tagged.Heads = append(tagged.Heads, int32(head))
	}
	return tagged
}

// filled returns a column with "" for Blank, or nil if all of it is blank.
func filled(words []*Row, cell func(*Row) string) (column []string) {
	for i, word := range words {
		if cell(word) == Blank || cell(word) == "" {
			continue
		}
		if column == nil {
			column = make([]string, len(words))
		}
		column[i] = cell(word)
	}
	return column
}

// BorderedText returns the surface tokens with their spacing, and with the invisible marks
// by which a tokenizer finds just these words.
func (s *Sentence) BorderedText() string {
	var text strings.Builder
	covered, touching := 0, ""
	for _, row := range s.Rows {
		first, last, ok := row.span()
		if !ok || first <= covered {
			continue
		}
		covered = last
		text.WriteString(token.Between(touching, row.Form) + token.Whole(row.Form))
		if touching = row.Form; row.SpaceAfter() {
			text.WriteByte(' ')
			touching = ""
		}
	}
	return strings.TrimSuffix(text.String(), " ")
}
