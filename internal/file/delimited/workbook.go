package delimited

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// IsWorkbook reports whether a path names an Excel workbook.
func IsWorkbook(name string) bool {
	return textfile.Ext(name) == ".xlsx" || textfile.Ext(name) == ".xlsm"
}

// sheet gives a worksheet's values, however they are shown. A date reads 2024-01-31, and a time or a duration 26:30:00.
type sheet struct {
	name string
	rows *excelize.Rows
	// stored counts the cells that are not empty.
	line, stored int
	// epoch is the day that the workbook counts its dates from.
	epoch time.Time
}

func (s *sheet) release() {}

func (s *sheet) record() (Row, error) {
	for above := s.line; s.rows.Next(); {
		cells, err := s.rows.Columns()
		if s.line++; err != nil {
			return Row{}, textfile.Errorf(s.name, s.line, "%w", damagedWorkbook(err))
		}
		for i, cell := range cells {
			if cell != "" {
				cells[i], s.stored = s.value(cell), s.stored+1
			}
		}
		if filled(cells) > 0 {
			return Row{Line: s.line, Cells: cells, empty: s.line - above - 1}, nil
		}
	}
	if err := s.rows.Error(); err != nil {
		return Row{}, &textfile.Error{Name: s.name, Err: damagedWorkbook(err)}
	}
	return Row{}, io.EOF
}

func (s *sheet) value(cell string) string {
	number, clock := strings.CutPrefix(cell, clockMark)
	number, early := strings.CutPrefix(number, earlyMark)
	if !clock && !early {
		return strings.TrimSpace(strings.ReplaceAll(cell, "\r\n", "\n"))
	}
	days, _ := strconv.ParseFloat(number, 64) // the format writes a number
	// Past this, a cell that shows only a time holds a date too.
	const longestDuration = 10_000
	if seconds := int64(math.Round(days * 24 * 3600)); clock && days < longestDuration {
		duration := fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
		if early {
			return "-" + duration
		}
		return duration
	}
	if early {
		days = -days
	}
	minutes := int64(math.Round(days * 24 * 60))
	return strings.TrimSuffix(time.Unix(s.epoch.Unix()+60*minutes, 0).UTC().Format("2006-01-02 15:04"), " 00:00")
}

func epochOf(book *excelize.File) time.Time {
	properties, _ := book.GetWorkbookProps()
	if properties.Date1904 != nil && *properties.Date1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

func damagedWorkbook(err error) error {
	return fmt.Errorf("cannot read the workbook (%w); save it again as .xlsx without a password, or save the sheet as CSV (UTF-8)", err)
}

func readWorkbook(stream io.Reader, name, wanted string) (*Reader, error) {
	data, archive, err := packed.Text.Container(stream)
	if err == nil {
		err = checkSheets(archive)
	}
	var book *excelize.File
	if err == nil {
		// With no limit of its own on a part, excelize writes no temporary files.
		book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{
			UnzipSizeLimit: packed.Text.Most, UnzipXMLSizeLimit: packed.Text.Most})
	}
	if err != nil {
		return nil, &textfile.Error{Name: name, Err: damagedWorkbook(err)}
	}
	showValues(book)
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

// checkSheets finds XML that is not well formed, at which excelize would end a sheet in silence.
func checkSheets(archive *zip.Reader) error {
	for _, part := range archive.File {
		if path.Base(path.Dir(part.Name)) != "worksheets" || path.Ext(part.Name) != ".xml" {
			continue
		}
		content, err := part.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(xml.NewDecoder(content).Decode(&struct{}{}), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

// The number formats (ECMA-376, 18.8.30) that show all of a value. With an unknown one, excelize shows it as stored.
const asDate, asTime, asDateAndTime, asStored = 14, 21, 22, -1

// LibreOffice and openpyxl store a date before 1900 as a negative number, which excelize would show as one, and it wraps
// a duration at 24 hours. For those, these formats write noncharacters and the number of days.
const (
	earlyMark, clockMark = "\ufdd0", "\ufdd1"

	dateFormats = `<numFmts><numFmt numFmtId="14" formatCode='yyyy-mm-dd;"` + earlyMark + `"0.000000'/>` +
		`<numFmt numFmtId="21" formatCode='"` + clockMark + `"0.0000000;"` + clockMark + earlyMark + `"0.0000000'/>` +
		`<numFmt numFmtId="22" formatCode='yyyy-mm-dd hh:mm;"` + earlyMark + `"0.000000'/></numFmts>`
)

// showValues replaces the workbook's number formats, which may round 17.6 to 18 or show a date as 01.1990.
func showValues(book *excelize.File) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
	}
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID != nil {
			book.Styles.CellXfs.Xf[i].NumFmtID = new(plainFormat(*style.NumFmtID, custom[*style.NumFmtID]))
		}
	}
	book.Styles.NumFmts = nil
	_ = xml.Unmarshal([]byte(dateFormats), &book.Styles.NumFmts) // its type is not exported
}

// literals are the parts of a format's code that stand for themselves, or for a colour, a locale or a condition.
var literals = regexp.MustCompile(`(?i)"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm`)

func plainFormat(id int, code string) int {
	code = strings.ToLower(literals.ReplaceAllString(code, ""))
	between := func(first, last int) bool { return code == "" && first <= id && id <= last }
	clock := strings.ContainsAny(code, "hs:") || between(18, 22) || between(32, 35) || between(45, 47)
	calendar := strings.ContainsAny(code, "dy") || !clock && (strings.Contains(code, "m") || between(14, 17) || between(27, 36) ||
		between(50, 58))
	switch {
	case clock && (calendar || id == asDateAndTime):
		return asDateAndTime
	case clock:
		return asTime
	case calendar:
		return asDate
	}
	return asStored
}

func chooseSheet(book *excelize.File, name, wanted string) (reading, error) {
	var names []string
	var readings []reading
	for _, title := range book.GetSheetList() {
		rows, err := book.Rows(title)
		if err != nil {
			return reading{}, &textfile.Error{Name: name, Err: damagedWorkbook(err)}
		}
		read, err := sample(&sheet{name: name, rows: rows, epoch: epochOf(book)})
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
		return reading{}, textfile.Errorf(name, 0, "it has the sheets %s; save the one to read in a file of its own, "+
			"or for a corpus or its metadata name it with the key `sheet`", quoteAll(names))
	}
	return readings[at], nil
}
