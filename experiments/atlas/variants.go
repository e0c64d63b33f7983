package atlas

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/project"
	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// contest is a set of variants in one corpus.
type contest struct {
	Corpus, Name string
	Places       []orb.Point
	Variants     []mapped
	// Leaders gives each place's commonest variant, or -1 where it has none of them, and Shares that variant's share.
	Leaders  []int
	Shares   []float64
	Line     orb.MultiLineString
	Warnings []string
}

func (r *reader) contests(ctx context.Context, sets map[string][]string) (contests []contest, err error) {
	p, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	counter := r.Counter(p.documents)
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		c := contest{Corpus: r.Corpus.Name, Name: name, Places: p.places}
		counts, err := counter.CountNamed(ctx, sets[name])
		if err != nil {
			return nil, err
		}
		var columns []int
		for column, total := range counts.Totals(matrix.Range(len(p.documents))) {
			if total > 0 {
				columns = append(columns, column)
			} else {
				c.Warnings = append(c.Warnings, fmt.Sprintf("The variant “%s” of %s never occurs in %s.", counts.Names[column], name, c.Corpus))
			}
		}
		written := func(column int) int {
			return slices.IndexFunc(sets[name], func(word string) bool { return strings.EqualFold(word, counts.Names[column]) })
		}
		slices.SortStableFunc(columns, func(a, b int) int { return written(a) - written(b) })
		if columns != nil {
			s := p.survey(counts, columns)
			for i, rates := range s.Rates() {
				c.Variants = append(c.Variants, newMapped(s, counts.Names[columns[i]], rates))
			}
			c.findLeaders()
			c.Line = project.MultiLineString(s.Lines(c.Leaders), s.Cells.Inverse)
		}
		contests = append(contests, c)
	}
	return contests, nil
}

func (c *contest) findLeaders() {
	c.Leaders, c.Shares = slices.Repeat([]int{-1}, len(c.Places)), make([]float64, len(c.Places))
	for place := range c.Places {
		rates, attested := make([]float64, len(c.Variants)), false
		for i, variant := range c.Variants {
			rates[i], attested = variant.Smooth[place], attested || variant.Rates[place] > 0
		}
		if attested {
			c.Leaders[place], c.Shares[place] = floats.MaxIdx(rates), floats.Max(rates)/floats.Sum(rates)
		}
	}
}

// leader names the variant that leads at a place, if any does.
func (c *contest) leader(place int) string {
	if c.Leaders[place] < 0 {
		return ""
	}
	return c.Variants[c.Leaders[place]].Name
}
