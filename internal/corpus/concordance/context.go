package concordance

import (
	"strings"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/table/plain"
)

// width is the most characters of context on either side.
const width = 50

// before returns the text that leads up to a position. Where it must be cut, it
// is cut at a space, if the script has any.
func before(text string, position int) string {
	start := position
	for n := 0; n < width && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	context := plain.OneLine(text[start:position])
	if start == 0 {
		return context
	}
	if _, rest, found := strings.Cut(context, " "); found && rest != "" {
		context = rest
	}
	return "… " + context
}

func after(text string, position int) string {
	end := position
	for n := 0; n < width && end < len(text); n++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	context := plain.OneLine(text[position:end])
	if end == len(text) {
		return context
	}
	if space := strings.LastIndexByte(context, ' '); space > 0 {
		context = context[:space]
	}
	return context + " …"
}
