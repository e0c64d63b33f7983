package feature

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// SentenceEnd is the symbol between two sentences of tags or of masked words.
const SentenceEnd = "SNTSEP"

// eachToken fills a stream with the corpus's tags, or with its words and entity types.
func eachToken(ctx context.Context, x *Extractor, s *stream, masked bool) (entities int, err error) {
	s.joint = []int32{s.ID(SentenceEnd)}
	tokenizer := x.Tokenizer()
	for _, part := range x.tags {
		tags, err := part.Value(ctx)
		if err != nil {
			return 0, err
		}
		labels, words := make([][]int32, len(tags.Strings)), make([][]int32, len(tags.Strings))
		asLabel := func(text string) []string { return []string{text} }
		token := 0
		for _, length := range tags.Lengths {
			for end := token + int(length); token < end; token++ {
				switch entity := tags.Entities[token]; {
				case !masked:
					s.add(labels, tags.Strings, tags.UPOS[token], asLabel)
				case tags.Strings[entity] != "":
					s.add(labels, tags.Strings, entity, asLabel)
					entities++
				default:
					s.add(words, tags.Strings, tags.Forms[token], tokenizer.Words)
				}
			}
			s.endSentence()
		}
	}
	return entities, nil
}

func readTags(ctx context.Context, x *Extractor, s *stream) error {
	_, err := eachToken(ctx, x, s, false)
	return err
}

func spellTags(_ *Extractor, entry string) []string { return strings.Fields(strings.ToUpper(entry)) }

func readMaskedWords(ctx context.Context, x *Extractor, s *stream) error {
	entities, err := eachToken(ctx, x, s, true)
	if err == nil && entities == 0 {
		return errors.New("the corpus's tags mark no entity, so nothing would be masked; remove `mask`, or tag with entities")
	}
	return err
}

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

func (x *Extractor) taggedPassages(parts []Tags) concordance.Reader {
	var sentences []taggedSentence
	for i, part := range parts {
		from := 0
		for _, length := range part.Lengths {
			sentences, from = append(sentences, taggedSentence{&parts[i], from, from + int(length)}), from+int(length)
		}
	}
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		var p concordance.Passage
		var written strings.Builder
		for _, s := range sentences[first : first+len(text.Sentences)] {
			if written.Len() > 0 && s.to > s.from {
				p.Add(SentenceEnd, written.Len(), written.Len())
			}
			for token := s.from; token < s.to; token++ {
				start := written.Len()
				written.WriteString(s.Strings[s.Forms[token]] + " ")
				for _, symbol := range x.tokenSymbols(s.Tags, token) {
					p.Add(symbol, start, written.Len()-1)
				}
			}
		}
		p.Text = written.String()
		return slices.Values([]concordance.Passage{p})
	}
}

func (x *Extractor) tokenSymbols(tags *Tags, token int) []string {
	switch entity := tags.Strings[tags.Entities[token]]; {
	case x.Mask == "":
		return []string{tags.Strings[tags.UPOS[token]]}
	case entity != "":
		return []string{entity}
	}
	return x.Tokenizer().Words(tags.Strings[tags.Forms[token]])
}
