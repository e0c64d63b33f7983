package feature

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// An alphabet is a kind of symbol that n-grams are made of. Nothing else knows one by name.
type alphabet struct {
	// read fills a stream with the corpus.
	read func(context.Context, *Extractor, *stream) error
	// spell returns the symbols of a word list's entry, or of a feature's name.
	spell func(x *Extractor, entry string) []string
	// quote returns a reader that finds the symbols in their context.
	quote func(context.Context, *Extractor) (concordance.Reader, error)
	// measure, in place of the three above, gives dense features: their names, and a row for each document.
	measure func(context.Context, *Extractor, []design.Document) (names []string, rows [][]float64, err error)
	// check, unless it is nil, says why a corpus has no such symbols.
	check  func(*Extractor) error
	spacer string
	tagged bool
	// literal means that commas and stars in a word list are symbols like any other.
	literal bool
	// code stands for the code of a Symbol that a program adds.
	code string
}

func alphabets() map[string]alphabet {
	grammar := alphabet{read: readTags, spell: spellFields, quote: quoteTags, check: checkLayer, spacer: " ", tagged: true, literal: true}
	return map[string]alphabet{
		"words":        {read: readWords, spell: spellWords, quote: quoteWords, check: checkBorders, spacer: " "},
		"lemmas":       {read: readLemmas, spell: spellWords, quote: quoteLemmas, check: checkLemmas, spacer: " "},
		"chars":        {read: readCharacters, spell: spellCharacters, quote: quoteCharacters, literal: true},
		"punctuation":  {read: readPunctuation, spell: spellPunctuation, quote: quotePunctuation, spacer: " ", literal: true},
		"pos":          {read: readTags, spell: spellTags, quote: quoteTags, spacer: " ", tagged: true},
		"measures":     {measure: measureStyle},
		"morphology":   grammar,
		"dependencies": grammar,
	}
}

func (x *Extractor) alphabet() alphabet {
	tokens := alphabet{read: readTags, spell: spellWords, quote: quoteTags, spacer: " ", tagged: true}
	switch {
	case x.TableFile != nil:
		return alphabet{measure: tableRows}
	case x.Corpus.Frequencies != nil:
		return alphabet{measure: givenFrequencies, check: checkFrequencies}
	case x.Encoder != "":
		return alphabet{measure: meanEncodings, tagged: x.Mask != ""}
	case x.Of == "measures":
		return alphabet{measure: measureStyle, check: checkBorders, tagged: taggable(x.Corpus)}
	case x.Of == "distances": // for the measures alone
		return alphabet{read: readDistances, tagged: true}
	case x.Of == "words" && x.Mask != "":
		tokens.spell = spellMaskedWords
		return tokens
	case x.Of == "words" && x.Only != nil:
		return tokens
	case x.Of == "lemmas" && (x.Only != nil || x.Corpus.Tagger.Spacy != nil):
		tokens.check = checkLayer
		return tokens
	}
	return x.catalog.alphabets[x.Of]
}

// Query returns the query for a feature in a class, given its name.
func (x *Extractor) Query(label, name string) concordance.Query {
	if x.hasCategories() {
		return concordance.Query{Label: label, Items: []string{name}}
	}
	return concordance.Query{Label: label, Items: x.alphabet().spell(x, name), Wildcards: x.wildcards()}
}

// Passages returns a reader that finds the symbols which the extractor counts. Character
// n-grams are shown in the folded text, and n-grams of tags by the words that bear them.
func (x *Extractor) Passages(ctx context.Context) (concordance.Reader, error) {
	if x.hasCategories() {
		return x.quoteCategories(ctx)
	}
	read, err := x.alphabet().quote(ctx, x)
	if joint, pads := x.padding(); pads {
		read = concordance.Padded(read, joint)
	}
	return read, err
}

// padding reports whether Padded changes what is counted, and returns the symbols at each end of a sentence.
func (x *Extractor) padding() (joint []string, pads bool) {
	switch {
	case x.Of == "chars":
		return []string{Space}, x.Padded
	case x.alphabet().tagged && x.joinsSentences():
		return []string{SentenceEnd}, x.Padded
	}
	return nil, x.Padded && x.Of == "punctuation"
}

func sentencesOf(text *corpus.Text) []string { return text.Sentences }

// eachSentence fills a stream from each text's sentences, or from what stands for them.
func eachSentence(ctx context.Context, x *Extractor, s *stream, of func(*corpus.Text) []string, add func(sentence string)) error {
	texts, err := x.Corpus.Load(ctx)
	if err != nil {
		return err
	}
	compared, sentences, size := texts.Compared(), 0, 0
	for i := range compared {
		for _, sentence := range of(&compared[i]) {
			sentences, size = sentences+1, size+len(sentence)
		}
	}
	s.starts = slices.Grow(s.starts, sentences)
	for i, done := 0, 0; i < len(compared) && ctx.Err() == nil; i++ {
		for _, sentence := range of(&compared[i]) {
			// Left to itself, append would copy the symbols five times over.
			if cap(s.all)-len(s.all) < len(sentence) && done > size/50 {
				s.all = slices.Grow(s.all, int(1.03*float64(len(s.all))*float64(size-done)/float64(done))+len(sentence))
			}
			add(sentence)
			s.endSentence()
			done += len(sentence)
		}
	}
	return ctx.Err()
}
