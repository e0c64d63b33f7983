package diff

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
)

// mostColours is how many comparisons of classes one panel can tell apart.
const mostColours = 7

// Chart draws every value as a point, with a panel for each experiment, corpus and metric.
func (s *Spread) Chart() (chart.Chart, error) {
	if len(s.Series) == 0 {
		return nil, errors.New("no result has several seeds, so there is nothing to plot")
	}
	grid := chart.Grid{Title: s.title, Columns: 3}
	corpus := func(each Series) string { return each.Corpus }
	if len(lists.Distinct(s.Series, corpus)) == 2 {
		grid.Columns = 2
	}
	_, rows := lists.Group(s.Series, func(each Series) Key { return Key{Experiment: each.Experiment, Metric: each.Metric} })
	for _, row := range rows {
		_, byCorpus := lists.Group(row, corpus)
		for _, series := range byCorpus {
			grid.Panels = append(grid.Panels, panel(series))
		}
	}
	return grid, nil
}

func panel(series []Series) chart.Strips {
	first := series[0]
	p := chart.Strips{Title: strings.TrimSuffix(first.Experiment+": "+first.Corpus, ": "), Label: first.Metric + " across " + first.Across, Horizontal: true}
	switch first.Sort {
	case Comparisons:
		p.References = []chart.Reference{{Label: "no difference"}}
	case Lists:
		p.Range = chart.Range{Max: 1}
	}
	models := lists.Distinct(series, func(each Series) string { return each.Model })
	category := func(each Series) string { return each.category(len(models) > 1) }
	p.Categories = lists.Distinct(series, category)
	classes, byClasses := lists.Group(series, func(each Series) string { return each.Classes })
	if len(classes) > mostColours {
		classes, byClasses = []string{"all comparisons"}, [][]Series{series}
	}
	for i, name := range classes {
		group := chart.Group{Name: name, Samples: make([][]float64, len(p.Categories))}
		for _, each := range byClasses[i] {
			at := slices.Index(p.Categories, category(each))
			group.Samples[at] = append(group.Samples[at], each.Values...)
		}
		p.Groups = append(p.Groups, group)
	}
	return p
}

// category names a series within its panel. The lists of a condition's classes share one.
func (s Series) category(withModel bool) string {
	name := cmp.Or(s.Features, s.Item, s.Metric)
	if withModel {
		name += ", " + s.Model
	}
	if s.Sort == Comparisons {
		name += " " + s.Item
	}
	return name
}
