package conllu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// Limits, far above any treebank, that stop a file of another kind early.
const (
	MaxLineBytes     = 16 << 20
	MaxSentenceLines = 1_000_000
)

// Read visits the sentences of a text, and stops at the first error. Comments that stand
// alone go with the sentence after them; at the end of the file they are dropped.
func Read(text *textfile.Reader, visit func(Sentence) error) error {
	var sentence Sentence
	// names holds the columns of a CoNLL-U Plus file, and is nil for the usual ten.
	var names []string
	words := 0
	for text.Scan() {
		line := strings.Trim(strings.ReplaceAll(text.Text(), "\r", " "), " ")
		declared, isPlus := strings.CutPrefix(strings.TrimLeft(line, "# "), "global.columns")
		switch blank := strings.TrimSpace(line) == ""; {
		case len(line) >= MaxLineBytes:
			return text.Errorf("the line is over %d MB; CoNLL-U has a word a line", MaxLineBytes>>20)
		case blank && len(sentence.Rows) > 0:
			if err := visit(sentence); err != nil {
				return err
			}
			sentence, words = Sentence{}, 0
		case blank:
		case isPlus && line[0] == '#':
			names = strings.Fields(strings.ToUpper(strings.TrimLeft(declared, " =")))
			if !slices.Contains(names, "FORM") {
				return text.Errorf("global.columns names no FORM, so the file holds no words")
			}
		default:
			sentence.Line = cmp.Or(sentence.Line, text.Line())
			if err := sentence.add(line, names, &words); err != nil {
				return text.Errorf("%w", err)
			}
		}
	}
	if text.Err() != nil || len(sentence.Rows) == 0 {
		return text.Err()
	}
	return visit(sentence)
}

// add parses a line of a sentence that has so many words so far.
func (s *Sentence) add(line string, names []string, words *int) error {
	if len(s.Rows)+len(s.Comments) == MaxSentenceLines {
		return fmt.Errorf("the sentence has over %d lines; put a blank line after each sentence", MaxSentenceLines)
	}
	// Where the words come first, one may be a # itself.
	if line[0] == '#' && (names == nil || names[0] == "ID" || strings.HasPrefix(line, "# ") || strings.Count(line, "\t") != len(names)-1) {
		s.Comments = append(s.Comments, line)
		return nil
	}
	row, err := parseRow(line, names)
	if names != nil && !slices.Contains(names, "ID") {
		row.ID = strconv.Itoa(*words + 1)
	}
	if err != nil {
		return err
	}
	if err := checkID(&row, *words); err != nil {
		return err
	}
	if row.IsWord() {
		*words++
	}
	s.Rows = append(s.Rows, row)
	return nil
}

var usualNames = strings.Fields("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC")

// parseRow keeps a project's own columns as attributes in MISC.
func parseRow(line string, names []string) (Row, error) {
	row := Row{Blank, Blank, Blank, Blank, Blank, Blank, Blank, Blank, Blank, Blank}
	columns, width := row.columns(), cmp.Or(len(names), columnCount)
	// Spreadsheets pad rows with empty columns.
	if count := strings.Count(line, "\t") + 1; count < width || strings.Count(strings.TrimRight(line, "\t"), "\t") >= width {
		if names != nil {
			return row, fmt.Errorf("found %d columns, but global.columns names %d; separate them with tabs and write _ in empty ones", count, width)
		}
		return row, fmt.Errorf("found %d columns, but CoNLL-U has %d; separate them with tabs and write _ in empty ones, or name "+
			"them in a first line such as `# global.columns = ID FORM UPOS`", count, width)
	}
	var others []string
	for i := range width {
		var cell string
		cell, line, _ = strings.Cut(line, "\t")
		column := i
		if cell = strings.Trim(cell, " "); names != nil {
			column = slices.Index(usualNames, names[i])
		}
		if cell != "" && column >= 0 {
			*columns[column] = cell
		} else if cell != "" && cell != Blank {
			others = append(others, names[i]+"="+cell)
		}
	}
	if others != nil {
		row.Misc = strings.TrimPrefix(row.Misc+"|"+strings.Join(others, "|"), Blank+"|")
	}
	return row, nil
}

func checkID(row *Row, words int) error {
	if word, node, isNode := strings.Cut(row.ID, "."); isNode {
		if number, err := strconv.Atoi(node); err == nil && number > 0 && word == strconv.Itoa(words) {
			return nil
		}
	}
	first, _, ok := row.span()
	if !ok {
		return fmt.Errorf("the ID %.20q is not one of %d, a range from it, or %d.1; start comments with #", row.ID, words+1, words)
	}
	if first != words+1 {
		return fmt.Errorf("found word %d where %d was due; number words from 1 and put a blank line after each sentence", first, words+1)
	}
	return nil
}
