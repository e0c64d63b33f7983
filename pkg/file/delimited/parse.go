package delimited

import (
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// MaxCell is the size in bytes of the longest quoted cell.
const MaxCell = textfile.MaxLine

// parser cuts lines into rows at one separator.
type parser struct {
	lines     *window
	separator byte
	// next is the number of the first line that is not parsed yet.
	next int
	// width is the table's number of columns, or 0 while that is unknown.
	width int
	// keepQuotes is set for a file that never quotes its cells, in which a cell
	// that starts and ends with a quote is a quotation.
	keepQuotes bool
	// repeated holds values that recur in a column, such as labels.
	repeated map[value]bool
	// unclosed is the last line on which a quote started a cell but did not end it.
	unclosed int
	// bareQuotes and escapes count the cells that break and that need RFC 4180.
	bareQuotes, escapes int
}

type value struct {
	column int
	text   string
}

// record returns the next row that has any content.
func (p *parser) record() (Row, bool) {
	for {
		rest, ok := p.lines.at(p.next)
		if !ok {
			return Row{}, false
		}
		row := Row{Line: p.next, Cells: make([]string, 0, p.width)}
		for more := true; more; {
			var cell string
			cell, rest, more = p.cell(rest, len(row.Cells))
			row.Cells = append(row.Cells, strings.TrimSpace(cell))
		}
		p.next++
		if filled(row.Cells) > 0 {
			return row, true
		}
	}
}

// cell takes one cell off the rest of a line; more tells whether another follows.
func (p *parser) cell(line string, column int) (cell, rest string, more bool) {
	if body, opens := strings.CutPrefix(strings.TrimLeft(line, " "), `"`); opens {
		cell, rest, last, closes := p.quoted(body)
		escaped := last > p.next || strings.ContainsAny(cell, `"`+string(p.separator))
		switch {
		case !closes || p.swallowsRows(column, last):
			p.unclosed = p.next
		case escaped || !p.keepQuotes:
			if escaped {
				p.escapes++
			}
			p.next = last
			return cell, rest[min(1, len(rest)):], rest != ""
		}
	}
	cell, rest, more = strings.Cut(line, string(p.separator))
	if strings.Contains(cell, `"`) {
		p.bareQuotes++
	}
	return cell, rest, more
}

// quoted reads on from an opening quote. It returns the cell, what follows the
// closing quote and that quote's line, or false if the cell is not well formed.
func (p *parser) quoted(line string) (cell, rest string, last int, ok bool) {
	var text strings.Builder
	for last = p.next; text.Len() <= MaxCell; {
		before, after, found := strings.Cut(line, `"`)
		text.WriteString(before)
		switch {
		case !found:
			text.WriteByte('\n')
			last++
			if line, ok = p.lines.at(last); !ok {
				return "", "", 0, false
			}
		case strings.HasPrefix(after, `"`):
			text.WriteByte('"')
			line = after[1:]
		default:
			rest = strings.TrimLeft(after, " ")
			return text.String(), rest, last, rest == "" || rest[0] == p.separator
		}
	}
	return "", "", 0, false
}

// swallowsRows reports whether the lines up to last, which two quotes would make
// into one cell, are really rows: each has the table's shape. Prose has commas
// enough to take that shape by chance, so a known value between the quotes must
// confirm it. A file that has so far kept to RFC 4180 where it had to is trusted.
func (p *parser) swallowsRows(column, last int) bool {
	if last == p.next || p.width < 2 || p.escapes > 0 && p.bareQuotes == 0 {
		return false
	}
	confirmed := false
	for number := p.next; number <= last; number++ {
		line, _ := p.lines.at(number)
		if strings.TrimSpace(line) == "" {
			continue
		}
		if strings.Count(line, string(p.separator)) != p.width-1 || strings.Contains(line, `""`) {
			return false
		}
		for i, cell := range strings.Split(line, string(p.separator)) {
			between := (number > p.next || i > column) && (number < last || i < column)
			// A tab is proof enough, unless it indents a paragraph.
			known := p.repeated[value{i, strings.TrimSpace(cell)}] || p.separator == '\t' && cell != ""
			confirmed = confirmed || between && i != column && known && line[0] != '\t'
		}
	}
	return confirmed
}
