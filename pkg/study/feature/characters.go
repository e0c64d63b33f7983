package feature

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Space is how the name of a character n-gram shows white space.
const Space = "·"

// characters returns a text as its characters are counted.
func characters(tokenizer token.Tokenizer, text string) string {
	return strings.Join(strings.Fields(tokenizer.Fold(text)), " ")
}

func characterSymbol(character rune) string { return strings.Replace(string(character), " ", Space, 1) }

func readCharacters(ctx context.Context, x *Extractor, s *stream) error {
	s.joint = []int32{s.ID(Space)}
	// known holds one more than the number of each character of Unicode's first plane.
	tokenizer, known := x.Tokenizer(), make([]int32, 1<<16)
	return eachSentence(ctx, x, s, sentencesOf, func(sentence string) {
		for _, character := range characters(tokenizer, sentence) {
			if int(character) >= len(known) {
				s.add(s.ID(string(character)))
				continue
			}
			if known[character] == 0 {
				known[character] = 1 + s.ID(characterSymbol(character))
			}
			s.add(known[character] - 1)
		}
	})
}

func spellCharacters(x *Extractor, entry string) []string {
	return strings.Split(strings.ReplaceAll(x.Tokenizer().Fold(entry), " ", Space), "")
}

func quoteCharacters(_ context.Context, x *Extractor) (concordance.Reader, error) {
	return func(text corpus.Text, _ int) iter.Seq[concordance.Passage] {
		p := concordance.Passage{Text: characters(x.Tokenizer(), strings.Join(text.Sentences, " "))}
		p.Items, p.Spans = make([]string, 0, len(p.Text)), make([][2]int, 0, len(p.Text))
		for at, character := range p.Text {
			if character == ' ' {
				p.Add(Space, at, at+1)
			} else {
				end := at + len(string(character))
				p.Add(p.Text[at:end], at, end)
			}
		}
		return slices.Values([]concordance.Passage{p})
	}, nil
}

// readPunctuation lets n-grams of marks run over the words and sentences between them.
func readPunctuation(ctx context.Context, x *Extractor, s *stream) error {
	return eachSentence(ctx, x, s, sentencesOf, func(sentence string) {
		for start, end := range token.Punctuation(sentence) {
			s.add(s.ID(sentence[start:end]))
		}
	})
}

func spellPunctuation(_ *Extractor, entry string) (marks []string) {
	for start, end := range token.Punctuation(entry) {
		marks = append(marks, entry[start:end])
	}
	return marks
}

func quotePunctuation(context.Context, *Extractor) (concordance.Reader, error) {
	read := concordance.Sentences(token.Punctuation, func(mark string) string { return mark })
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		text.Sentences = []string{strings.Join(text.Sentences, " ")}
		return read(text, first)
	}, nil
}
