package classify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// featuresShown is how many features of each class a table or a figure shows.
const featuresShown = 10

// uses averages the features' parts over the seeds.
func (o *outcome) uses() []use {
	share, sums := 1/float64(len(o.values)), map[string]*use{}
	for _, value := range o.values {
		for _, u := range value.Uses {
			if sums[u.Feature] == nil {
				sums[u.Feature] = &use{Feature: u.Feature, Weights: make([]float64, len(u.Weights)), Squares: make([]float64, len(u.Weights)), Documents: u.Documents}
			}
			sums[u.Feature].Share += share * u.Share
			floats.AddScaled(sums[u.Feature].Weights, share, u.Weights)
			floats.AddScaled(sums[u.Feature].Squares, share, u.Squares)
		}
	}
	var uses []use
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		uses = append(uses, *sums[name])
	}
	return uses
}

// ranked returns the features that speak most for a class.
func ranked(uses []use, class, limit int) []use {
	favouring := slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return u.Weights[class] <= 0 })
	slices.SortStableFunc(favouring, func(a, b use) int { return cmp.Compare(b.Weights[class], a.Weights[class]) })
	return favouring[:min(limit, len(favouring))]
}

func (g *gatherer) addWeights() error {
	explained := slices.DeleteFunc(slices.Clone(g.main), func(o *outcome) bool { return o.values[0].Uses == nil })
	if len(explained) == 0 {
		return nil
	}
	var effects []results.EffectRow
	var file []results.WeightRow
	var bySeed []results.SeedWeightRow
	for _, o := range explained {
		uses := o.uses()
		for class := range o.classes {
			for rank, u := range ranked(uses, class, g.options.TopFeatures) {
				file = append(file, results.WeightRow{Condition: o.key, Weight: o.weight(u, class, rank)})
			}
			for _, value := range o.values {
				for rank, u := range ranked(value.Uses, class, g.options.TopFeatures) {
					bySeed = append(bySeed, results.SeedWeightRow{Condition: o.key, Seed: value.Records[0].Seed, Weight: o.weight(u, class, rank)})
				}
			}
		}
		g.addSelection(o, uses)
		effects = append(effects, o.effects(uses)...)
	}
	results.Weights.Add(&g.Output, file)
	results.SeedWeights.Add(&g.Output, bySeed)
	results.Effects.Add(&g.Output, effects)
	for _, method := range groupBy(explained, byMethod) {
		if err := g.showWeights(method); err != nil {
			return err
		}
	}
	return nil
}

func (o *outcome) weight(u use, class, place int) results.Weight {
	return results.Weight{Class: o.classes[class], Feature: u.Feature, Value: u.Weights[class], Rank: place + 1}
}

// addSelection saves, as a word list, the features that elimination kept most often.
func (g *gatherer) addSelection(o *outcome, uses []use) {
	selection := o.Blocks[0].Select
	if selection == nil || len(o.Blocks) > 1 {
		return
	}
	uses = slices.Clone(uses)
	slices.SortStableFunc(uses, func(a, b use) int {
		return cmp.Or(cmp.Compare(table.Fixed(b.Share, 6).Text, table.Fixed(a.Share, 6).Text), cmp.Compare(floats.Norm(b.Weights, 2), floats.Norm(a.Weights, 2)))
	})
	var list []byte
	for _, u := range uses[:min(len(uses), selection.Keep)] {
		list = append(append(list, u.Feature...), '\n')
	}
	name := "selected/" + results.Slug(o.key.Corpus, g.method(o), o.key.Classes) + ".txt"
	g.Files = append(g.Files, results.File{Name: name, Data: list})
}

// showWeights gives one method's strongest features as a table and a figure.
func (g *gatherer) showWeights(outcomes []*outcome) error {
	if !g.shows("weights") {
		return nil
	}
	if len(groupBy(outcomes, byClasses)) > mostShown {
		outcomes = widest(outcomes)
	}
	method, shown := g.method(outcomes[0]), table.New("corpus", "classes", "for", "features")
	for _, o := range outcomes {
		uses := o.uses()
		for class, label := range o.classes {
			var names []string
			for _, u := range ranked(uses, class, featuresShown) {
				names = append(names, u.Feature)
			}
			shown.Add(o.corpus(), o.key.Classes, label, strings.Join(names, ", "))
		}
	}
	name := g.fileName("weights", outcomes[0])
	g.AddTable(name, "What speaks most for each class with "+method+", strongest first.", shown)
	figure := chart.Grid{Title: method, Columns: 3}
	for _, o := range widest(outcomes) {
		figure.Panels = append(figure.Panels, weightPanels(o)...)
	}
	if figure.Columns = min(figure.Columns, len(figure.Panels)); len(figure.Panels) > mostClassesDrawn {
		return nil
	}
	return g.AddFigure(name, "The largest mean weights of "+method+" on "+widest(outcomes)[0].key.Classes+".", figure)
}

// weightPanels draws two classes back to back, and more classes one by one.
func weightPanels(o *outcome) (panels []chart.Chart) {
	uses := o.uses()
	bars := func(title string, shown []use, class int) chart.Bars {
		panel := chart.Bars{Title: title, Label: "weight", Horizontal: true, Series: make([]chart.Series, 1)}
		for _, u := range shown {
			panel.Categories, panel.Series[0].Values = append(panel.Categories, u.Feature), append(panel.Series[0].Values, u.Weights[class])
		}
		return panel
	}
	if len(o.classes) == 2 {
		against := ranked(uses, 0, featuresShown)
		slices.Reverse(against)
		panel := bars(o.corpus(), append(ranked(uses, 1, featuresShown), against...), 1)
		panel.Negative, panel.Positive = o.classes[0], o.classes[1]
		return []chart.Chart{panel}
	}
	for class, label := range o.classes {
		panels = append(panels, bars(o.corpus()+": "+label, ranked(uses, class, featuresShown), class))
	}
	return panels
}
