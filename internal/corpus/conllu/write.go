package conllu

import (
	"io"
	"strings"
)

// Write writes a sentence and the blank line after it, in one call of w. Tabs and
// line breaks inside a value become spaces, so that no text can break the format.
func Write(w io.Writer, sentence Sentence) error {
	block := make([]byte, 0, 48*len(sentence.Rows))
	for _, comment := range sentence.Comments {
		block = append(appendValue(block, comment, "\r\n"), '\n')
	}
	for i := range sentence.Rows {
		for _, column := range sentence.Rows[i].columns() {
			block = append(appendValue(block, *column, "\t\r\n"), '\t')
		}
		block[len(block)-1] = '\n'
	}
	_, err := w.Write(append(block, '\n'))
	return err
}

func appendValue(block []byte, value, forbidden string) []byte {
	if value == "" {
		return append(block, Blank...)
	}
	for _, b := range []byte(value) {
		if b < ' ' && strings.IndexByte(forbidden, b) >= 0 {
			b = ' '
		}
		block = append(block, b)
	}
	return block
}
