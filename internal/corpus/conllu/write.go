package conllu

import (
	"cmp"
	"io"
	"strings"
)

var (
	oneLine = strings.NewReplacer("\r", " ", "\n", " ")
	oneCell = strings.NewReplacer("\r", " ", "\n", " ", "\t", " ")
)

// Write writes a sentence and the blank line after it, in one call of w. Tabs and
// line breaks inside a value become spaces, so that no text can break the format.
func Write(w io.Writer, sentence Sentence) error {
	block := make([]byte, 0, 48*len(sentence.Rows))
	for _, comment := range sentence.Comments {
		block = append(append(block, oneLine.Replace(comment)...), '\n')
	}
	for i := range sentence.Rows {
		for _, column := range sentence.Rows[i].columns() {
			block = append(append(block, oneCell.Replace(cmp.Or(*column, Blank))...), '\t')
		}
		block[len(block)-1] = '\n'
	}
	_, err := w.Write(append(block, '\n'))
	return err
}
