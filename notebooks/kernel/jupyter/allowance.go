package jupyter

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// What a cell may show. A browser takes minutes over much more, also after the cell has been stopped.
const (
	mostLines    = 5000
	mostBytes    = 1 << 20
	mostDisplays = 1000
	// mostWeight bounds the bytes of what is displayed. A picture's count a tenth, since it needs no layout.
	mostWeight = 10 << 20
	// After mostMarkup bytes that need layout, such as tables', only pictures are displayed.
	mostMarkup = 1 << 20
	// tailBytes of what is held back are shown when the cell ends.
	tailBytes = 2000
)

// allowance counts a cell's output, and holds back what is too much.
type allowance struct {
	lines, bytes, displays      int
	weight, markup              int
	hiddenLines, hiddenDisplays int
	full                        bool
	tail, tailStream            string
}

// take returns the part of a text that may be shown, and whether the rest is the first to be held back.
func (a *allowance) take(stream, text string) (shown string, filled bool) {
	text = withoutOverwritten(text)
	end := 0
	for line := range strings.Lines(text) {
		if a.full || a.lines >= mostLines || a.bytes+len(line) > mostBytes {
			break
		}
		a.lines, a.bytes, end = a.lines+strings.Count(line, "\n"), a.bytes+len(line), end+len(line)
	}
	if rest := text[end:]; rest != "" {
		a.tail, a.tailStream = a.tail+rest, stream
		a.tail = strings.Clone(a.tail[max(0, len(a.tail)-tailBytes):])
		a.hiddenLines += strings.Count(rest, "\n")
		filled, a.full = !a.full, true
	}
	return text[:end], filled
}

// withoutOverwritten drops the states of a counter that nobody would see, so that they use up nothing.
func withoutOverwritten(text string) string {
	parts := strings.Split(text, "\r")
	kept := parts[:1]
	for i := 1; i < len(parts)-1; i++ {
		next, _, _ := strings.Cut(parts[i+1], "\n")
		if strings.Contains(parts[i], "\n") || utf8.RuneCountInString(next) < utf8.RuneCountInString(parts[i]) {
			kept = append(kept, parts[i])
		}
	}
	return strings.Join(append(kept, parts[max(1, len(parts)-1):]...), "\r")
}

// admit reports whether a value may be displayed.
func (a *allowance) admit(o Output) bool {
	pictures, markup := 0, 0
	for format, value := range o.Data {
		switch value := value.(type) {
		case []byte:
			pictures += len(value)
		case string:
			if strings.HasPrefix(format, "image/") {
				pictures += len(value)
			} else {
				markup += len(value)
			}
		}
	}
	weight := a.weight + markup + pictures/10
	if a.displays >= mostDisplays || weight > mostWeight || a.markup >= mostMarkup && markup > pictures {
		a.hiddenDisplays++
		return false
	}
	a.displays, a.weight, a.markup = a.displays+1, weight, a.markup+markup
	return true
}

// rest says what was held back, and gives its last lines.
func (a *allowance) rest() (notice, tail string) {
	if a.hiddenDisplays > 0 {
		notice = fmt.Sprintf("[Displayed values that are left out, as too many or too large for a browser: %d]\n", a.hiddenDisplays)
	}
	if !a.full {
		return notice, ""
	}
	if tail = strings.ToValidUTF8(a.tail, ""); len(a.tail) == tailBytes && strings.Count(tail, "\n") > 1 {
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return notice + fmt.Sprintf("[%d lines are left out; these are the last]\n", a.hiddenLines-strings.Count(tail, "\n")), tail
}
