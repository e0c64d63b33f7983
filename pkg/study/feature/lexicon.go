package feature

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// lexiconFile finds a corpus's word list: a built-in one for its language, or a file.
func (c *Catalog) lexiconFile(node *spec.Node, corpus *source.Corpus) (input.File, error) {
	language := lang.Base(corpus.Language)
	if node.IsMapping() && !node.At("path").Given() {
		keys := []string{corpus.Name, corpus.Language, language}
		i := slices.IndexFunc(keys, func(key string) bool { return node.At(key).Given() })
		if i < 0 {
			return input.File{}, node.Errorf("there is no word list for corpus %s; add the key %s", corpus.Name, language)
		}
		node = node.At(keys[i])
	}
	if node.IsMapping() {
		return c.inputs.Resolve(node)
	}
	files, _ := fs.Glob(c.inputs.Configs, "lexicons/*.*.txt") // the pattern is well formed
	var names, languages []string
	for _, file := range files {
		parts := strings.Split(path.Base(file), ".")
		if names = append(names, parts[0]); parts[0] != node.Text() {
			continue
		}
		if languages = append(languages, parts[1]); parts[1] == language {
			return c.inputs.Builtin(node, file)
		}
	}
	if languages != nil {
		return input.File{}, node.Errorf("the built-in %s exist for %s, not for %q; name a file with an entry a line",
			node.Text(), strings.Join(languages, ", "), language)
	}
	if _, err := os.Stat(filepath.Join(c.inputs.Base, node.Text())); err != nil && !strings.ContainsAny(node.Text(), `./\`) {
		return input.File{}, node.Errorf("%s; there is no such file either", spec.Unknown("word list", node.Text(), slices.Compact(names)))
	}
	return c.inputs.Resolve(node)
}

// wildcards reports whether a star in an entry stands for any letters. Where the user cuts
// words at spaces alone, it may be a letter itself, as in Buckwalter's Arabic.
func (x *Extractor) wildcards() bool {
	return x.Lexicon != nil && !x.alphabet().literal && !x.AsWritten && !x.Corpus.Words.AtSpaces
}

func (x *Extractor) lexiconLines() ([]string, error) {
	return x.catalog.lexicons.Get(*x.Lexicon, func() ([]string, error) {
		lines, err := textfile.ReadLines(x.Lexicon.Path, x.Lexicon.Encoding)
		if errors.Is(err, textfile.ErrEncoding) {
			err = fmt.Errorf("%w, as in `lexicon: {path: %s, encoding: windows-1252}`", err, x.Lexicon.Name)
		}
		return lines, err
	})
}

var (
	wink = regexp.MustCompile(`(^|[\s,]);([-']?[()DPp\]]+)($|[\s,])`)
	// barComment is a comment of Snowball's lists of stop words.
	barComment = regexp.MustCompile(`^(?:([^|]*)\s)?\|\s*\pL[^|]*$`)
	rule       = regexp.MustCompile(`^[-=_*~]{3,}$`)
)

// writtenEntries returns the entries of a plain word list. A # starts a comment, at the start of a
// line or between spaces. Commas, semicolons and tabs separate words as line ends do.
func (x *Extractor) writtenEntries() (entries []string, err error) {
	lines, err := x.lexiconLines()
	var rows [][]string
	for _, line := range lines {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"):
		case x.alphabet().literal || x.AsWritten:
			entries = append(entries, line)
		case !rule.MatchString(line):
			line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t#", " #"), " # ")
			line = barComment.ReplaceAllString(line, "$1")
			line = wink.ReplaceAllString(line, "$1\x00$2$3") // the eyes of ;) separate nothing
			first := len(entries)
			for entry := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;\t，、；،؛", r) }) {
				entries = append(entries, strings.TrimSpace(strings.ReplaceAll(entry, "\x00", ";")))
			}
			if len(entries) > first {
				rows = append(rows, entries[first:])
			}
		}
	}
	if isTable(rows) {
		return nil, fmt.Errorf("%s is a table, whose numbers or tags would be counted as words; keep only its column of words", x.Lexicon.Name)
	}
	return slices.DeleteFunc(entries, func(entry string) bool { return entry == "" }), err
}

// isTable reports whether the rows below a possible header have a column of numbers beside one of words, or one of few tags.
func isTable(rows [][]string) bool {
	const fewestRows = 3
	if len(rows) < fewestRows {
		return false
	}
	rows = rows[1:]
	width := len(slices.MinFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	numeric := 0
	for column := 0; column < width && width > 1; column++ {
		cells, numbers := map[string]bool{}, true
		for _, row := range rows {
			cells[row[column]] = true
			numbers = numbers && strings.Trim(row[column], `0123456789.-+"`) == ""
		}
		if 2*len(cells) <= len(rows) {
			return true
		}
		if numbers {
			numeric++
		}
	}
	return 0 < numeric && numeric < width
}

func (x *Extractor) spellEntry(entry string) []string {
	if !x.AsWritten && !x.alphabet().literal {
		entry = x.Corpus.Typeset(entry)
	}
	return x.alphabet().spell(x, entry)
}

// readLexicon returns the entries of the word list as symbols.
func (x *Extractor) readLexicon() (entries [][]string, err error) {
	if x.hasCategories() {
		d, err := x.readDictionary(nil)
		if err != nil {
			return nil, err
		}
		return d.entries(), nil
	}
	written, err := x.writtenEntries()
	for _, entry := range written {
		if symbols := x.spellEntry(entry); len(symbols) > 0 {
			entries = append(entries, symbols)
		}
	}
	if err == nil && entries == nil {
		err = fmt.Errorf("%s has no entries; write one on each line", x.Lexicon.Name)
	}
	return entries, err
}

// countLexicon counts the word list's entries, or its categories.
func (x *Extractor) countLexicon(text ngram.Text) (*ngram.Counts, error) {
	if x.hasCategories() {
		return x.countCategories(text, nil)
	}
	entries, err := x.readLexicon()
	counts := ngram.CountList(text, entries)
	// Folding would show :D as :d, and a red heart as a black one.
	written, _ := x.writtenEntries()
	for _, entry := range written {
		if !x.takesSigns() || !token.IsSign(entry) {
			continue
		}
		if at := slices.Index(counts.Names, x.Tokenizer().Fold(entry)); at >= 0 {
			counts.Names[at] = entry
		}
	}
	return counts, err
}

// takesSigns reports whether emoji, emoticons and other marks that the word list names are counted among the words.
func (x *Extractor) takesSigns() bool { return x.wildcards() && !x.Unaccented && x.Mask == "" }

// signs returns those that it names, folded.
func (x *Extractor) signs() map[string]bool {
	if !x.takesSigns() {
		return nil
	}
	entries, _ := x.readLexicon() // counting reports the error
	signs := map[string]bool{}
	for _, symbol := range slices.Concat(entries...) {
		if token.IsSign(symbol) {
			signs[symbol] = true
		}
	}
	return signs
}

var gluedSign = regexp.MustCompile(`(\pL)(\p{So})|(\p{So}\x{fe0f}?)(\pL)`)

// spellWithSigns is Patterns, but keeps the entry's signs.
func (x *Extractor) spellWithSigns(entry string) (symbols []string) {
	for piece := range strings.FieldsSeq(gluedSign.ReplaceAllString(entry, "$1$3 $2$4")) {
		if token.IsSign(piece) {
			symbols = append(symbols, x.Tokenizer().Fold(piece))
		} else {
			symbols = append(symbols, x.Tokenizer().Patterns(piece)...)
		}
	}
	return symbols
}
