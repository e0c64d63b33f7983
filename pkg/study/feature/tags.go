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
	// Lengths gives each sentence's number of tokens.
	Lengths []int32
}

// Token is a word with its tags. Outside an entity, Entity is empty.
type Token struct{ Form, UPOS, Entity string }

type packer struct {
	Tags
	forms token.Index
	// types lists those of each form.
	types [][]int32
}

func (p *packer) add(sentence corpus.Tagged) {
	for i, form := range sentence.Tokens {
		entity := ""
		if i < len(sentence.Entities) {
			entity = sentence.Entities[i]
		}
		p.Tokens = append(p.Tokens, p.typeOf(p.forms.ID(form), sentence.UPOS[i], entity))
	}
	p.Lengths = append(p.Lengths, int32(len(sentence.Tokens)))
}

func (p *packer) typeOf(form int32, upos, entity string) int32 {
	if int(form) == len(p.types) {
		p.types = append(p.types, nil)
	}
	for _, known := range p.types[form] {
		if t := &p.Types[known]; t.UPOS == upos && t.Entity == entity {
			return known
		}
	}
	p.types[form] = append(p.types[form], int32(len(p.Types)))
	p.Types = append(p.Types, Token{p.forms.Strings[form], strings.Clone(upos), strings.Clone(entity)})
	return int32(len(p.Types) - 1)
}
