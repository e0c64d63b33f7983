package crossval

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// featuresShown is how many features of each class a table or a figure shows.
const featuresShown = 10

// AddWeights ranks the features of the models that can explain themselves, and may show them to readers.
func (g *Gatherer) AddWeights(show bool) error {
	explained := slices.DeleteFunc(slices.Clone(g.Outcomes), func(o *Outcome) bool { return o.uses.Features == nil })
	if len(explained) == 0 {
		return nil
	}
	var effects []results.EffectRow
	var file []results.WeightRow
	var bySeed []results.SeedWeightRow
	for _, o := range explained {
		for class := range o.ranked() {
			for rank, place := range o.uses.ranked(class, g.options.TopFeatures) {
				file = append(file, results.WeightRow{Condition: o.Key, Weight: o.weight(o.uses, class, place, rank)})
			}
			for _, value := range o.Runs {
				for rank, place := range value.Uses.ranked(class, g.options.TopFeatures) {
					bySeed = append(bySeed, results.SeedWeightRow{Condition: o.Key, Seed: value.Records[0].Seed, Weight: o.weight(&value.Uses, class, place, rank)})
				}
			}
		}
		g.addSelection(o)
		effects = append(effects, o.effects()...)
	}
	results.Weights.Add(&g.Output, file)
	results.SeedWeights.Add(&g.Output, bySeed)
	results.Effects.Add(&g.Output, effects)
	if !show {
		return nil
	}
	for _, method := range GroupBy(explained, ByMethod) {
		if err := g.showWeights(method); err != nil {
			return err
		}
	}
	return nil
}

// ranked returns what each list of weights speaks for.
func (o *Outcome) ranked() []string {
	if o.Target == design.Number {
		return directions
	}
	return o.Classes
}

func (o *Outcome) weight(u *uses, class, place, rank int) results.Weight {
	return results.Weight{Class: o.ranked()[class], Feature: u.Features[place], Value: float64(u.Weights[class][place]), Rank: rank + 1}
}

// addSelection saves, as a word list, the features that elimination kept most often.
func (g *Gatherer) addSelection(o *Outcome) {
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
	name := "selected/" + results.Slug(o.Key.Corpus, g.Method(o), o.Key.Classes) + ".txt"
	g.Files = append(g.Files, results.File{Name: name, Data: list})
}

// showWeights gives one method's strongest features as a table and a figure.
func (g *Gatherer) showWeights(outcomes []*Outcome) error {
	if len(GroupBy(outcomes, ByClasses)) > MostShown {
		outcomes = Widest(outcomes)
	}
	method, shown := g.MethodHeading(outcomes[0]), table.New("corpus", "classes", "for", "features")
	var lists []results.FeatureList
	for _, o := range outcomes {
		for class, label := range o.ranked() {
			var names []string
			for _, place := range o.uses.ranked(class, featuresShown) {
				names = append(names, o.uses.Features[place])
			}
			lists = append(lists, results.FeatureList{Row: len(lists), Column: "features", Corpus: o.Key.Corpus, Set: o.Set, Features: names})
			shown.Add(o.CorpusName(), o.Key.Classes, label, strings.Join(names, ", "))
		}
	}
	name := g.FileName("weights", outcomes[0])
	g.AddTable(name, "What speaks most for each class or direction among "+method+": the largest mean weights over all fits, strongest first. They are not tested.", shown)
	g.ListFeatures(lists)
	figure := chart.Grid{Title: method, Columns: 3}
	drawn := Widest(outcomes)
	for _, o := range drawn {
		heading := o.Heading
		if len(drawn) == 1 && len(o.ranked()) > 2 { // the corpus stands once, above its classes' panels
			figure.Title, heading = o.Heading(method), func(class ...string) string { return class[0] }
		}
		figure.Panels = append(figure.Panels, weightPanels(o, heading)...)
	}
	if figure.Columns = min(figure.Columns, len(figure.Panels)); len(figure.Panels) > MostDrawn {
		return nil
	}
	purpose := " in telling " + g.ClassesOf(drawn[0]) + " apart"
	if drawn[0].Target.Numeric() {
		purpose = ""
	}
	return g.AddFigure(name, "The largest weights of "+method+purpose+", as means over all fits. They are not tested.", figure)
}

// weightPanels draws two classes back to back, and more classes one by one.
func weightPanels(o *Outcome, heading func(...string) string) (panels []chart.Chart) {
	bars := func(title string, shown []int, class int) chart.Bars {
		panel := chart.Bars{Title: title, Label: "weight", Horizontal: true, Series: make([]chart.Series, 1)}
		for _, place := range shown {
			panel.Categories = append(panel.Categories, o.uses.Features[place])
			panel.Series[0].Values = append(panel.Series[0].Values, float64(o.uses.Weights[class][place]))
		}
		return panel
	}
	if len(o.ranked()) == 2 {
		against := o.uses.ranked(0, featuresShown)
		slices.Reverse(against)
		panel := bars(heading(), append(o.uses.ranked(1, featuresShown), against...), 1)
		panel.Negative, panel.Positive = o.ranked()[0], o.ranked()[1]
		return []chart.Chart{panel}
	}
	for class, label := range o.ranked() {
		panels = append(panels, bars(heading(label), o.uses.ranked(class, featuresShown), class))
	}
	return panels
}
