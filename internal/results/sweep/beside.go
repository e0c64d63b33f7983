package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Variant names a point that is set beside an experiment, and not crossed with others. The zero value is the experiment itself.
type Variant struct {
	Name string
	// Curve, unless empty, names the line on which the point lies at X, and Axis says what that counts.
	Curve, Axis string
	X           int
}

// Uncontrolled is the variant that every experiment on a corpus with covariates has.
var Uncontrolled = Variant{Name: "without covariates"}

// Label returns what the column features says of a set under the variant.
func (v Variant) Label(set string) string {
	if v.Name == "" {
		return set
	}
	return set + " [" + v.Name + "]"
}

type beside struct {
	*results.Output
	titles    results.Titles
	estimates map[results.Measure]stats.Estimate
	// own holds the experiment's rows of its first metric, and drawn those of its widest comparison.
	own, drawn []results.SummaryRow
	chance     chart.Reference
}

// Beside adds the rows of some variants to an experiment's files, and sets their scores against its own.
func Beside(output *results.Output, variants []Variant, outputs []results.Output, titles results.Titles) error {
	summary, err := results.Summary.Read(output)
	if err := cmp.Or(err, output.AppendRows(outputs)); err != nil || summary == nil {
		return err
	}
	b := &beside{Output: output, titles: titles}
	if b.estimates, err = results.Estimates(output); err != nil {
		return err
	}
	b.own = slices.DeleteFunc(slices.Clone(summary), func(row results.SummaryRow) bool { return row.Metric != summary[0].Metric })
	widest := b.own[0]
	for _, row := range b.own {
		if titles.Compared(row.Classes) >= titles.Compared(widest.Classes) {
			widest = row
		}
	}
	for _, row := range summary {
		if row.Classes == widest.Classes && row.Metric == widest.Metric {
			b.drawn = append(b.drawn, row)
		} else if row.Classes == widest.Classes && (row.Metric == "chance" || row.Metric == "baseline") {
			b.chance = chart.Reference{Label: row.Metric, Value: max(b.chance.Value, row.Mean)}
		}
	}
	named := slices.DeleteFunc(slices.Clone(variants), func(v Variant) bool { return v.Curve != "" })
	return cmp.Or(b.addNamed(named), b.addCurves(slices.DeleteFunc(slices.Clone(variants), func(v Variant) bool { return v.Curve == "" })))
}

func (b *beside) under(v Variant, row results.SummaryRow) (stats.Estimate, bool) {
	row.Features = v.Label(row.Features)
	estimate, scored := b.estimates[row.Measure()]
	return estimate, scored
}

// method names a row's feature set, and its model where the set has several.
func (b *beside) method(row results.SummaryRow) string {
	if slices.ContainsFunc(b.own, func(other results.SummaryRow) bool { return other.Features == row.Features && other.Model != row.Model }) {
		return row.Features + ", " + row.Model
	}
	return row.Features
}

func (b *beside) addNamed(variants []Variant) error {
	if len(variants) == 0 {
		return nil
	}
	metric := results.MetricTitle(b.own[0].Metric)
	t := table.New("corpus", "features", "classes", "variant", metric, "change", "low", "high", "p, corrected")
	for _, row := range b.own {
		own, _ := b.under(Variant{}, row)
		t.Add(row.Corpus, b.method(row), row.Classes, unchanged, table.Fixed(own.Value, 3), nil, nil, nil, nil)
		scores, changes := make([]stats.Estimate, len(variants)), make([]stats.Estimate, len(variants))
		for i, v := range variants {
			scores[i], _ = b.under(v, row)
			changes[i] = scores[i].Minus(own)
		}
		for i, corrected := range results.Corrected(changes) {
			if variants[i] == Uncontrolled && row.Measure() == b.drawn[0].Measure() {
				b.Find(fmt.Sprintf("With the covariates held constant, the %s of %s is %.2f; without them it is %.2f.",
					metric, b.titles.Of("features", row.Features), own.Value, scores[i].Value))
			}
			t.Add(slices.Concat([]any{row.Corpus, b.method(row), row.Classes, variants[i].Name, table.Fixed(scores[i].Value, 3)},
				results.DifferenceCells(changes[i], corrected))...)
		}
	}
	b.AddTable("variants", "The "+metric+" under each change of the protocol, and how far that moves it. The 95% confidence interval is that "+
		"of the change, paired on the tested groups or texts, and p has Holm's correction over the variants of one score.", t)
	return b.addFigure("variants", "change of the protocol", append([]Variant{{}}, variants...), func(v Variant) string { return cmp.Or(v.Name, unchanged) })
}

const unchanged = "unchanged"

func (b *beside) addCurves(points []Variant) (err error) {
	file := table.New("corpus", "features", "model", "classes", "curve", "x", "mean", "low", "high")
	for _, curve := range lists.Runs(points, func(v *Variant) string { return v.Curve }) {
		slices.SortStableFunc(curve, func(a, b Variant) int { return a.X - b.X })
		for _, v := range curve {
			for _, row := range b.own {
				e, _ := b.under(v, row)
				file.Add(row.Corpus, row.Features, row.Model, row.Classes, v.Curve, v.X, e.Value, e.Low, e.High)
			}
		}
		err = cmp.Or(err, b.addFigure("curve-"+curve[0].Curve, curve[0].Axis, curve, func(v Variant) string { return strconv.Itoa(v.X) }))
	}
	if file.Rows != nil {
		b.AddDerived("curves.csv", file, results.Columns{Keys: results.Keyed("curve", "x"), Value: "mean", Interval: results.LowHigh,
			Phrases: map[string]string{"curve": "on the curve of %s", "x": "at %s"}})
	}
	return err
}

func (b *beside) addFigure(name, axis string, variants []Variant, setting func(Variant) string) error {
	var marks []mark
	for _, row := range b.drawn {
		for _, v := range variants {
			if e, scored := b.under(v, row); scored {
				marks = append(marks, mark{b.titles.Of("features", b.method(row)), b.titles.Of("corpus", row.Corpus), setting(v), e.Value, e.Low, e.High})
			}
		}
	}
	metric := results.MetricTitle(b.own[0].Metric)
	caption := "The " + strings.TrimSuffix(metric+" on "+b.titles.Of("classes", b.drawn[0].Classes), " on ") + " by the " + axis + intervalMeaning
	return b.AddFigure(name, caption, figureOf(marks, axis, metric, []chart.Reference{b.chance}))
}
