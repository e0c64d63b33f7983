package results

import (
	"path"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/file/filename"
)

// Slug makes a file name of any texts. A text that had to change gets a hash, so
// that different texts keep different names.
func Slug(texts ...string) string {
	const longest = 40
	parts := make([]string, len(texts))
	for i, text := range texts {
		words := strings.FieldsFunc(text, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_+-", r)
		})
		safe := strings.TrimLeft(strings.Join(words, "-"), "-")
		parts[i] = strings.ToValidUTF8(safe[:min(len(safe), longest)], "")
		if parts[i] != text || text == "" {
			parts[i] += filename.Hash(text)
		}
	}
	return strings.Join(parts, "-")
}

// names gives the files of a tree paths that work on every system. A tree is the same wherever it is written.
type names struct {
	// given maps the paths that were asked for to those given.
	given map[string]string
	taken map[string]filename.Folder
}

func newNames() names {
	n := names{given: map[string]string{".": ".", "/": "/"}, taken: map[string]filename.Folder{}}
	for _, own := range []string{"tables", "figures", "corpora", "local"} {
		n.of(own)
	}
	return n
}

// of gives the same answer whenever it is asked for a path, or for a path that it gave.
func (n names) of(wanted string) string {
	if n.given[wanted] != "" {
		return n.given[wanted]
	}
	folder := n.of(path.Dir(wanted))
	if n.taken[folder] == nil {
		n.taken[folder] = filename.Folder{}
	}
	given := path.Join(folder, n.taken[folder].Take(path.Base(wanted)))
	n.given[wanted], n.given[given] = given, given
	return given
}

// Locate returns the path of a file in the tree. It may start with the name of an experiment whose folder had to get another.
func (t *Tree) Locate(name string) string {
	first, _, _ := strings.Cut(name, "/")
	for _, section := range t.Manifest.Experiments {
		if section.Name == first && section.Folder != "" {
			return section.Folder + name[len(first):]
		}
	}
	return name
}
