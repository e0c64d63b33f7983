package classify

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// contrast is one outcome's F1 less another's.
type contrast struct {
	first, second                       *outcome
	difference, low, high, p, corrected float64
}

// contrasts tests pairs of outcomes, and corrects them as one family.
func contrasts(pairs [][2]*outcome) []contrast {
	tested, p := make([]contrast, len(pairs)), make([]float64, len(pairs))
	for i, pair := range pairs {
		difference := pair[0].f1.Minus(pair[1].f1)
		low, high := difference.Low, difference.High
		p[i] = difference.P()
		tested[i] = contrast{pair[0], pair[1], difference.Value, low, high, p[i], 0}
	}
	for i, corrected := range stats.Holm(p) {
		tested[i].corrected = corrected
	}
	return tested
}

func (c contrast) cells() []any {
	return []any{table.Fixed(c.difference, 3), table.Fixed(c.low, 3), table.Fixed(c.high, 3), table.Chance(c.corrected)}
}

// addComparisons sets every two feature sets or models against each other.
func (g *gatherer) addComparisons() error {
	var file []results.ComparisonRow
	shown := table.New("corpus", "first", "second", "difference", "low", "high", "p, corrected")
	classes := widest(g.main)[0].key.Classes
	for _, group := range groupBy(g.main, func(o *outcome) [2]string { return [2]string{o.key.Corpus, o.key.Classes} }) {
		var pairs [][2]*outcome
		for i, first := range group {
			for _, second := range group[i+1:] {
				pairs = append(pairs, [2]*outcome{first, second})
			}
		}
		for _, c := range contrasts(pairs) {
			file = append(file, results.ComparisonRow{Condition: c.first.key, OtherFeatures: c.second.key.Features, OtherModel: c.second.key.Model,
				Difference: c.difference, Low: c.low, High: c.high, P: c.p, CorrectedP: c.corrected})
			if c.first.key.Classes == classes {
				shown.Add(append([]any{c.first.corpus(), g.method(c.first), g.method(c.second)}, c.cells()...)...)
			}
		}
	}
	if file != nil {
		results.Comparisons.Add(&g.Output, file)
		g.AddTable("comparisons", "The first's F1 less the second's on "+g.titles.Of("classes", classes)+
			", with the 95% interval of that difference, paired on the tested groups or texts. p has Holm's correction within each corpus.", shown)
	}
	return nil
}

// addVariants sets each named variant against the experiment's own protocol.
func (g *gatherer) addVariants() error {
	named := slices.DeleteFunc(slices.Clone(g.all), func(o *outcome) bool { return o.variant.Curve != "" })
	if len(named) == len(g.main) {
		return nil
	}
	shown := table.New("corpus", "features", "classes", "variant", "F1", "change", "low", "high", "p, corrected")
	for _, group := range groupBy(named, func(o *outcome) [4]string { return [4]string{o.key.Corpus, o.set, o.key.Model, o.key.Classes} }) {
		own := group[0]
		shown.Add(own.corpus(), g.method(own), own.key.Classes, variantName(own), table.Fixed(own.f1.Value, 3), nil, nil, nil, nil)
		var pairs [][2]*outcome
		for _, o := range group[1:] {
			pairs = append(pairs, [2]*outcome{o, own})
		}
		for _, c := range contrasts(pairs) {
			shown.Add(append([]any{own.corpus(), g.method(own), own.key.Classes, variantName(c.first), table.Fixed(c.first.f1.Value, 3)}, c.cells()...)...)
		}
	}
	g.AddTable("variants", "F1 under each change of the protocol, and how far that moves it. "+
		"The 95% interval is that of the change, paired on the tested groups or texts, and p has Holm's correction over the variants of one score.", shown)
	var names []string
	for _, group := range groupBy(named, variantName) {
		names = append(names, variantName(group[0]))
	}
	var figure chart.Grid
	for _, method := range groupBy(widest(named), byMethod) {
		panel := chart.Dots{Title: g.methodHeading(method[0]), Label: g.options.F1 + " F1", Categories: names, Horizontal: true, References: g.chanceLines(method),
			Range: g.scoreRange(widest(named))}
		for _, corpus := range groupBy(method, byCorpus) {
			panel.Series = append(panel.Series, seriesOf(corpus[0].heading(), corpus, names, variantName))
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return g.AddFigure("variants", "F1 on "+g.classesOf(widest(named)[0])+" under each change of the protocol. "+intervalMeaning, figure)
}

func variantName(o *outcome) string {
	if o.variant.Name == "" {
		return "unchanged"
	}
	return o.variant.Name
}
