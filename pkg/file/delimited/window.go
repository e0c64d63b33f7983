package delimited

import "github.com/isogloss/isogloss/pkg/file/textfile"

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
	w.lines, w.first = w.lines[n:], w.first+n
}
