package delimited

import (
	"encoding/csv"
	"io"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// MaxCell is the size in bytes of the longest quoted cell.
const MaxCell = textfile.MaxLine

// window holds the lines that were read ahead, so that they can be parsed again
// with another separator or another reading of a quote.
type window struct {
	text *textfile.Reader
	// first is the number of lines[0].
	first int
	lines []string
}

// at returns the line of that number, and false past the end of the text.
func (w *window) at(number int) (string, bool) {
	for number > w.text.Line() {
		if !w.text.Scan() {
			return "", false
		}
		if len(w.lines) == 0 {
			w.first = w.text.Line()
		}
		w.lines = append(w.lines, w.text.Text())
	}
	return w.lines[number-w.first], true
}

// forget drops the lines before that number.
func (w *window) forget(number int) {
	n := min(number-w.first, len(w.lines))
	clear(w.lines[:n])
	if w.first += n; n == len(w.lines) {
		w.lines = w.lines[:0] // keeps its room
	} else {
		w.lines = w.lines[n:]
	}
}

// feeder gives a csv.Reader one line at a time, so that it never reads past its record.
type feeder struct {
	lines *window
	// next is the number of the first line that has not been given.
	next   int
	unread string
	// open means that the end of a line has yet to be given.
	open  bool
	given int
}

func (f *feeder) Read(p []byte) (int, error) {
	if !f.open {
		line, ok := f.lines.at(f.next)
		if !ok {
			return 0, io.EOF
		}
		// A line's place in the window takes room too.
		if f.given += len(line) + 16; f.given > 2*MaxCell {
			return 0, csv.ErrQuote
		}
		f.unread, f.open, f.next = line, true, f.next+1
	}
	n := copy(p, f.unread)
	if f.unread = f.unread[n:]; n < len(p) {
		p[n], f.open = '\n', false
		n++
	}
	return n, nil
}
