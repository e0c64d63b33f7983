package delimited

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// The sample that shows a table's layout ends at either bound.
const (
	sampleRows  = 200
	sampleBytes = 4 << 20
)

// sniff ranks the separators by how regular a table each gives, and takes the best.
func (r *Reader) sniff(lines *window) {
	start := 1
	// On a tie, the separator that is rarer in prose wins.
	r.candidates = []byte("\t;,|")
	if line, _ := lines.at(1); declaredSeparator(line) != 0 {
		start, r.candidates = 2, []byte{declaredSeparator(line)}
	}
	regularity := map[byte]float64{}
	for _, separator := range r.candidates {
		trial := parser{lines: lines, separator: separator, next: start}
		rows := trial.sample()
		if width, count := usualWidth(rows); width > 1 {
			regularity[separator] = float64(count) / float64(len(rows))
		}
		if regularity[separator] > 0 && trial.escapes > 0 && trial.bareQuotes == 0 {
			regularity[separator] += 0.001 // it alone explains the quotes, which settles a tie
		}
	}
	if textfile.Ext(r.text.Name()) == ".tsv" && regularity['\t'] > 0.5 {
		regularity['\t'] = 1
	}
	slices.SortStableFunc(r.candidates, func(a, b byte) int { return cmp.Compare(regularity[b], regularity[a]) })
	r.use(parser{lines: lines, separator: r.candidates[0], next: start})
}

// declaredSeparator reads the first line that tells Excel the separator, or returns 0.
func declaredSeparator(line string) byte {
	rest, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `" `)), "sep=")
	if !ok || rest == "" || !strings.Contains("\t;,|:^~", rest[:1]) || strings.Trim(rest, rest[:1]) != "" {
		return 0
	}
	return rest[0]
}

// use learns the table's layout under the parser's separator, as if it had no header.
func (r *Reader) use(p parser) {
	start, trial := p.next, p
	rows := trial.sample()
	p.width, _ = usualWidth(rows)
	p.repeated = repeatedValues(rows)
	trial = p
	trial.sample()
	p.keepQuotes = p.separator == '\t' && trial.bareQuotes > 0 && trial.escapes == 0
	trial = p
	r.parser, r.start, r.preview = &p, start, trial.sample()

	r.needed = 0
	for _, row := range r.preview {
		r.needed = max(r.needed, min(p.width, filled(row.Cells)))
	}
	r.startAt(max(0, slices.IndexFunc(r.preview, func(row Row) bool { return !r.isTitle(row) })))
}

func (r *Reader) isTitle(row Row) bool {
	comment := strings.HasPrefix(row.Cells[0], "#") && len(row.Cells) != r.width
	return comment || r.needed > 1 && filled(row.Cells) == 1
}

// startAt makes a row of the preview the next to be read, and those above it titles.
func (r *Reader) startAt(index int) {
	r.titles = index
	if index < len(r.preview) {
		r.next = r.preview[index].Line
	}
}

func (p *parser) sample() []Row {
	var rows []Row
	// A few rows are needed however long they are.
	for size := 0; len(rows) < sampleRows && (size < sampleBytes || len(rows) < 5); {
		row, ok := p.record()
		if !ok {
			break
		}
		rows = append(rows, row)
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
	}
	return rows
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

func repeatedValues(rows []Row) map[value]bool {
	repeated := map[value]bool{}
	for _, row := range rows {
		for column, cell := range row.Cells {
			if cell != "" {
				_, seen := repeated[value{column, cell}]
				repeated[value{column, cell}] = seen
			}
		}
	}
	return repeated
}
