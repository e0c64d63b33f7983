package feature

import (
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Tags holds tagged sentences compactly.
type Tags struct {
	// Types lists the distinct tokens, and Tokens has an index into it for each of the text's.
	Types  []Token
	Tokens []int32
	// Distances says how many tokens after each of Tokens its head stands, or 0 if it has none.
	Distances []int32
	// Lengths gives each sentence's number of tokens.
	Lengths []int32
}

// Token is a word with its annotations, of which any but the part of speech may be empty.
type Token struct {
	Form, UPOS, Entity string
	Lemma, Morphology  string
	// Head is the head's part of speech, or ROOT.
	Head, Relation string
}

type packer struct {
	Tags
	forms token.Index
	// types lists those of each form.
	types [][]int32
}

func at[T any](column []T, i int) (value T) {
	if i < len(column) {
		value = column[i]
	}
	return value
}

func (p *packer) add(s corpus.Tagged) {
	for i, form := range s.Tokens {
		t := Token{Form: form, UPOS: s.UPOS[i], Entity: at(s.Entities, i), Lemma: at(s.Lemmas, i), Morphology: at(s.Morphology, i),
			Relation: at(s.Relations, i)}
		distance := int32(0)
		switch head := at(s.Heads, i); {
		case t.Relation == "" || head < 0:
		case head == 0:
			t.Head = "ROOT"
		default:
			t.Head, distance = at(s.UPOS, int(head-1)), head-1-int32(i)
		}
		p.Tokens, p.Distances = append(p.Tokens, p.typeOf(t)), append(p.Distances, distance)
	}
	p.Lengths = append(p.Lengths, int32(len(s.Tokens)))
}

func (p *packer) typeOf(t Token) int32 {
	form := p.forms.ID(t.Form)
	if int(form) == len(p.types) {
		p.types = append(p.types, nil)
	}
	for _, known := range p.types[form] {
		if p.Types[known] == t {
			return known
		}
	}
	t.Form, t.UPOS, t.Entity = p.forms.Strings[form], strings.Clone(t.UPOS), strings.Clone(t.Entity)
	p.types[form], p.Types = append(p.types[form], int32(len(p.Types))), append(p.Types, t)
	return int32(len(p.Types) - 1)
}
