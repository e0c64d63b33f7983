package adapt

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/table"
)

// reference stands for a test set's own translations, beside the models'.
const reference = "reference"

// testSet is sources with all their translations: the references first, then the models'.
type testSet struct {
	name    string
	sources []string
	systems []rating.System
}

func (o outcome) testSet(name string) testSet {
	test := o.Data.Tests[name]
	t := testSet{name, test.Sources, []rating.System{{Name: reference, Translations: test.References}}}
	if name == matched {
		t.systems = []rating.System{{Name: "formal " + reference, Translations: mtscore.Unannotated(test.References)},
			{Name: "informal " + reference, Translations: mtscore.Unannotated(o.Data.Informal.References)}}
	}
	for _, s := range o.Systems {
		if made := s.Translations[name]; len(made) > 0 {
			t.systems = append(t.systems, rating.System{Name: s.Name, Translations: made})
		}
	}
	return t
}

func (o outcome) heldOutSets() []testSet {
	return lists.Map(o.targets(), func(target string) testSet { return o.testSet(heldOutFor(target)) })
}

func (o outcome) outsideSets() []testSet {
	sets := []testSet{o.testSet(matched), o.testSet(general)}
	if !slices.Equal(o.Data.Tests[rated].Sources, o.Data.Tests[general].Sources) {
		sets = append(sets, o.testSet(rated))
	}
	return slices.DeleteFunc(sets, func(t testSet) bool { return len(t.sources) == 0 })
}

// addRegisters adds the half of the paper's Figure 1 that needs no raters.
func (w *writer) addRegisters() error {
	t := table.New("language", "test set", "system", "formal", "informal", "mixed", "neutral", "segments")
	var grid chart.Grid
	for _, o := range w.outcomes {
		if o.Rules == nil {
			continue
		}
		sets := o.outsideSets()
		if len(sets) == 0 {
			sets = o.heldOutSets()
		}
		for _, test := range sets {
			grid.Panels = append(grid.Panels, w.registerShares(o, test, t))
		}
	}
	const caption = "The share of each system's translations in each register, by the register rules and not by raters. " +
		"Matched text addresses someone; general text seldom does."
	if w.addFilled("registers", caption, t); grid.Panels == nil {
		return nil
	}
	grid.Columns = min(2, len(grid.Panels))
	return w.AddFigure("registers", caption+" Neutral ones are not shown. Whiskers are 95% intervals over segments.", grid)
}

// registerShares adds a test set's rows to the table, and returns its panel.
func (w *writer) registerShares(o outcome, test testSet, t *table.Table) chart.Bars {
	labels := []register.Label{register.Formal, register.Informal, register.Mixed, register.Neutral}
	bars := chart.Bars{Title: o.title() + ": " + test.name + " text", Label: "share of segments", Horizontal: true, Range: chart.Range{Max: 1}}
	series := make([]chart.Series, len(labels))
	for _, s := range test.systems {
		row := []any{o.Code, test.name, s.Name}
		for i, label := range labels {
			e := o.share(test.sources, s.Translations, string(label)).Estimate()
			series[i] = chart.Series{Name: string(label), Values: append(series[i].Values, e.Value),
				Low: append(series[i].Low, e.Low), High: append(series[i].High, e.High)}
			row = append(row, table.Fixed(e.Value, 3))
		}
		t.Add(append(row, len(test.sources))...)
		if slices.ContainsFunc(o.Systems, func(model system) bool { return model.Name == s.Name }) {
			s.Name += " model"
		}
		bars.Categories = append(bars.Categories, s.Name)
	}
	bars.Series = series[:len(series)-1]
	return bars
}
