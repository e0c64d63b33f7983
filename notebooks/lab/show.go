package lab

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// A notebook shows this much of a frame.
const (
	shownRows     = 60
	shownDecimals = 4
)

// table returns the frame with each number as cell gives it.
func (f *Frame) table(cell func(c column) func(row int) table.Cell) *table.Table {
	t := table.New(f.Columns()...)
	t.Rows = make([][]table.Cell, f.rows)
	for _, c := range f.columns {
		number := cell(c)
		for i, text := range c.texts {
			value := table.Cell{Text: text}
			if c.numeric() && text != "" {
				value = number(i)
			}
			t.Rows[i] = append(t.Rows[i], value)
		}
	}
	return t
}

func exactly(c column) func(int) table.Cell {
	return func(row int) table.Cell {
		return table.Cell{Text: strings.TrimPrefix(c.texts[row], "+"), Number: true}
	}
}

// aligned gives a column's numbers the same few decimals, but never shows a small one as zero.
func aligned(c column) func(int) table.Cell {
	decimals := 0
	for _, number := range c.numbers {
		_, fraction, _ := strings.Cut(table.Fixed(number, shownDecimals).Text, ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	return func(row int) table.Cell {
		if size := math.Abs(c.numbers[row]); size != 0 && size < 5e-5 || size >= 1e15 {
			return table.Cell{Text: fmt.Sprintf("%.2g", c.numbers[row]), Number: true}
		}
		return table.Fixed(c.numbers[row], decimals)
	}
}

// Show makes a notebook show so many rows, or with 0 all of them. It goes last in a chain.
func (f *Frame) Show(rows int) *Frame {
	if rows < 0 {
		fail("Show takes a number of rows, or 0 for all")
	}
	return &Frame{f.columns, f.rows, cmp.Or(rows, f.rows)}
}

func (f *Frame) limit() int { return cmp.Or(f.shown, shownRows) }

// footnote says what is not shown, if anything.
func (f *Frame) footnote() string {
	switch {
	case f.rows == 0:
		return "no rows"
	case f.rows > f.limit():
		return fmt.Sprintf("the first %d of %d rows; Show(0) shows all", f.limit(), f.rows)
	}
	return ""
}

// String returns the first rows in aligned columns.
func (f *Frame) String() string {
	return strings.TrimSuffix(string(f.Head(f.limit()).table(aligned).Text())+f.footnote(), "\n")
}

// HTML returns the first rows as a table.
func (f *Frame) HTML() string {
	var out strings.Builder
	writeRow := func(tag string, texts []string) {
		out.WriteString("<tr>")
		for j, text := range texts {
			side := ` style="text-align:left"`
			if f.columns[j].numeric() || f.columns[j].flushRight {
				side = "" // notebooks align cells right
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, side, escape(text))
		}
		out.WriteString("</tr>\n")
	}
	records := f.Head(f.limit()).table(aligned).Records()
	out.WriteString("<table>\n<thead>")
	writeRow("th", records[0])
	out.WriteString("</thead><tbody>\n")
	for _, record := range records[1:] {
		writeRow("td", record)
	}
	out.WriteString("</tbody></table>")
	if note := f.footnote(); note != "" {
		fmt.Fprintf(&out, "<p>%s</p>", note)
	}
	return out.String()
}

// escape keeps text from being read as HTML or, between dollar signs or
// escaped brackets, as mathematics: a notebook looks for those within an element.
func escape(text string) string { return mathematics.Replace(html.EscapeString(text)) }

var mathematics = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`)
