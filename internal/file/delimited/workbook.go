package delimited

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// IsWorkbook reports whether a path names an Excel workbook.
func IsWorkbook(name string) bool {
	return textfile.Ext(name) == ".xlsx" || textfile.Ext(name) == ".xlsm"
}

// sheet gives a worksheet's cells as they are shown, but for dates, which read 2024-01-31.
type sheet struct {
	name string
	rows *excelize.Rows
	line int
}

func (s *sheet) release() {}

func (s *sheet) record() (Row, error) {
	for s.rows.Next() {
		cells, err := s.rows.Columns()
		if s.line++; err != nil {
			return Row{}, textfile.Errorf(s.name, s.line, "%w", damagedWorkbook(err))
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n"))
		}
		if filled(cells) > 0 {
			return Row{Line: s.line, Cells: cells}, nil
		}
	}
	if err := s.rows.Error(); err != nil {
		return Row{}, &textfile.Error{Name: s.name, Err: damagedWorkbook(err)}
	}
	return Row{}, io.EOF
}

func damagedWorkbook(err error) error {
	return fmt.Errorf("cannot read the workbook (%w); save it again as .xlsx without a password, or save the sheet as CSV (UTF-8)", err)
}

func readWorkbook(stream io.Reader, name, wanted string) (*Reader, error) {
	data, _, err := packed.Text.Container(stream)
	var book *excelize.File
	if err == nil {
		// With no limit of its own on a part, excelize writes no temporary files.
		book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{
			ShortDatePattern: "yyyy-mm-dd", UnzipSizeLimit: packed.Text.Most, UnzipXMLSizeLimit: packed.Text.Most})
	}
	if err != nil {
		return nil, &textfile.Error{Name: name, Err: damagedWorkbook(err)}
	}
	chosen, err := chooseSheet(book, name, wanted)
	if err != nil {
		return nil, errors.Join(err, book.Close())
	}
	// A sheet leaves off the empty cells that end a row.
	width := 0
	for _, row := range chosen.preview {
		width = max(width, len(row.Cells))
	}
	for i, row := range chosen.preview {
		chosen.preview[i].Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
	}
	return newReader(name, book, chosen), nil
}

func chooseSheet(book *excelize.File, name, wanted string) (reading, error) {
	var names []string
	var readings []reading
	for _, title := range book.GetSheetList() {
		rows, err := book.Rows(title)
		if err != nil {
			return reading{}, &textfile.Error{Name: name, Err: damagedWorkbook(err)}
		}
		read, err := sample(&sheet{name: name, rows: rows})
		if err != nil {
			return reading{}, err
		}
		if visible, _ := book.GetSheetVisible(title); len(read.preview) > 0 && (visible || wanted != "") {
			names, readings = append(names, title), append(readings, read)
		}
	}
	at := slices.IndexFunc(names, func(title string) bool { return strings.EqualFold(title, cmp.Or(wanted, title)) })
	switch {
	case names == nil:
		return reading{}, textfile.Errorf(name, 0, "the workbook is empty")
	case at < 0:
		return reading{}, textfile.Errorf(name, 0, "no sheet with cells is named %q; it has %s", wanted, quoteAll(names))
	case wanted == "" && len(names) > 1:
		return reading{}, textfile.Errorf(name, 0, "it has the sheets %s; save the one to read in a file of its own, or for a corpus or its metadata name it with the key `sheet`", quoteAll(names))
	}
	return readings[at], nil
}
