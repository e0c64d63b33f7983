package starter

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/lists"
)

// writer lays out YAML with a comment beside each value.
type writer struct{ bytes.Buffer }

func (w *writer) line(text, comment string) {
	if comment != "" {
		text = fmt.Sprintf("%-36s  # %s", text, comment)
	}
	w.WriteString(text + "\n")
}

// key writes one of the corpus's keys, unless it has no value.
func (w *writer) key(name, value, comment string) {
	if value != "" {
		w.line("    "+name+": "+quote(value), comment)
	}
}

// relative returns the path from a folder. It goes by real locations, since ".."
// does not lead back through a link.
func relative(dir, path string) (string, error) {
	path, inside := packed.Split(path)
	var real [2]string
	for i, name := range []string{dir, filepath.Dir(filepath.Clean(path))} {
		absolute, err := filepath.Abs(name)
		if err == nil {
			real[i], err = filepath.EvalSymlinks(absolute)
		}
		if err != nil {
			return "", err
		}
	}
	rel, err := filepath.Rel(real[0], filepath.Join(real[1], filepath.Base(filepath.Clean(path)), inside))
	if rel = filepath.ToSlash(rel); strings.Contains(rel, ":") || strings.HasPrefix(rel, "~") {
		rel = "./" + rel // not a data set's name, nor the home folder
	}
	return rel, err
}

var plain = regexp.MustCompile(`^[\pL\pN./_][\pL\pM\pN./_+-]*$`)

// quote writes a text as a YAML value. Go's escapes are all YAML's too.
func quote(text string) string {
	if plain.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

func quoteAll(texts []string) string {
	quoted := lists.Map(texts, quote)
	return strings.Join(quoted, ", ")
}
