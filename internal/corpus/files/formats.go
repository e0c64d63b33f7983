package files

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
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
		{"xlsx", []string{".xlsx", ".xlsm"}, true, (*reading).readTable},
		{"docx", []string{".docx"}, false, (*reading).readWord},
		{"text", []string{".txt", ".text", ".md", ""}, false, (*reading).readPlain},
		{"csv", []string{".csv", ".tsv", ".tab"}, true, (*reading).readTable},
		{"jsonl", []string{".jsonl", ".ndjson", ".json"}, true, (*reading).readTable},
		{"conllu", []string{".conllu", ".conll"}, false, (*reading).readCoNLLU},
		{"tei", []string{".xml", ".tei"}, false, (*reading).readTEI},
	}
}

// Formats returns the values that Options.Format may take. Word's and Excel's files always
// go by their extensions.
func Formats() []string { return []string{"conllu", "csv", "jsonl", "tei", "text", "tsv"} }

// formatOf returns the format of a file that was named alone, or found in a folder.
func (r *reading) formatOf(path string, alone bool) (format, bool) {
	name, ext := r.Format, textfile.Ext(path)
	// Spreadsheets and shared tasks save tab-separated text as .txt.
	hasColumns := r.Text != "" || r.Separator != "" || alone && r.Label != "" && r.Label != noField && !r.unlabelled
	if name == "tsv" || name == "" && r.Unit == "" && hasColumns && (ext == ".txt" || ext == "" && alone) {
		name = "csv" // the separator is found in the file
	}
	for _, f := range formats() {
		if f.name == name || (name == "" || !slices.Contains(Formats(), f.name)) && slices.Contains(f.extensions, ext) {
			return f, true
		}
	}
	return format{}, false
}

func unknownFormat(path string) error {
	remedy := "give it the extension of its format, or name that with the key `format`: one of " + strings.Join(Formats(), ", ")
	switch textfile.Ext(path) {
	case ".xls", ".ods", ".numbers":
		remedy = "save it as .xlsx, or the sheet as CSV (UTF-8)"
	case ".doc", ".odt", ".rtf", ".pages":
		remedy = "save it as .docx or as plain text (UTF-8)"
	case ".pdf", ".epub", ".html", ".htm":
		remedy = "save it as plain text (UTF-8)"
	case ".tar", ".tgz", ".7z", ".rar", ".xz":
		remedy = "unpack it and name the folder"
	}
	return fmt.Errorf("%s: cannot read a %s file; %s", path, textfile.Ext(path), remedy)
}
