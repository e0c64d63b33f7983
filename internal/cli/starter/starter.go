// Package starter looks at a user's texts, says what it found, and drafts a spec that runs.
package starter

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Draft is what is known of a corpus, and what a first study of it should do.
type Draft struct {
	*files.Findings
	Name string
	// Language is "und" where it was neither given nor recognised.
	Language string
	// guessed is set unless the user or the files' extension gave the language; listed, if it has built-in word lists.
	guessed, byExtension, listed bool
	// borderless is set where the texts are not cut into words.
	borderless bool
	classes    []class
	// medianWords is the length of the typical text.
	medianWords int
}

type class struct {
	label string
	// texts counts by part.
	texts  map[corpus.Part]int
	groups map[string]bool
	words  int
}

// Look reads the texts at some paths. Configs holds the built-in word lists.
func Look(configs fs.FS, given files.Options, paths ...string) (*Draft, error) {
	found, err := files.Survey(given, paths...)
	if err != nil {
		return nil, err
	}
	d := &Draft{Findings: found, Language: strings.ToLower(found.Options.Language), guessed: found.Options.Language == ""}
	d.byExtension = given.Language == "" && !d.guessed
	path := paths[0]
	if len(paths) > 1 {
		path = filepath.Dir(path)
	}
	if d.Name, err = nameOf(path); err != nil {
		return nil, err
	}
	lists, err := functionWords(configs)
	if err != nil {
		return nil, err
	}
	if d.guessed {
		d.Language = guessLanguage(found.Corpus, lists)
	}
	base := lang.Base(d.Language)
	d.listed, d.borderless = lists[base] != nil, token.Borderless(found.Corpus.Sentences())
	d.count()
	return d, nil
}

// nameOf makes a study's name of a file's or folder's.
func nameOf(path string) (string, error) {
	path, err := filepath.Abs(path)
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' })
	if len(words) == 0 {
		return "study", err
	}
	return strings.Join(words, "-"), err
}

func (d *Draft) count() {
	byLabel := map[string]*class{}
	var lengths []int
	tokenizer := token.For(d.Language)
	for _, text := range d.Corpus.Texts {
		c := byLabel[text.Label]
		if c == nil {
			c = &class{label: text.Label, texts: map[corpus.Part]int{}, groups: map[string]bool{}}
			byLabel[text.Label] = c
		}
		words := 0
		for _, sentence := range text.Sentences {
			words += tokenizer.Count(sentence)
		}
		c.texts[text.Part]++
		c.groups[text.Group], c.words, lengths = true, c.words+words, append(lengths, words)
	}
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		d.classes = append(d.classes, *byLabel[label])
	}
	slices.Sort(lengths)
	d.medianWords = lengths[len(lengths)/2]
}
