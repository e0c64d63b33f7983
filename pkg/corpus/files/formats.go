package files

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/text/sentence"
)

type format struct {
	name       string
	extensions []string
	// table is set where rows carry their own labels.
	table bool
	read  func(*reading, *file) error
}

func formats() []format {
	return []format{
		{"text", []string{".txt", ".text", ".md", ""}, false, (*reading).readPlain},
		{"csv", []string{".csv", ".tsv", ".tab"}, true, (*reading).readTable},
		{"jsonl", []string{".jsonl", ".ndjson", ".json"}, true, (*reading).readTable},
		{"conllu", []string{".conllu", ".conll"}, false, (*reading).readCoNLLU},
		{"tei", []string{".xml", ".tei"}, false, (*reading).readTEI},
	}
}

// Formats returns the values that Options.Format may take.
func Formats() []string {
	names := []string{"tsv"}
	for _, f := range formats() {
		names = append(names, f.name)
	}
	slices.Sort(names)
	return names
}

// formatOf returns the named format, or else the one of the path's extension.
func formatOf(path, name string) (format, bool) {
	if name == "tsv" {
		name = "csv" // the separator is found in the file
	}
	for _, f := range formats() {
		if f.name == name || name == "" && slices.Contains(f.extensions, textfile.Ext(path)) {
			return f, true
		}
	}
	return format{}, false
}

func unknownFormat(path string) error {
	remedy := "if it is one of " + strings.Join(Formats(), ", ") + ", say so with the `format` key"
	switch textfile.Ext(path) {
	case ".xlsx", ".xls", ".ods", ".numbers":
		remedy = "save the sheet as CSV (UTF-8)"
	case ".docx", ".doc", ".odt", ".rtf", ".pdf", ".epub", ".html":
		remedy = "save it as plain text (UTF-8)"
	case ".zip", ".tar", ".tgz":
		remedy = "unpack it and name the folder"
	}
	return fmt.Errorf("%s: cannot read a %s file; %s", path, textfile.Ext(path), remedy)
}

// ReadText reads a whole file as one text without a label, whose ID is the path.
// Of the options, Language and Encoding count.
func ReadText(path string, options Options) (corpus.Text, error) {
	f := &file{path: path, name: path}
	if f.format, _ = formatOf(path, ""); f.format.table {
		return corpus.Text{}, fmt.Errorf("%s is a table; give each text as a file of its own", path)
	} else if f.format.read == nil {
		return corpus.Text{}, fmt.Errorf("%s: cannot read a %s file; save it as plain text (UTF-8), named .txt", path, textfile.Ext(path))
	}
	r := &reading{Options: Options{Encoding: options.Encoding}}
	if err := f.format.read(r, f); err != nil {
		return corpus.Text{}, err
	}
	text := corpus.Text{ID: path}
	for _, rec := range r.records {
		text.Sentences = append(text.Sentences, rec.split(options.Language)...)
		text.Tags = append(text.Tags, rec.tags...)
	}
	if len(text.Tags) != len(text.Sentences) {
		text.Tags = nil
	}
	if len(text.Sentences) == 0 {
		return text, fmt.Errorf("%s holds no text", path)
	}
	return text, nil
}

func (rec *record) split(language string) []string {
	if rec.text == "" {
		return rec.sentences
	}
	return sentence.Split(rec.text, language)
}
