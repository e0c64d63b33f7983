package classify

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// featuresShown is how many features of each class a table or a figure shows.
const featuresShown = 10

func (g *gatherer) addWeights() error {
	explained := slices.DeleteFunc(slices.Clone(g.main), func(o *outcome) bool { return o.uses.Features == nil })
	if len(explained) == 0 {
		return nil
	}
	var effects []results.EffectRow
	var file []results.WeightRow
	var bySeed []results.SeedWeightRow
	for _, o := range explained {
		for class := range o.classes {
			for rank, place := range o.uses.ranked(class, g.options.TopFeatures) {
				file = append(file, results.WeightRow{Condition: o.key, Weight: o.weight(o.uses, class, place, rank)})
			}
			for _, value := range o.values {
				for rank, place := range value.Uses.ranked(class, g.options.TopFeatures) {
					bySeed = append(bySeed, results.SeedWeightRow{Condition: o.key, Seed: value.Records[0].Seed, Weight: o.weight(&value.Uses, class, place, rank)})
				}
			}
		}
		g.addSelection(o)
		effects = append(effects, o.effects()...)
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

func (o *outcome) weight(u *uses, class, place, rank int) results.Weight {
	return results.Weight{Class: o.classes[class], Feature: u.Features[place], Value: float64(u.Weights[class][place]), Rank: rank + 1}
}

// addSelection saves, as a word list, the features that elimination kept most often.
func (g *gatherer) addSelection(o *outcome) {
	selection := o.Blocks[0].Select
	if selection == nil || len(o.Blocks) > 1 {
		return
	}
	u, strengths := o.uses, make([]float64, len(o.uses.Features))
	for _, weights := range u.Weights {
		for place, weight := range weights {
			strengths[place] += float64(weight * weight)
		}
	}
	often := func(place int) float64 { return math.Round(1e4 * float64(u.Shares[place])) }
	var list []byte
	for _, place := range u.first(selection.Keep, func(a, b int) int {
		return cmp.Or(cmp.Compare(often(b), often(a)), cmp.Compare(strengths[b], strengths[a]))
	}) {
		list = append(append(list, u.Features[place]...), '\n')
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
	method, shown := g.methodHeading(outcomes[0]), table.New("corpus", "classes", "for", "features")
	for _, o := range outcomes {
		for class, label := range o.classes {
			var names []string
			for _, place := range o.uses.ranked(class, featuresShown) {
				names = append(names, o.uses.Features[place])
			}
			shown.Add(o.corpus(), o.key.Classes, label, strings.Join(names, ", "))
		}
	}
	name := g.fileName("weights", outcomes[0])
	g.AddTable(name, "What speaks most for each class among "+method+": the largest mean weights over all fits, strongest first. They are not tested.", shown)
	figure := chart.Grid{Title: method, Columns: 3}
	drawn := widest(outcomes)
	for _, o := range drawn {
		heading := o.heading
		if len(drawn) == 1 && len(o.classes) > 2 { // the corpus stands once, above its classes' panels
			figure.Title, heading = o.heading(method), func(class ...string) string { return class[0] }
		}
		figure.Panels = append(figure.Panels, weightPanels(o, heading)...)
	}
	if figure.Columns = min(figure.Columns, len(figure.Panels)); len(figure.Panels) > mostClassesDrawn {
		return nil
	}
	return g.AddFigure(name, "The largest weights of "+method+" in telling "+g.classesOf(drawn[0])+" apart, as means over all fits. They are not tested.", figure)
}

// weightPanels draws two classes back to back, and more classes one by one.
func weightPanels(o *outcome, heading func(...string) string) (panels []chart.Chart) {
	bars := func(title string, shown []int, class int) chart.Bars {
		panel := chart.Bars{Title: title, Label: "weight", Horizontal: true, Series: make([]chart.Series, 1)}
		for _, place := range shown {
			panel.Categories = append(panel.Categories, o.uses.Features[place])
			panel.Series[0].Values = append(panel.Series[0].Values, float64(o.uses.Weights[class][place]))
		}
		return panel
	}
	if len(o.classes) == 2 {
		against := o.uses.ranked(0, featuresShown)
		slices.Reverse(against)
		panel := bars(heading(), append(o.uses.ranked(1, featuresShown), against...), 1)
		panel.Negative, panel.Positive = o.classes[0], o.classes[1]
		return []chart.Chart{panel}
	}
	for class, label := range o.classes {
		panels = append(panels, bars(heading(label), o.uses.ranked(class, featuresShown), class))
	}
	return panels
}
