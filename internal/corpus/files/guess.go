package files

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/text/quantity"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// candidates are the columns that have no use yet, the likeliest first.
type candidates []Column

// choose keeps a key that was given, and else takes the first column that a test accepts.
func (free *candidates) choose(key *string, tests ...func(Column) bool) (chosen Column) {
	if *key != "" {
		tests = []func(Column) bool{func(c Column) bool { return delimited.FoldName(c.Key) == delimited.FoldName(*key) }}
	}
	for _, test := range tests {
		if i := slices.IndexFunc(*free, test); i >= 0 {
			chosen, *key = (*free)[i], (*free)[i].Key
			*free = slices.Delete(*free, i, i+1)
			break
		}
	}
	return chosen
}

func (c Column) is(role formats.Role) bool { return formats.RoleOf(c.Key) == role }

func called(role formats.Role, test func(Column) bool) func(Column) bool {
	return func(c Column) bool { return c.is(role) && test(c) }
}

// chooseText keeps a key that was given, and else takes the longest column with a usual name for texts, or the longest of all.
func chooseText(columns []Column, key *string) Column {
	free := candidates(slices.SortedStableFunc(slices.Values(columns), func(a, b Column) int { return cmp.Compare(b.Length, a.Length) }))
	return free.choose(key, func(c Column) bool { return c.is(formats.TextRole) }, func(Column) bool { return true })
}

// guessColumns describes a table's columns, and fills in those that the options leave open.
func (r *reading) guessColumns(files []*file) ([]Column, error) {
	columns, err := r.describe(files)
	switch err = cmp.Or(err, r.readMetadata()); {
	case err != nil:
		return nil, err
	case len(columns) == 0:
		return nil, fmt.Errorf("%s has no rows of data", files[0].Path)
	case len(columns) == 1 && r.Label != noField:
		return nil, fmt.Errorf("%s is no table with a text and a label in each row; for a corpus of files, name their folder, "+
			"and for a table give its --separator, or `--label none` if it has texts alone", files[0].Path)
	}
	text := chooseText(columns, &r.Text)
	free := candidates(slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return c.Key == text.Key }))
	free.choose(&r.Part, Column.holdsParts)
	for _, t := range r.tables {
		listed := t.describe()
		r.guessPlace(&listed)
	}
	r.guessDesign(free, Column{}, r.Part != "" || files[0].part != corpus.Unassigned)
	if r.Label == "" {
		return nil, fmt.Errorf("%s: no column looks like a label, with a few values that repeat; name it with --label, "+
			"or give `--label none`", files[0].Path)
	}
	return columns, nil
}

// guessFields does the same for documents, whose layout may give their classes.
func (r *reading) guessFields() {
	var free candidates
	for _, name := range r.fieldNames() {
		if c := r.column(name); r.lists(name) || c.holdsYears() {
			free = append(free, c)
		}
	}
	label := r.column(cmp.Or(r.Label, r.usualLabel()))
	if r.Label == noField || r.Label == "" && !r.lists("label") && !label.repeats() {
		label = Column{}
	}
	if free = slices.DeleteFunc(free, func(c Column) bool { return r.isOneOf(c.Key, label.Key) }); len(free) > 0 {
		r.guessDesign(free, label, r.Part != "" || r.records[0].file.part != corpus.Unassigned)
	}
}

// guessDesign chooses the place, the number, the label unless one is known, the pair and the group.
// Given parts may share their speakers, so their group is left to findGroup.
func (r *reading) guessDesign(free candidates, label Column, parted bool) {
	r.guessPlace(&free)
	slices.SortStableFunc(free, func(a, b Column) int { return cmp.Or(a.empty-b.empty, a.Distinct-b.Distinct) })
	number := r.Number
	free.choose(&number, called(formats.DateRole, Column.holdsYears), Column.holdsYears)
	if label.Key == "" {
		label = r.guessLabel(&free, r.Place != nil || number != "")
	}
	free.choose(&r.Pair, called(formats.PairRole, label.isCrossedBy), called(formats.IDRole, label.isCrossedBy))
	isGroup := func(c Column) bool { return delimited.FoldName(c.Key) == groupKey }
	groups := func(c Column) bool {
		listsPeople := r.lists(c.Key) && c.is(formats.PersonRole) && c.empty == 0 && c.Distinct > label.Distinct
		return label.Key != "" && r.Pair == "" && (listsPeople || !parted && c.canGroup(label))
	}
	group := free.choose(&r.Group, isGroup, called(formats.PersonRole, groups), called(formats.GroupRole, groups))
	// Where the classes may be authors, a model would date a text by knowing who wrote it.
	if label.Key == "" || label.is(formats.LabelRole) || group.is(formats.PersonRole) {
		r.Number = number
	}
	if r.measured() && r.Label == "" {
		r.Label = cmp.Or(label.Key, noField)
	}
}

func (r *reading) guessLabel(free *candidates, measured bool) Column {
	const fewClasses = 10
	var people Column
	if at := slices.IndexFunc(*free, called(formats.PersonRole, Column.varies)); at >= 0 {
		people = (*free)[at]
	}
	// A study of parties or tasks lists its speakers too.
	sortsPeople := func(c Column) bool {
		return c.repeats() && 2*c.Distinct <= people.Distinct && (people.Distinct > fewClasses || !c.isCrossedBy(people))
	}
	if measured {
		return free.choose(&r.Label, called(formats.LabelRole, Column.repeats))
	}
	return free.choose(&r.Label, called(formats.LabelRole, Column.varies), sortsPeople, called(formats.PersonRole, Column.repeats),
		func(c Column) bool { return c.repeats() && !c.is(formats.PairRole) && !c.is(formats.IDRole) },
		called(formats.PersonRole, func(c Column) bool { return c.varies() && r.tables == nil }))
}

// guessPlace finds coordinates by their names or, without a header, as two columns of degrees side by side.
func (r *reading) guessPlace(free *candidates) {
	for i := 0; r.Place == nil && i < len(*free); i++ {
		c, next := (*free)[i], (*free)[min(i+1, len(*free)-1)]
		east := slices.IndexFunc(*free, called(formats.LongitudeRole, Column.varies))
		unnamed := formats.ColumnNumber(c.Key) > 0 && formats.ColumnNumber(next.Key) == formats.ColumnNumber(c.Key)+1
		switch {
		case c.is(formats.LatitudeRole) && east >= 0:
			r.Place = []string{c.Key, (*free)[east].Key}
		case unnamed && c.holdsDegrees(90) && next.holdsDegrees(180):
			r.Place = []string{c.Key, next.Key}
		case unnamed && c.holdsDegrees(180) && next.holdsDegrees(90):
			r.Place = []string{next.Key, c.Key}
		case c.is(formats.PlaceRole) && c.all(func(cell string) bool { _, _, both := quantity.CutCoordinates(cell); return both }):
			r.Place = []string{c.Key}
		}
	}
	*free = slices.DeleteFunc(*free, func(c Column) bool { return r.isOneOf(c.Key, r.Place...) })
}

// fewestValues is the number of different years or places from which they are worth a study.
const fewestValues = 10

func (c Column) holdsDegrees(most float64) bool {
	return c.Distinct >= fewestValues && slices.ContainsFunc(c.cells, func(cell string) bool { return strings.ContainsAny(cell, ".,") }) &&
		c.all(func(cell string) bool {
			degrees, err := quantity.Degrees(cell, quantity.Latitude)
			return err == nil && math.Abs(degrees) <= most
		})
}

// holdsYears reports whether nearly all texts have a year or a date in a column that is named so, or not named at all.
func (c Column) holdsYears() bool {
	const earliest, latest, shortestSpan = 1000, 2100, 5
	if c.Distinct < fewestValues || 10*c.empty > len(c.cells) || formats.ColumnNumber(c.Key) == 0 && !quantity.NotationOf(c.Key, nil).Named {
		return false
	}
	notation, first, last := quantity.NotationOf(c.Key, c.cells), math.Inf(1), math.Inf(-1)
	readable := c.all(func(cell string) bool {
		value, err := notation.Parse(cell)
		if err == nil {
			first, last = min(first, value[0]), max(last, value[0])
		}
		return err == nil
	})
	// Numbers that run on without a gap or a repeat may well be those of the rows.
	counts := !notation.Named && c.Distinct == len(c.cells) && last-first+1 == float64(c.Distinct)
	return readable && first >= earliest && last <= latest && last-first >= shortestSpan && !counts
}

// guessAlignment notices plain texts that are aligned line by line, and labels them by the piece
// of their names that sorts the versions of one text into the fewest classes.
func (r *reading) guessAlignment(files []*file) {
	const mostFiles = 1000
	if r.Pair != "" && r.Pair != LinePairs || r.Unit == "file" || len(files) < 2 || len(files) > mostFiles {
		return
	}
	lines := &reading{Options: r.Options, byLine: true}
	for _, f := range files {
		if f.Format.Name != "text" || lines.readFile(f) != nil {
			return
		}
	}
	versions, first := lines.versions(), &reading{}
	for i, v := range versions {
		if r.Pair == "" && !slices.ContainsFunc(slices.Concat(versions[:i], versions[i+1:]), v.follows) {
			return
		}
		if v.fits(versions[0]) {
			first.records = append(first.records, v.lines[0])
		}
	}
	r.Pair = LinePairs
	var best Column
	for _, name := range first.fieldNames() {
		c := first.column(name)
		fewer := best.Key == "" || best.Key != folderField && c.Distinct < best.Distinct
		if c.varies() && c.empty == 0 && name != fileField && fewer {
			best = c
		}
	}
	if r.Metadata == nil {
		r.Label = cmp.Or(r.Label, best.Key, fileField)
	}
}
