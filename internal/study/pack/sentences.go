package pack

import (
	"context"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
)

// shortest is the number of bytes of letters from which a sentence is told from a name or a listed phrase.
const shortest = 20

// sentenceFinder tells whether a table holds sentences of a study's corpora, as one of metadata may.
type sentenceFinder struct {
	open func(context.Context) (*study.Study, error)
	// byStart maps the first letters of sentences to all their letters.
	byStart map[string][]string
}

// letters leaves out all that reading a corpus may have changed.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

func (f *sentenceFinder) read(ctx context.Context) error {
	s, err := f.open(ctx)
	if err != nil {
		return err
	}
	f.byStart = map[string][]string{}
	for _, c := range ownCorpora(s) {
		texts, err := load(ctx, s, c)
		if err != nil {
			return err
		}
		for _, text := range slices.Concat(texts.Texts, c.Disputed) {
			for _, sentence := range text.Sentences {
				if own := letters(sentence); len(own) >= shortest {
					f.byStart[own[:shortest]] = append(f.byStart[own[:shortest]], own)
				}
			}
		}
	}
	return nil
}

func (f *sentenceFinder) in(ctx context.Context, path string) (found bool, err error) {
	if f.byStart == nil {
		if err := f.read(ctx); err != nil {
			return false, err
		}
	}
	err = input.Walk(path, func(_, file string) error {
		data, err := os.ReadFile(file)
		found = found || f.within(string(data)) || f.inCells(file)
		return err
	})
	return found, err
}

// inCells sees into workbooks, packed files and other encodings.
func (f *sentenceFinder) inCells(file string) bool {
	rows, err := delimited.Open(file, "")
	if err != nil {
		return false
	}
	defer rows.Close()
	for rows.Next() {
		if slices.ContainsFunc(rows.Row().Cells, f.within) {
			return true
		}
	}
	return false
}

func (f *sentenceFinder) within(text string) bool {
	for text = letters(text); len(text) >= shortest; text = text[1:] {
		for _, sentence := range f.byStart[text[:shortest]] {
			if strings.HasPrefix(text, sentence) {
				return true
			}
		}
	}
	return false
}
