package feature

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Symbols returns the symbols of a feature, given its name.
func (x *Extractor) Symbols(name string) []string { return x.alphabet().spell(x, name) }

// Passages returns a reader that finds the symbols which the extractor counts. Character
// n-grams are shown in the folded text, and n-grams of tags by the words that bear them.
func (x *Extractor) Passages(ctx context.Context) (concordance.Reader, error) {
	switch {
	case x.alphabet().tagged:
		parts, err := task.Values(ctx, x.tags)
		return x.taggedPassages(parts), err
	case x.Of == "chars":
		return x.characterPassages, nil
	}
	return concordance.Words(x.Tokenizer()), nil
}

func (x *Extractor) characterPassages(text corpus.Text, _ int) iter.Seq[concordance.Passage] {
	p := concordance.Passage{Text: strings.Join(strings.Fields(x.Tokenizer().Fold(strings.Join(text.Sentences, " "))), " ")}
	for at, character := range p.Text {
		p.Add(strings.Replace(string(character), " ", Space, 1), at, at+len(string(character)))
	}
	return slices.Values([]concordance.Passage{p})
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
