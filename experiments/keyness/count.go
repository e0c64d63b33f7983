package keyness

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/stats/keyness"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// longestSegment is the length of Zeta's segments, unless the spec or short units say otherwise.
const longestSegment = 2000

// counted holds a corpus's units as documents.
type counted struct {
	*feature.Counter
	units []*design.Unit
	// rows lists each label's documents that are not empty.
	rows map[string][]int
	// sizes has each document's length in symbols, and segment that of Zeta's segments.
	sizes   []int
	segment int
}

func (s *survey) count(ctx context.Context, units []*design.Unit) (c *counted, err error) {
	documents := lists.Map(units, func(u *design.Unit) design.Document { return design.Document{Label: u.Label, Sentences: u.Sentences} })
	c = &counted{Counter: s.Extractor.Counter(documents), units: units, rows: map[string][]int{}}
	c.sizes, err = s.Extractor.Lengths(ctx, documents)
	for i, size := range c.sizes {
		if size > 0 {
			c.rows[units[i].Label] = append(c.rows[units[i].Label], i)
		}
	}
	c.segment = cmp.Or(s.Segment, c.fittingSegment())
	return c, err
}

// fittingSegment returns a length that three quarters of each class's units reach.
func (c *counted) fittingSegment() int {
	length := longestSegment
	for _, rows := range c.rows {
		sizes := lists.Map(rows, func(row int) int { return c.sizes[row] })
		slices.Sort(sizes)
		length = min(length, sizes[len(sizes)/4])
	}
	return length
}

// picked holds the features that are most frequent in a set of classes, and each label's units.
type picked struct {
	names            []string
	classes          study.Classes
	tokens, segments grouped
	blocked          bool
}

// grouped holds the units of each class of a set, and their places in the design.
type grouped struct {
	*keyness.Pool
	units   [][]keyness.Unit
	members [][]*design.Member
	// regression is made when it is first needed.
	regression *keyness.Regression
}

func (g *grouped) add(unit keyness.Unit, member *design.Member) {
	last := len(g.units) - 1
	g.units[last], g.members[last] = append(g.units[last], unit), append(g.members[last], member)
}

func (c *counted) pick(ctx context.Context, classes study.Classes) (*picked, error) {
	var all []int
	for _, label := range classes {
		all = append(all, c.rows[label]...)
	}
	counts, columns, err := c.Pick(ctx, all)
	if err != nil {
		return nil, err
	}
	p := &picked{classes: classes}
	for _, column := range columns {
		p.names = append(p.names, counts.Names[column])
	}
	segmented, err := c.inSegments(ctx, all, p.names)
	if err != nil {
		return nil, err
	}
	taken := counts.Take(all, columns).Rows
	for _, label := range classes {
		size := len(c.rows[label])
		for _, g := range []*grouped{&p.tokens, &p.segments} {
			g.units, g.members = append(g.units, make([]keyness.Unit, 0, size)), append(g.members, make([]*design.Member, 0, size))
		}
		for _, row := range c.rows[label] {
			unit := keyness.Unit{Features: taken[0].Columns, Counts: taken[0].Values, Size: float64(c.sizes[row])}
			p.tokens.add(unit, &c.units[row].Member)
			if segmented[0].Size > 0 {
				p.segments.add(segmented[0], &c.units[row].Member)
			}
			taken, segmented = taken[1:], segmented[1:]
		}
	}
	p.tokens.Pool, p.segments.Pool = keyness.NewPool(p.tokens.units, len(columns)), keyness.NewPool(p.segments.units, len(columns))
	p.blocked = p.tokens.blocked()
	return p, nil
}

// inSegments returns a unit for each of some documents, which counts the whole segments that have each feature.
func (c *counted) inSegments(ctx context.Context, rows []int, names []string) (units []keyness.Unit, err error) {
	const mostSymbols = 1 << 23 // at a time, to bound the memory
	place, tally := make(map[string]int32, len(names)), keyness.NewTally(len(names))
	for i, name := range names {
		place[name] = int32(i)
	}
	units = make([]keyness.Unit, 0, len(rows))
	for len(rows) > 0 {
		taken := 0
		for size := 0; taken < len(rows) && size < mostSymbols; taken++ {
			size += c.sizes[rows[taken]]
		}
		counts, err := c.countSegments(ctx, rows[:taken], names)
		if err != nil {
			return nil, err
		}
		places := lists.Map(counts.Names, func(name string) int32 { return place[name] })
		for _, row := range rows[:taken] {
			segments := c.sizes[row] / c.segment
			for _, segment := range counts.Rows[:segments] {
				for _, column := range segment.Columns {
					tally.Add(places[column])
				}
			}
			units, counts.Rows = append(units, tally.Close(float64(segments))), counts.Rows[segments:]
		}
		rows = rows[taken:]
	}
	return units, nil
}

// countSegments counts features in each whole segment of some documents.
func (c *counted) countSegments(ctx context.Context, rows []int, names []string) (*ngram.Counts, error) {
	text, err := c.Text(ctx, rows)
	if err != nil {
		return nil, err
	}
	wholes := text.Documents
	text.Documents = make([][]int32, 0, len(wholes))
	for _, symbols := range wholes {
		start, length := 0, 0
		for i, symbol := range symbols {
			if symbol == ngram.Break {
				continue
			}
			if length++; length == c.segment {
				text.Documents, start, length = append(text.Documents, symbols[start:i+1]), i+1, 0
			}
		}
	}
	entries := lists.Map(names, func(name string) []string { return strings.Split(name, text.Spacer) })
	return ngram.CountList(text, entries), nil
}
