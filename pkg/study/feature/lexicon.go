package feature

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/text/lang"
)

// lexiconFile finds a corpus's word list: a built-in one for its language, or a file.
func (c *Catalog) lexiconFile(node *spec.Node, corpus *source.Corpus) (input.File, error) {
	language := lang.Base(corpus.Language)
	if node.IsMapping() {
		keys := []string{corpus.Name, corpus.Language, language}
		i := slices.IndexFunc(keys, func(key string) bool { return node.At(key).Given() })
		if i < 0 {
			return input.File{}, node.Errorf("there is no word list for corpus %s; add the key %s", corpus.Name, language)
		}
		node = node.At(keys[i])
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

// readLexicon returns the entries of the word list as symbols. A line that starts with # is
// a comment. Commas, semicolons and tabs separate words as line ends do.
func (x *Extractor) readLexicon() (entries [][]string, err error) {
	lines, err := textfile.ReadLines(x.Lexicon.Path, "")
	if err != nil {
		return nil, err
	}
	separates := func(r rune) bool { return x.Of != "chars" && !x.AsWritten && strings.ContainsRune(",;\t", r) }
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") {
			continue
		}
		for entry := range strings.FieldsFuncSeq(line, separates) {
			if symbols := x.alphabet().spell(x, entry); len(symbols) > 0 {
				entries = append(entries, symbols)
			}
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("%s has no entries; write one on each line", x.Lexicon.Name)
	}
	return entries, nil
}
