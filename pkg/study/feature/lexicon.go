package feature

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/source"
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

// readLexicon returns the entries of the word list as symbols. A # starts a comment, at the
// start of a line or between spaces. Commas, semicolons and tabs separate words as line ends do.
func (x *Extractor) readLexicon() (entries [][]string, err error) {
	lines, err := textfile.ReadLines(x.Lexicon.Path, x.Lexicon.Encoding)
	if errors.Is(err, textfile.ErrEncoding) {
		return nil, fmt.Errorf("%w, as in `lexicon: {path: %s, encoding: windows-1252}`", err, x.Lexicon.Name)
	} else if err != nil {
		return nil, err
	}
	alphabet := x.alphabet()
	separates := func(r rune) bool {
		return !alphabet.literal && !x.AsWritten && strings.ContainsRune(",;\t，、；،؛", r)
	}
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			continue
		}
		if !alphabet.literal && !x.AsWritten {
			line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t#", " #"), " # ")
		}
		for entry := range strings.FieldsFuncSeq(line, separates) {
			if !x.AsWritten && !alphabet.literal {
				entry = x.Corpus.Typeset(entry)
			}
			if symbols := alphabet.spell(x, entry); len(symbols) > 0 {
				entries = append(entries, symbols)
			}
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("%s has no entries; write one on each line", x.Lexicon.Name)
	}
	return entries, nil
}
