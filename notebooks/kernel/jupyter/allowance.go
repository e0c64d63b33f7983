package jupyter

import (
	"fmt"
	"strings"
)

// What a cell may show. A browser takes minutes over much more, also after the cell has been stopped.
const (
	mostLines    = 5000
	mostBytes    = 1 << 20
	mostDisplays = 1000
	// tailBytes of what is held back are shown when the cell ends.
	tailBytes = 2000
)

// allowance counts a cell's output, and holds back what is too much.
type allowance struct {
	lines, bytes, displays int
	hiddenLines            int
	full                   bool
	tail                   string
}

// take returns the part of a text that may be shown, and whether the rest is the first to be held back.
func (a *allowance) take(text string) (shown string, filled bool) {
	end := 0
	for line := range strings.Lines(text) {
		if a.full || a.lines >= mostLines || a.bytes+len(line) > mostBytes {
			break
		}
		a.lines, a.bytes, end = a.lines+strings.Count(line, "\n"), a.bytes+len(line), end+len(line)
	}
	if rest := text[end:]; rest != "" {
		a.tail += rest
		a.tail = strings.Clone(a.tail[max(0, len(a.tail)-tailBytes):])
		a.hiddenLines += strings.Count(rest, "\n")
		filled, a.full = !a.full, true
	}
	return text[:end], filled
}

// rest says what was held back, and gives its last lines.
func (a *allowance) rest() (notice, tail string) {
	if hidden := a.displays - mostDisplays; hidden > 0 {
		notice = fmt.Sprintf("[%d more displayed values are left out]\n", hidden)
	}
	if !a.full {
		return notice, ""
	}
	if tail = strings.ToValidUTF8(a.tail, ""); len(a.tail) == tailBytes && strings.Count(tail, "\n") > 1 {
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return notice + fmt.Sprintf("[%d lines are left out; these are the last]\n", a.hiddenLines-strings.Count(tail, "\n")), tail
}
