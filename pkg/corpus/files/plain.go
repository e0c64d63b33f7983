package files

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

func (r *reading) readPlain(f *file) error {
	text, err := textfile.ReadAll(f.path, r.Encoding)
	if err != nil {
		return err
	}
	if r.Unit != "line" {
		if book, found := withoutGutenbergFrame(text); found {
			text = book
			r.losses.add("Books read without Project Gutenberg's header and licence", f.name)
		}
		r.records = append(r.records, record{file: f, id: f.id, text: text})
		return nil
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" {
			r.records = append(r.records, record{file: f, line: number, id: f.idOf("line", number), text: line})
		}
	}
	return nil
}

// idOf names one of a file's texts.
func (f *file) idOf(unit string, number int) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %d", f.id, unit, number))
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
