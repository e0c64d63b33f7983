package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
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

// ReadCSV reads what CSV wrote. Every cell comes back as text; Cell.Float reads a number.
func ReadCSV(r io.Reader) (*Table, error) {
	reader := csv.NewReader(r)
	reader.ReuseRecord = true
	header, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the table has no header")
	} else if err != nil {
		return nil, err
	}
	t := New()
	for _, column := range header {
		t.Columns = append(t.Columns, Unprotect(column))
	}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return nil, err
		}
		row := make([]Cell, len(record))
		for i, text := range record {
			row[i].Text = Unprotect(text)
		}
		t.Rows = append(t.Rows, row)
	}
}
