package delimited

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// The sample that shows a table's layout ends at either bound.
const (
	sampleRows  = 200
	sampleBytes = 4 << 20
)

// readText ranks the separators by how regular a table each gives.
func readText(text *textfile.Reader, given rune) (*Reader, error) {
	// On a tie, the separator that is rarer in prose wins.
	lines, start, separators := &window{text: text}, 1, []rune("\t;,|")
	if line, _ := lines.at(1); declaredSeparator(line) != 0 {
		start, separators = 2, []rune{declaredSeparator(line)}
	}
	if given != 0 {
		separators = []rune{given}
	}
	var readings []reading
	regularities := map[rowSource]float64{}
	for _, separator := range separators {
		p := newParser(lines, separator, start)
		trial, err := sample(p)
		if err != nil {
			return nil, err
		}
		readings, regularities[p] = append(readings, trial), p.regularity(trial.preview)
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(regularities[b.rest], regularities[a.rest]) })
	return newReader(text.Name(), text, readings...), nil
}

// regularity is the share of rows that have the usual width, with a little for what settles a tie.
func (p *parser) regularity(rows []Row) float64 {
	width, count := usualWidth(rows)
	if width < 2 {
		return 0
	}
	share := float64(count) / float64(len(rows))
	if p.separator == "\t" && textfile.Ext(p.lines.text.Name()) == ".tsv" && share > 0.5 {
		return 2
	}
	if p.quoted > 0 && p.invalid == 0 {
		share += 0.002 // it alone explains the quotes
	}
	if line, _ := p.lines.at(rows[len(rows)-1].Line); p.separator == "\t" || strings.Count(line, p.separator+" ") < width-1 {
		share += 0.001 // in prose, a space would follow
	}
	return share
}

// declaredSeparator reads the first line that tells Excel the separator, or returns 0.
func declaredSeparator(line string) rune {
	rest, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `" `)), "sep=")
	if !ok || rest == "" || !strings.Contains("\t;,|:^~", rest[:1]) || strings.Trim(rest, rest[:1]) != "" {
		return 0
	}
	return rune(rest[0])
}

// ParseSeparator reads a separator as a user writes it: one character, or "tab". "" gives 0.
func ParseSeparator(text string) (rune, error) {
	named := map[string]rune{"": 0, "tab": '\t', `\t`: '\t', "comma": ',', "semicolon": ';', "space": ' '}
	if separator, ok := named[strings.ToLower(text)]; ok {
		return separator, nil
	}
	if runes := []rune(text); len(runes) == 1 && !strings.ContainsAny(text, "\"\r\n\x00\ufffd") {
		return runes[0], nil
	}
	return 0, errors.New(`a separator is one character other than a quote, such as ";", or the word tab`)
}

// use takes a reading of the table, as if it had no header.
func (r *Reader) use(chosen reading) {
	r.reading, r.needed = chosen, 0
	r.width, _ = usualWidth(r.preview)
	for _, row := range r.preview {
		r.needed = max(r.needed, min(r.width, filled(row.Cells)))
	}
	r.titles = max(0, slices.IndexFunc(r.preview, func(row Row) bool { return !r.isTitle(row) }))
	r.next = r.titles
}

func (r *Reader) isTitle(row Row) bool {
	comment := strings.HasPrefix(row.Cells[0], "#") && len(row.Cells) != r.width
	return comment || r.needed > 1 && filled(row.Cells) == 1
}

func sample(source rowSource) (reading, error) {
	var rows []Row
	// A few rows are needed however long they are.
	for size := 0; len(rows) < sampleRows && (size < sampleBytes || len(rows) < 5); {
		row, err := source.record()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return reading{}, err
		}
		rows = append(rows, row)
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
	}
	return reading{rows, source}, nil
}

// usualWidth returns the most frequent number of cells, and how many rows have it.
// Single cells at the top are titles and have no say.
func usualWidth(rows []Row) (width, count int) {
	first := slices.IndexFunc(rows, func(row Row) bool { return len(row.Cells) > 1 })
	counts := map[int]int{}
	for _, row := range rows[max(0, first):] {
		counts[len(row.Cells)]++
	}
	for _, row := range rows {
		if n := counts[len(row.Cells)]; n > count || n == count && width == 1 {
			width, count = len(row.Cells), n
		}
	}
	return width, count
}
