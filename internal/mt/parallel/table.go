package parallel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// headerRows is how far down a header is looked for.
const headerRows = 10

func readTable(text *textfile.Reader, t Text, out emit) error {
	table, err := delimited.NewReader(text)
	if err != nil {
		return err
	}
	return t.readRows(table, text.Name(), out)
}

func (t Text) readWorkbook(out emit) error {
	table, err := delimited.Open(t.Path, "")
	if err != nil {
		return err
	}
	defer table.Close()
	return t.readRows(table, t.Path, out)
}

func (t Text) readRows(table *delimited.Reader, name string, out emit) error {
	if len(table.Preview()) == 0 {
		return table.Err()
	}
	columns, err := t.columns(table, name)
	if err != nil {
		return err
	}
	for table.Next() {
		row := table.Row()
		if len(row.Cells) <= max(columns[0], columns[1]) {
			return table.Errorf("the table has %d columns, and the pairs should be in columns %d and %d", len(row.Cells), columns[0]+1, columns[1]+1)
		}
		if err := out(Pair{Source: row.Cells[columns[0]], Target: row.Cells[columns[1]], Line: row.Line}); err != nil {
			return err
		}
	}
	return table.Err()
}

// columns finds the source and the target column, and moves past a header.
func (t Text) columns(table *delimited.Reader, name string) ([]int, error) {
	if len(t.Columns) != 0 && len(t.Columns) != 2 {
		return nil, fmt.Errorf("columns must name the source and the target, and has %q", t.Columns)
	}
	numbered := columnNumbers(t.Columns)
	if len(t.Columns) == 2 && numbered == nil {
		return table.Header(t.Columns...)
	}
	if names := t.headerNames(table.Preview()); names != nil {
		named, err := table.Header(names...)
		if numbered == nil || err != nil {
			return named, err
		}
	}
	if numbered != nil {
		return numbered, nil
	}
	if columns := proseColumns(table.Preview()); len(columns) >= 2 {
		return columns[:2], nil
	}
	return nil, textfile.Errorf(name, table.Preview()[0].Line,
		"expected a source and its translation in each row, with a tab between them; "+
			"a file of one language must be unzipped and end in .txt, and a spec takes two such files as source and target")
}

func columnNumbers(names []string) []int {
	var columns []int
	for _, name := range names {
		number, err := strconv.Atoi(name)
		if err != nil || number < 1 {
			return nil
		}
		columns = append(columns, number-1)
	}
	return columns
}

// headerNames returns the source's and the target's cell in a row that names both.
func (t Text) headerNames(rows []delimited.Row) []string {
	for _, row := range rows[:min(len(rows), headerRows)] {
		target := findName(row.Cells, "", t.TargetLanguage, "target", "tgt", "trg", "translation", "targettext", "msgstr", "reference")
		if target == "" {
			continue
		}
		source := findName(row.Cells, target, t.SourceLanguage, "source", "src", "original", "sourcetext", "msgid", "english", "en", "eng")
		if source != "" {
			return []string{source, target}
		}
	}
	return nil
}

func findName(cells []string, taken, language string, names ...string) string {
	for _, isName := range []func(string) bool{
		func(cell string) bool { return language != "" && namesLanguage(cell, language) },
		func(cell string) bool { return slices.Contains(names, delimited.FoldName(cell)) },
	} {
		// A word that ends like a sentence is data: "Original." may well be a segment.
		found := lists.Find(cells, func(cell string) bool { return cell != taken && !strings.ContainsAny(cell, ".!?") && isName(cell) })
		if found != "" {
			return found
		}
	}
	return ""
}

// proseColumns leaves out the columns that hold numbers only, such as sentence ids.
func proseColumns(rows []delimited.Row) []int {
	var columns []int
	for _, row := range rows {
		for column, cell := range row.Cells {
			if strings.ContainsFunc(cell, unicode.IsLetter) && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	slices.Sort(columns)
	return columns
}
