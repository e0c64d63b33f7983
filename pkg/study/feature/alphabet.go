package feature

import (
	"context"
	"errors"
	"strings"

	"github.com/isogloss/isogloss/pkg/learn/ngram"
)

// SentenceEnd is the symbol between two sentences of tags or of masked words.
const SentenceEnd = "SNTSEP"

// Space is how the name of a character n-gram shows white space.
const Space = "·"

// An alphabet is a kind of symbol that n-grams are made of.
type alphabet struct {
	// read fills a stream with the corpus.
	read func(context.Context, *Extractor, *stream) error
	// spell returns the symbols of a word list's entry.
	spell  func(x *Extractor, entry string) []string
	spacer string
	tagged bool
	// code stands for the code of a Symbol that a program adds.
	code string
}

func alphabets() map[string]alphabet {
	return map[string]alphabet{
		"words": {read: readWords, spell: spellWords, spacer: " "},
		"chars": {read: readCharacters, spell: spellCharacters},
		"pos":   {read: readTags, spell: spellTags, spacer: " ", tagged: true},
	}
}

func (x *Extractor) alphabet() alphabet {
	if x.Mask != "" {
		return alphabet{read: readMaskedWords, spell: spellMaskedWords, spacer: " ", tagged: true}
	}
	return x.catalog.alphabets[x.Of]
}

func eachSentence(ctx context.Context, x *Extractor, s *stream, add func(sentence string)) error {
	texts, err := x.Corpus.Load(ctx)
	if err != nil {
		return err
	}
	for _, sentence := range texts.Sentences() {
		if ctx.Err() != nil {
			break
		}
		add(sentence)
		s.endSentence()
	}
	return ctx.Err()
}

func readWords(ctx context.Context, x *Extractor, s *stream) error {
	if !x.Unaccented {
		s.joint = []int32{ngram.Break}
	}
	tokenizer, written := x.Tokenizer(), map[string]int32{}
	return eachSentence(ctx, x, s, func(sentence string) {
		for start, end := range tokenizer.Spans(sentence) {
			id, met := written[sentence[start:end]]
			if !met {
				id = s.id(tokenizer.Fold(sentence[start:end]))
				written[sentence[start:end]] = id
			}
			s.all = append(s.all, id)
		}
	})
}

func spellWords(x *Extractor, entry string) []string {
	if x.AsWritten {
		return strings.Split(entry, " ")
	}
	return x.Tokenizer().Words(entry)
}

func readCharacters(ctx context.Context, x *Extractor, s *stream) error {
	s.joint = []int32{s.id(Space)}
	tokenizer, ids := x.Tokenizer(), map[rune]int32{' ': s.id(Space)}
	return eachSentence(ctx, x, s, func(sentence string) {
		for _, character := range strings.Join(strings.Fields(tokenizer.Fold(sentence)), " ") {
			id, met := ids[character]
			if !met {
				id = s.id(string(character))
				ids[character] = id
			}
			s.all = append(s.all, id)
		}
	})
}

func spellCharacters(x *Extractor, entry string) []string {
	return strings.Split(strings.ReplaceAll(x.Tokenizer().Fold(entry), " ", Space), "")
}

// eachToken fills a stream with the corpus's tags, or with its words and entity types.
func eachToken(ctx context.Context, x *Extractor, s *stream, masked bool) (entities int, err error) {
	s.joint = []int32{s.id(SentenceEnd)}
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
