package feature

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// universalTags are the parts of speech of Universal Dependencies.
const universalTags = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"

// errUnannotated means that a corpus's tags lack the layer that a set counts.
var errUnannotated = errors.New("name a pipeline that gives that with `tagger: {spacy: PIPELINE}`, or bring CoNLL-U that has it")

// grammatical reports whether each token gives several symbols, which stand in no order.
func (r *Recipe) grammatical() bool { return r.Of == "morphology" || r.Of == "dependencies" }

func (s *Set) checkGrammar() error {
	if s.grammatical() && slices.Max(append([]int{1}, s.Ngrams...)) > 1 {
		return s.Node.At("ngrams").Errorf("the features of %s belong to single words; remove ngrams", s.Of)
	}
	if s.Only == nil {
		return nil
	}
	only := s.Node.At("only")
	if len(s.Only) == 0 || !s.grammatical() && !slices.Contains([]string{"words", "lemmas", "pos"}, s.Of) {
		return only.Errorf("only takes parts of speech, such as [ADP, DET], and goes with words, lemmas, pos, morphology or dependencies")
	}
	for i, tag := range s.Only {
		s.Only[i] = strings.ToUpper(tag)
		if !slices.Contains(strings.Fields(universalTags), s.Only[i]) {
			return only.Item(i).Unknown("part of speech", tag, strings.Fields(universalTags))
		}
	}
	return nil
}

// checkLayer refuses what our own tagger cannot give: it knows parts of speech and entities.
func checkLayer(x *Extractor) error {
	if c := x.Corpus; c.Tagger.Spacy == nil && (c.Tagger.Given() || !c.Tagged) {
		return fmt.Errorf("not all texts of corpus %s, or those asked about, have %s; %w", c.Name, x.Of, errUnannotated)
	}
	return nil
}

// tokenSymbols spells a token. One that `only` passes over leaves gaps, so that rates stay per word.
func (x *Extractor) tokenSymbols(t Token) []string {
	symbols := x.allSymbols(t)
	if x.Only == nil || slices.Contains(x.Only, t.UPOS) {
		return symbols
	}
	return slices.Repeat([]string{ngram.Gap}, len(symbols))
}

func (x *Extractor) allSymbols(t Token) []string {
	switch {
	case x.Mask != "" && t.Entity != "":
		return []string{t.Entity}
	case x.Mask != "":
		return x.Tokenizer().Words(t.Form)
	case x.Of == "pos":
		return []string{t.UPOS}
	case x.Of == "morphology":
		return strings.FieldsFunc(t.Morphology, func(r rune) bool { return r == '|' })
	case x.Of == "dependencies":
		return []string{t.Relation, t.Head + ">" + t.Relation + ">" + t.UPOS}
	case x.Of == "lemmas" && t.Lemma != "":
		return x.Tokenizer().Words(token.Whole(t.Lemma))
	}
	return x.Tokenizer().Words(token.Whole(t.Form))
}

// checkAnnotations says why some tags cannot give what the set counts.
func (x *Extractor) checkAnnotations(parts []Tags) error {
	find := func(is func(Token) bool) *Token {
		for _, part := range parts {
			if i := slices.IndexFunc(part.Types, is); i >= 0 {
				return &part.Types[i]
			}
		}
		return nil
	}
	switch {
	case x.Mask != "" && find(func(t Token) bool { return t.Entity != "" }) == nil:
		return errors.New("the corpus's tags mark no entity, so nothing would be masked; remove `mask`, or tag with entities")
	case x.Only != nil && find(func(t Token) bool { return slices.Contains(x.Only, t.UPOS) }) == nil:
		return fmt.Errorf("no word of corpus %s is tagged %s; `only` needs universal parts of speech",
			x.Corpus.Name, strings.Join(x.Only, " or "))
	case x.Of == "morphology" && find(func(t Token) bool { return t.Morphology != "" }) == nil,
		x.Of == "lemmas" && find(func(t Token) bool { return t.Lemma != "" }) == nil:
		return fmt.Errorf("the tags of corpus %s have no %s; %w", x.Corpus.Name, x.Of, errUnannotated)
	case x.Of == "dependencies":
		// Were only some texts parsed, that alone would tell them from the others.
		if t := find(func(t Token) bool { return t.Head == "" }); t != nil {
			return fmt.Errorf("in corpus %s, the word %q lacks a relation or a head in its sentence; %w", x.Corpus.Name, t.Form, errUnannotated)
		}
	}
	return nil
}
