package feature

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// SentenceEnd is the symbol between two sentences of tags or of masked words.
const SentenceEnd = "SNTSEP"

// readTags fills a stream with what the set takes of each tagged token.
func readTags(ctx context.Context, x *Extractor, s *stream) error {
	s.joint = []int32{ngram.Break}
	if x.joinsSentences() {
		s.joint = []int32{s.ID(SentenceEnd)}
	}
	parts, err := task.Values(ctx, x.tags)
	if err != nil {
		return err
	}
	for _, tags := range parts {
		spelled := make([][]int32, len(tags.Types))
		for i, t := range tags.Types {
			for _, symbol := range x.tokenSymbols(t) {
				spelled[i] = append(spelled[i], s.ID(symbol))
			}
		}
		s.all = slices.Grow(s.all, len(tags.Tokens))
		for _, length := range tags.Lengths {
			for _, token := range tags.Tokens[:length] {
				s.all = append(s.all, spelled[token]...)
			}
			tags.Tokens = tags.Tokens[length:]
			s.endSentence()
		}
	}
	return x.checkAnnotations(parts)
}

// joinsSentences reports whether n-grams run over a SentenceEnd.
func (x *Extractor) joinsSentences() bool { return x.Only == nil && (x.Of == "pos" || x.Mask != "") }

func spellFields(_ *Extractor, entry string) []string { return strings.Fields(entry) }

func spellTags(_ *Extractor, entry string) []string { return strings.Fields(strings.ToUpper(entry)) }

// spellMaskedWords takes a word in capitals, such as ORG, as an entity type.
func spellMaskedWords(x *Extractor, entry string) (symbols []string) {
	for word := range strings.FieldsSeq(entry) {
		if len(word) > 2 && word == strings.ToUpper(word) {
			symbols = append(symbols, word)
		} else {
			symbols = append(symbols, spellWords(x, word)...)
		}
	}
	return symbols
}

func quoteTags(ctx context.Context, x *Extractor) (concordance.Reader, error) {
	parts, err := task.Values(ctx, x.tags)
	return x.taggedPassages(parts), err
}

// taggedSentence is a range of one part's tokens.
type taggedSentence struct {
	*Tags
	from, to int
}

func taggedSentences(parts []Tags) (sentences []taggedSentence) {
	for i, part := range parts {
		from := 0
		for _, length := range part.Lengths {
			sentences, from = append(sentences, taggedSentence{&parts[i], from, from + int(length)}), from+int(length)
		}
	}
	return sentences
}

func (x *Extractor) taggedPassages(parts []Tags) concordance.Reader {
	sentences, joint := taggedSentences(parts), ngram.Gap
	if x.joinsSentences() {
		joint = SentenceEnd
	}
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		var p concordance.Passage
		var written strings.Builder
		for _, s := range sentences[first : first+len(text.Sentences)] {
			if written.Len() > 0 && s.to > s.from {
				p.Add(joint, written.Len(), written.Len())
			}
			for _, token := range s.Tokens[s.from:s.to] {
				start := written.Len()
				written.WriteString(s.Types[token].Form + " ")
				for _, symbol := range x.tokenSymbols(s.Types[token]) {
					p.Add(symbol, start, written.Len()-1)
				}
			}
		}
		p.Text = written.String()
		return slices.Values([]concordance.Passage{p})
	}
}
