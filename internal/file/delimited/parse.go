package delimited

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Spaces is the separator of a table whose columns are aligned: any run of spaces.
const Spaces rune = -1

// parser cuts lines into rows at one separator.
type parser struct {
	lines     *window
	separator string
	aligned   bool
	// next is the number of the first line that is not parsed yet.
	next   int
	feeder feeder
	csv    *csv.Reader
	// quoting is what is known of a tab-separated file, which may or may not quote its cells.
	quoting *quoting
	// invalid counts the rows that break RFC 4180, and quoted those that keep to it with quotes.
	invalid, quoted int
}

// quoting says what a stretch of a tab-separated file shows of its writer.
type quoting struct {
	// bare is set by a quote that RFC 4180 forbids, and escapes by a cell that needs it.
	bare, escapes bool
}

func newParser(lines *window, separator rune, start int) *parser {
	aligned := separator == Spaces
	if aligned {
		separator = ' '
	}
	p := &parser{lines: lines, separator: string(separator), aligned: aligned, next: start}
	p.csv = csv.NewReader(&p.feeder)
	p.csv.Comma, p.csv.FieldsPerRecord = separator, -1
	return p
}

func (p *parser) release() { p.lines.forget(p.next) }

func (p *parser) record() (Row, error) {
	for empty, blank := 0, 0; ; {
		line, ok := p.lines.at(p.next)
		if !ok {
			return Row{}, cmp.Or(p.lines.text.Err(), io.EOF)
		}
		row := p.row(line)
		if p.aligned {
			row.Cells = slices.DeleteFunc(row.Cells, func(cell string) bool { return cell == "" })
		}
		for i, cell := range row.Cells {
			row.Cells[i] = strings.TrimSpace(cell)
		}
		if err := p.lines.text.Err(); err != nil || filled(row.Cells) > 0 {
			row.empty, row.blank = empty, blank
			return row, err
		}
		if strings.Trim(line, " ") == "" {
			blank++
		} else {
			empty++
		}
	}
}

// row reads the row that starts with the next line.
func (p *parser) row(line string) Row {
	row := Row{Line: p.next}
	p.next++
	hasQuote, tabs := strings.Contains(line, `"`), p.separator == "\t"
	if hasQuote && tabs && p.quoting == nil {
		p.quoting = p.survey(row.Line)
	}
	if !hasQuote || tabs && p.quoting.bare && !p.quoting.escapes {
		row.Cells = strings.Split(line, p.separator)
		return row
	}
	cells, next := p.strict(row.Line)
	switch twoWays := tabs && p.areRows(row.Line, next, len(cells)); {
	case cells == nil || twoWays && p.quoting.bare:
		p.invalid++
		row.Cells, row.fault = p.lenient(line)
	case twoWays && !p.quoting.escapes:
		row.Cells, p.next = cells, next
		row.fault = fmt.Errorf("lines %d to %d may be rows, or one row with a quoted cell; if they are rows, put quotes around "+
			`the cell that starts with a quote and write its own as "", and if not, replace the tabs inside the cell with spaces`, row.Line, next-1)
	default:
		p.quoted++
		row.Cells, p.next = cells, next
	}
	return row
}

// strict returns the RFC 4180 record that starts at a line, or nil, and the line after it.
func (p *parser) strict(start int) (cells []string, next int) {
	p.feeder = feeder{lines: p.lines, next: start}
	cells, err := p.csv.Read()
	if err != nil {
		return nil, start + 1
	}
	return cells, p.feeder.next
}

// lenient cuts one line that is no RFC 4180. A cell may be quoted with spaces around it, or
// with \" inside as R writes it; other quotes are text.
func (p *parser) lenient(line string) (cells []string, fault error) {
	for more := true; more; {
		cell, rest, enclosed := enclosed(strings.TrimLeft(line, " "))
		if rest, more = strings.CutPrefix(rest, p.separator); !enclosed || !more && rest != "" {
			cell, rest, more = strings.Cut(line, p.separator)
			// The cell may have been meant to run on, over separators and lines.
			if p.separator != "\t" && strings.HasPrefix(strings.TrimSpace(cell), `"`) && strings.Count(cell, `"`)%2 == 1 {
				fault = errors.New(`a quote starts a cell but does not end it; put quotes around the whole cell, and write its own quotes as ""`)
			}
		}
		cells, line = append(cells, cell), rest
	}
	return cells, fault
}

var unescape = strings.NewReplacer(`""`, `"`, `\"`, `"`)

// enclosed returns what stands between a text's opening quote and the one that closes it.
func enclosed(text string) (cell, rest string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", "", false
	}
	for at := 1; at < len(text); at++ {
		if strings.HasPrefix(text[at:], `""`) || strings.HasPrefix(text[at:], `\"`) {
			at++
		} else if text[at] == '"' {
			return unescape.Replace(text[1:at]), strings.TrimLeft(text[at+1:], " "), true
		}
	}
	return "", "", false
}

// survey looks ahead from a tab-separated file's first quote.
func (p *parser) survey(start int) *quoting {
	q := &quoting{}
	for size := 0; size < sampleBytes && !q.escapes; {
		line, ok := p.lines.at(start)
		if !ok {
			break
		}
		next := start + 1
		if size += len(line) + 16; strings.Contains(line, `"`) {
			var cells []string
			cells, next = p.strict(start)
			q.bare = q.bare || cells == nil
			if cells == nil {
				q.escapes = strings.HasPrefix(line, `"`) && strings.HasSuffix(line, `"`) && strings.Contains(line, `\"`)
			} else if !p.areRows(start, next, len(cells)) {
				q.escapes = next > start+1 && !q.bare || next == start+1 && strings.Contains(strings.Join(cells, ""), `"`)
			}
		}
		start = next
	}
	return q
}

// areRows reports whether some lines, which quotes would make one row, each have its shape.
func (p *parser) areRows(start, next, width int) bool {
	for number := start; number < next; number++ {
		line, _ := p.lines.at(number)
		if line != "" && (strings.Count(line, "\t") != width-1 || line[0] == '\t' || strings.Contains(line, `""`)) {
			return false
		}
	}
	return next > start+1 && width > 1
}
