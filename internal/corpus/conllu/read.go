package conllu

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Limits, far above any treebank, that stop a file of another kind early.
const (
	MaxLineBytes     = 16 << 20
	MaxSentenceLines = 1_000_000
)

// Reader reads sentences from UTF-8 text.
type Reader struct {
	name  string
	lines *bufio.Scanner
	line  int
	// names holds the columns of a CoNLL-U Plus file, and is nil for the usual ten.
	names []string
}

// NewReader returns a reader whose errors start with the name and a line number.
func NewReader(r io.Reader, name string) *Reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), MaxLineBytes)
	lines.Split(lineSplitter())
	return &Reader{name: name, lines: lines}
}

// lineSplitter ends lines at LF, CRLF or CR, and looks at each byte of a long line once.
func lineSplitter() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		end := max(start, searched)
		for end < len(data) && data[end] != '\n' && data[end] != '\r' {
			end++
		}
		switch {
		case end < len(data):
			searched, afterCR = 0, data[end] == '\r'
			return end + 1, data[start:end], nil
		case atEOF && end > start:
			searched = 0
			return end, data[start:], nil
		}
		searched = end
		return 0, nil, nil
	}
}

// Read returns the next sentence, or io.EOF after the last. Comments that stand
// alone go with the sentence after them; at the end of the file they are dropped.
func (r *Reader) Read() (Sentence, error) {
	var sentence Sentence
	words := 0
	for r.lines.Scan() {
		r.line++
		line := strings.Trim(r.lines.Text(), " ")
		if strings.TrimSpace(line) == "" {
			if len(sentence.Rows) > 0 {
				return sentence, nil
			}
			continue
		}
		if declared, isPlus := strings.CutPrefix(strings.TrimLeft(line, "# "), "global.columns"); isPlus && line[0] == '#' {
			if r.names = strings.Fields(strings.ToUpper(strings.TrimLeft(declared, " ="))); !slices.Contains(r.names, "FORM") {
				return Sentence{}, fmt.Errorf("%s:%d: global.columns names no FORM, so the file holds no words", r.name, r.line)
			}
			continue
		}
		if sentence.Line == 0 {
			sentence.Line = r.line
		}
		if err := sentence.add(line, r.names, &words); err != nil {
			if r.lines.Err() != nil {
				break // a fault of the stream has cut the line short
			}
			return Sentence{}, fmt.Errorf("%s:%d: %w", r.name, r.line, err)
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Sentence{}, fmt.Errorf("%s:%d: the line is over %d MB; CoNLL-U has a word a line", r.name, r.line+1, MaxLineBytes>>20)
	case err != nil:
		return Sentence{}, err
	case len(sentence.Rows) == 0:
		return Sentence{}, io.EOF
	}
	return sentence, nil
}

// Each visits the remaining sentences, and stops at the first error.
func (r *Reader) Each(visit func(Sentence) error) error {
	for {
		sentence, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(sentence)
		}
		if err != nil {
			return err
		}
	}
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
