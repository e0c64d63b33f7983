package table

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// CSV returns the table as comma-separated UTF-8. Text that a spreadsheet would
// run as a formula gets a leading apostrophe, which ReadCSV takes off again.
func (t *Table) CSV() []byte { return t.printed("csv") }

func appendRow(out []byte, row []Cell) []byte {
	for i, cell := range row {
		if i > 0 {
			out = append(out, ',')
		}
		if !cell.Number {
			cell.Text = CSVField(cell.Text)
		}
		out = append(out, cell.Text...)
	}
	return append(out, '\n')
}

// CSVField returns a cell of text as a CSV file has it.
func CSVField(text string) string {
	if isPlain(text) {
		return text
	}
	text = Protect(text)
	// Semicolons and tabs are quoted too, since some spreadsheets split on them.
	if strings.ContainsAny(text, ",;\t\"\r\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// isPlain is a quick test that most cells pass: they start and end in a letter or a digit of ASCII,
// and have nothing to quote.
func isPlain(text string) bool {
	for i := range len(text) {
		if b := text[i]; (b|0x20)-'a' >= 26 && b-'0' > 9 && (i == 0 || i == len(text)-1 || b < ' ' || b == ',' || b == ';' || b == '"') {
			return false
		}
	}
	return true
}

// Protect keeps a spreadsheet from running text as a formula.
func Protect(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// Unprotect undoes Protect.
func Unprotect(text string) string {
	if looksLikeFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

// Reader reads what CSV wrote, a row at a time.
type Reader struct {
	Header []string
	// Err says why there is no header, or why All ended early.
	Err error
	csv *csv.Reader
}

// NewReader reads the header.
func NewReader(in io.Reader) *Reader {
	r := &Reader{csv: csv.NewReader(in)}
	r.csv.ReuseRecord = true
	for header := range r.All {
		r.Header = slices.Clone(header)
		return r
	}
	r.Err = cmp.Or(r.Err, errors.New("it is empty"))
	return r
}

// All yields the rows that are left, each in the same slice.
func (r *Reader) All(yield func([]string) bool) {
	for r.Err == nil {
		record, err := r.csv.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		for i, text := range record {
			record[i] = Unprotect(text)
		}
		if r.Err = err; err != nil || !yield(record) {
			return
		}
	}
}

// Line returns the line on which the last row starts.
func (r *Reader) Line() int {
	line, _ := r.csv.FieldPos(0)
	return line
}

// ReadCSV reads what CSV wrote. Every cell comes back as text; Cell.Float reads a number.
func ReadCSV(in io.Reader) (*Table, error) {
	r := NewReader(in)
	t := New(r.Header...)
	for record := range r.All {
		t.Rows = append(t.Rows, lists.Map(record, func(text string) Cell { return Cell{Text: text} }))
	}
	return t, r.Err
}
