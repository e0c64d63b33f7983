package feature

import (
	"context"
	"encoding/binary"
	"iter"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/tagger"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Tags holds tagged sentences compactly.
type Tags struct {
	// Types lists the distinct tokens, and Tokens has an index into it for each of the text's.
	Types  []Token
	Tokens []byte
	// Distances says how many tokens after each of Tokens its head stands, or 0 if it has none. It ends with the last that has one.
	Distances []int32
	// Lengths gives each sentence's number of tokens, and Sizes its bytes in Tokens.
	Lengths, Sizes []int32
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
	// count is the number of tokens, and ended the bytes of the finished sentences.
	count, ended int
}

func (p *packer) addToken(id int32) {
	p.Tokens, p.count = binary.AppendUvarint(p.Tokens, uint64(id)), p.count+1
}

func (p *packer) endSentence(length int) {
	p.Lengths, p.Sizes, p.ended = append(p.Lengths, int32(length)), append(p.Sizes, int32(len(p.Tokens)-p.ended)), len(p.Tokens)
}

// indices yields those that some of Tokens stand for.
func indices(tokens []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for len(tokens) > 0 {
			id, size := binary.Uvarint(tokens)
			if tokens = tokens[size:]; !yield(int(id)) {
				return
			}
		}
	}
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
		if distance != 0 {
			p.Distances = append(append(p.Distances, make([]int32, p.count-len(p.Distances))...), distance)
		}
		p.addToken(p.typeOf(t))
	}
	p.endSentence(len(s.Tokens))
}

// addAll tags sentences. Most words are labelled as they were the last time, which spares the search for their type.
func (p *packer) addAll(ctx context.Context, session *tagger.Session, sentences []string) error {
	type typed struct {
		tagger.Labelled
		id int32 // plus 1
	}
	var last []typed
	types := map[tagger.Labelled]int32{}
	for i := 0; i < len(sentences) && ctx.Err() == nil; i++ {
		words := session.Tag(token.Unmarked(sentences[i]))
		last = append(last, make([]typed, len(session.Forms.Strings)-len(last))...)
		for _, word := range words {
			known := &last[word.Form]
			if known.id == 0 || known.Labelled != word {
				*known = typed{word, types[word]}
			}
			if known.id == 0 {
				upos, entity := session.Labels(word)
				known.id = 1 + p.typeOf(Token{Form: session.Forms.Strings[word.Form], UPOS: upos, Entity: entity})
				types[word] = known.id
			}
			p.addToken(known.id - 1)
		}
		p.endSentence(len(words))
	}
	return ctx.Err()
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
