package tagger

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// Example is a labelled sentence to learn from or to be measured against.
type Example struct {
	words  []labelledWord
	tokens []surfaceToken
}

type labelledWord struct {
	form, tag, entity string
	begins            bool
}

// surfaceToken is a token as the text has it.
type surfaceToken struct {
	form       string
	words      []string // folded; nil unless the token is a contraction
	spaceAfter bool
}

// ExampleOf takes the tokens and labels of a sentence, in which every word needs a UPOS tag.
func ExampleOf(sentence conllu.Sentence) (Example, error) {
	var e Example
	pending := 0 // words that the last multi-word token still covers
	for _, row := range sentence.Rows {
		if from, to, isRange := strings.Cut(row.ID, "-"); isRange {
			firstWord, _ := strconv.Atoi(from)
			lastWord, _ := strconv.Atoi(to)
			pending = lastWord - firstWord + 1
			e.tokens = append(e.tokens, surfaceToken{form: row.Form, spaceAfter: row.SpaceAfter()})
			continue
		}
		if !row.IsWord() {
			continue
		}
		if row.UPOS == conllu.Blank || row.UPOS == "" {
			return Example{}, fmt.Errorf("word %s (%.40q) has no part of speech; fill in column 4 (UPOS)", row.ID, row.Form)
		}
		e.addWord(row, pending > 0)
		pending--
	}
	return e, nil
}

func (e *Example) addWord(row conllu.Row, covered bool) {
	n := len(e.tokens)
	switch {
	case strings.TrimSpace(row.Form) == "":
		// spaCy makes tokens of unusual white space.
		if n > 0 {
			e.tokens[n-1].spaceAfter = true
		}
		return
	case covered:
		e.tokens[n-1].words = append(e.tokens[n-1].words, fold(row.Form))
	default:
		e.tokens = append(e.tokens, surfaceToken{form: row.Form, spaceAfter: row.SpaceAfter()})
	}
	entity, begins := row.Entity()
	continues := len(e.words) > 0 && e.words[len(e.words)-1].entity == entity
	e.words = append(e.words, labelledWord{row.Form, strings.ToUpper(row.UPOS), entity, entity != "" && (begins || !continues)})
}

func (e Example) forms() []string {
	return lists.Map(e.words, func(w labelledWord) string { return w.form })
}

func (e Example) text() string {
	var text strings.Builder
	for _, token := range e.tokens {
		if text.WriteString(token.form); token.spaceAfter {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// ReadExamples returns the sentences of a CoNLL-U file.
func ReadExamples(ctx context.Context, path, encoding string) (examples []Example, err error) {
	file, err := textfile.Open(path, encoding)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = conllu.Read(file, func(sentence conllu.Sentence) error {
		example, err := ExampleOf(sentence)
		if err != nil {
			return textfile.Errorf(path, sentence.Line, "in the sentence that starts here, %w", err)
		}
		examples = append(examples, example)
		return ctx.Err()
	})
	if err == nil && examples == nil {
		err = fmt.Errorf("%s has no sentences", path)
	}
	return examples, err
}
