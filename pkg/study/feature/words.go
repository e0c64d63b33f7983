package feature

import (
	"context"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

func readWords(ctx context.Context, x *Extractor, s *stream) error {
	return readSpans(ctx, x, s, sentencesOf)
}

func lemmasOf(text *corpus.Text) []string { return text.Lemmas }

func readLemmas(ctx context.Context, x *Extractor, s *stream) error {
	return readSpans(ctx, x, s, lemmasOf)
}

func readSpans(ctx context.Context, x *Extractor, s *stream, of func(*corpus.Text) []string) error {
	if !x.Unaccented {
		s.joint = []int32{ngram.Break}
	}
	spans, err := x.wordSpans()
	if err != nil {
		return err
	}
	number := x.Tokenizer().Numbering(&s.Index)
	var sentence string
	add := func(start, end int) bool {
		s.add(number(sentence, start, end))
		return true
	}
	return eachSentence(ctx, x, s, of, func(next string) {
		sentence = next
		spans(sentence)(add)
	})
}

// wordSpans returns what finds a sentence's words. Where they have no borders, the entries
// of the word list give them, the longest first, so that India is not found in Indonesia.
func (x *Extractor) wordSpans() (concordance.Spans, error) {
	tokenizer := x.Tokenizer()
	spans := concordance.Spans(tokenizer.Spans)
	if signs := x.signs(); len(signs) > 0 {
		spans = tokenizer.SpansWith(signs)
	}
	if !x.Corpus.Borderless || !x.cutsByList() {
		return spans, nil
	}
	entries, err := x.readLexicon()
	listed, longest := map[string]bool{}, 0
	for _, entry := range entries {
		for _, word := range entry {
			listed[strings.Trim(word, token.Wildcard)], longest = true, max(longest, len(word))
		}
	}
	return func(sentence string) iter.Seq2[int, int] {
		return func(yield func(start, end int) bool) {
			for start, end := range spans(sentence) {
				for start < end {
					length := longestListed(sentence[start:end], listed, longest)
					if !yield(start, start+length) {
						return
					}
					start += length
				}
			}
		}
	}, err
}

// cutsByList reports whether the word list bears on what a sentence's words are.
func (x *Extractor) cutsByList() bool {
	return x.Lexicon != nil && !x.alphabet().literal && (x.Corpus.Borderless || len(x.signs()) > 0)
}

// longestListed returns the length of the longest listed word that starts a run, or else of its
// first character. A word of a script with spaces is taken whole.
func longestListed(run string, listed map[string]bool, longest int) int {
	size := strings.IndexFunc(run, token.Unspaced)
	if size < 0 {
		return len(run)
	} else if size == 0 {
		_, size = utf8.DecodeRuneInString(run)
	}
	for length := min(longest, len(run)); length > size; length-- {
		if (length == len(run) || utf8.RuneStart(run[length])) && (listed[run[:length]] || listed[strings.ToLower(run[:length])]) {
			return length
		}
	}
	return size
}

func spellWords(x *Extractor, entry string) []string {
	switch {
	case x.AsWritten:
		return strings.Split(entry, " ")
	case x.takesSigns():
		return x.spellWithSigns(entry)
	case x.wildcards():
		return x.Tokenizer().Patterns(entry)
	}
	return x.Tokenizer().Words(entry)
}

func quoteWords(_ context.Context, x *Extractor) (concordance.Reader, error) {
	spans, err := x.wordSpans()
	return concordance.Sentences(spans, x.Tokenizer().Fold), err
}

// quoteLemmas shows lemmas among lemmas.
func quoteLemmas(ctx context.Context, x *Extractor) (concordance.Reader, error) {
	read, err := quoteWords(ctx, x)
	return func(text corpus.Text, first int) iter.Seq[concordance.Passage] {
		text.Sentences = text.Lemmas
		return read(text, first)
	}, err
}

func checkBorders(x *Extractor) error {
	if x.Corpus.Borderless && x.Lexicon == nil {
		return fmt.Errorf("corpus %s is not cut into words; count characters with `features: {chars: {of: chars, ngrams: [1, 3]}}`, "+
			"name a `lexicon` or a `tagger: {spacy: PIPELINE}`, or put spaces between the words", x.Corpus.Name)
	}
	return nil
}

func checkLemmas(x *Extractor) error {
	if !x.Corpus.Lemmatised {
		return fmt.Errorf("not all texts of corpus %s, or those asked about, have lemmas; name a pipeline with `tagger: {spacy: PIPELINE}`, "+
			"bring them as CoNLL-U or as TEI with <w lemma>, or count words", x.Corpus.Name)
	}
	return nil
}
