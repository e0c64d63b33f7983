package formats

import (
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

func (r *Reader) readPlain(f *File, yield func(Text)) error {
	text, err := f.allText()
	if !r.Named && markup.MatchString(text) {
		return textfile.Errorf(f.Path, 0, "this is HTML or XML, whatever its name says; save it as plain text (UTF-8), "+
			"or give TEI the extension .xml")
	}
	r.addPlain(f, text, yield)
	return err
}

var markup = regexp.MustCompile(`(?i)^\s*<(!doctype html|html[\s>]|\?xml\s)`)

func (r *Reader) addPlain(f *File, text string, yield func(Text)) {
	if !r.Lines {
		if book, found := withoutGutenbergFrame(text); found {
			text = book
			r.Losses.Add("Books read without Project Gutenberg's header and licence", f.Name)
		}
		yield(Text{ID: f.ID, Running: text})
		return
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" || r.Blanks {
			yield(Text{Line: number, ID: f.IDOf("line", number), Running: line})
		}
	}
}

// withoutGutenbergFrame cuts off the text that every Project Gutenberg book shares,
// and the header that names the author.
func withoutGutenbergFrame(text string) (book string, found bool) {
	start, offset := -1, 0
	for line := range strings.Lines(text) {
		if marker, ok := strings.CutPrefix(line, "***"); ok && strings.Contains(marker, "PROJECT GUTENBERG") {
			switch marker = strings.TrimSpace(marker); {
			case strings.HasPrefix(marker, "START OF"):
				start = offset + len(line)
			case strings.HasPrefix(marker, "END OF") && start >= 0:
				return text[start:offset], true
			}
		}
		offset += len(line)
	}
	return text, false
}
