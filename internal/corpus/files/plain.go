package files

import (
	"regexp"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

func (r *reading) readPlain(f *file) error {
	text, err := f.allText()
	if r.Format == "" && markup.MatchString(text) {
		return textfile.Errorf(f.path, 0, "this is HTML or XML, whatever its name says; save it as plain text (UTF-8), or give TEI the extension .xml")
	}
	r.addPlain(f, text)
	return err
}

var markup = regexp.MustCompile(`(?i)^\s*<(!doctype html|html[\s>]|\?xml\s)`)

func (r *reading) addPlain(f *file, text string) {
	if r.Unit != "line" {
		if book, found := withoutGutenbergFrame(text); found {
			text = book
			r.losses.add("Books read without Project Gutenberg's header and licence", f.name)
		}
		r.records = append(r.records, record{file: f, id: f.id, text: text})
		return
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" || r.unlabelled {
			r.addRecord(record{file: f, line: number, id: f.idOf("line", number), text: line})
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
