package files

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// files maps paths to contents. A path that ends in ".gz" is written gzipped.
type files map[string]string

func (fs files) write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range fs {
		path, data := filepath.Join(dir, name), []byte(content)
		if strings.HasSuffix(name, ".gz") {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(data)
			w.Close()
			data = packed.Bytes()
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// root writes the files, and returns the only one or else their folder.
func (fs files) root(t testing.TB) string {
	dir := fs.write(t)
	for name := range fs {
		if len(fs) == 1 {
			return filepath.Join(dir, name)
		}
	}
	return dir
}

// outline shows each text as "label/group/part: sentence|sentence".
func outline(c *corpus.Corpus) []string {
	var lines []string
	for _, text := range c.Texts {
		head := strings.TrimRight(fmt.Sprintf("%s/%s/%s", text.Label, text.Group, text.Part), "/")
		lines = append(lines, head+": "+strings.Join(text.Sentences, "|"))
	}
	return lines
}

type readCase struct {
	name     string
	files    files
	options  Options
	want     []string
	warnings []string
}

func checkReads(t *testing.T, cases []readCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, err := Read(c.options, Root{Path: c.files.root(t)})
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, outline(got)) + cmp.Diff(c.warnings, got.Warnings); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func conlluSentence(comments string, words ...string) string {
	for i, word := range words {
		comments += fmt.Sprintf("%d\t%s\t_\tNOUN\t_\t_\t_\t_\t_\t_\n", i+1, word)
	}
	return comments + "\n"
}

func tei(author, text string) string {
	return `<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Tale</title><author>` + author +
		`</author></titleStmt></fileDesc></teiHeader><text>` + text + `</text></TEI>`
}
