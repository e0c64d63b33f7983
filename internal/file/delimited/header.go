package delimited

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// Header finds the first row that has all these names, and returns their columns
// from 0. Letter case, spaces and punctuation in names do not matter. Rows above
// the header are titles. With no names, the first row below any title is the header.
func (r *Reader) Header(names ...string) ([]int, error) {
	for _, candidate := range r.readings {
		r.use(candidate)
		for index, row := range r.preview {
			hasAll := !slices.ContainsFunc(names, func(name string) bool { return len(Find(row.Cells, name)) == 0 })
			if hasAll && (len(names) > 0 || index == r.titles) {
				return r.takeHeader(index, names)
			}
		}
	}
	r.use(r.readings[0])
	return nil, r.noHeader(names)
}

func (r *Reader) takeHeader(index int, names []string) ([]int, error) {
	if len(r.preview[index].Cells) == 1 {
		index = r.singleColumn(index)
	}
	r.row, r.titles, r.next = r.preview[index], index, index+1
	r.header, r.width, r.needed = r.row.Cells, len(r.row.Cells), 0
	if len(names) == 0 {
		r.needed = filled(r.header)
	}
	columns := make([]int, len(names))
	for i, name := range names {
		found := Find(r.header, name)
		if len(found) != 1 {
			return nil, r.Errorf("%d columns are named %q; give each column a name of its own", len(found), name)
		}
		columns[i], r.needed = found[0], max(r.needed, found[0]+1)
	}
	return columns, nil
}

// singleColumn cuts at tabs, if that is on offer, so that a column of prose keeps its commas.
// It returns the header's index in that reading.
func (r *Reader) singleColumn(index int) int {
	header := r.preview[index]
	for _, other := range r.readings {
		at := slices.IndexFunc(other.preview, func(row Row) bool { return row.Line == header.Line && len(row.Cells) == 1 })
		if p, ok := other.rest.(*parser); ok && p.separator == "\t" && at >= 0 {
			r.use(other)
			return at
		}
	}
	return index
}

func (r *Reader) noHeader(names []string) error {
	if len(r.preview) == 0 {
		return textfile.Errorf(r.name, 0, "the file is empty")
	}
	best, missing := r.Preview()[0], names
	for _, row := range r.preview {
		lacks := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return len(Find(row.Cells, name)) > 0 })
		if len(lacks) < len(missing) {
			best, missing = row, lacks
		}
	}
	return textfile.Errorf(r.name, best.Line, "no column is named %s; this row has %s", quoteAll(missing), quoteAll(best.Cells))
}

// UseHeader passes over the first row below any title, and takes these names for the columns in its place.
func (r *Reader) UseHeader(names []string) {
	r.header, r.width, r.needed, r.next = names, len(names), filled(names), r.titles+1
}

// Names returns the cells of the header, or nil before Header has found it.
func (r *Reader) Names() []string { return r.header }

// Width returns the number of cells in each row.
func (r *Reader) Width() int { return r.width }

// Column returns the place of an optional column in the header, or -1.
func (r *Reader) Column(name string) int {
	if found := Find(r.header, name); len(found) > 0 {
		return found[0]
	}
	return -1
}

// Find returns the cells that equal the name, or else those that nearly do.
func Find(cells []string, name string) []int {
	var exact, near []int
	folded := FoldName(name)
	for i, cell := range cells {
		if cell == name {
			exact = append(exact, i)
		} else if folded != "" && len(cell) <= 4*len(name)+16 && FoldName(cell) == folded {
			near = append(near, i)
		}
	}
	if exact != nil {
		return exact
	}
	return near
}

// FoldName reduces a column's name to what counts when names are compared. A sign at its end does, as in C# and age-.
func FoldName(name string) string {
	name = strings.TrimSpace(norm.NFKC.String(name))
	stem := strings.TrimRight(name, "#%-'")
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, stem) + name[len(stem):]
}

func quoteAll(cells []string) string {
	const shown = 24
	quoted := lists.Map(cells[:min(shown, len(cells))], func(cell string) string { return fmt.Sprintf("%.40q", cell) })
	if len(cells) > shown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
