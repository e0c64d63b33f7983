package trend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	perTokens      = 10_000
	shownDirection = 10
)

func (o *options) output(all []findings) (output results.Output, err error) {
	controlled := slices.ContainsFunc(all, func(f findings) bool { return f.Covariates != nil })
	file := table.New("corpus", "features", "feature", "change", "low", "high", "p", "p_corrected", "significant", "rank", "rate", "step")
	if controlled {
		file.Columns = append(file.Columns, "change_without", "p_corrected_without")
	}
	shown := table.New("corpus", "features", "feature", "trend", "rate", "change", "low", "high", "p, corrected")
	beside := table.New("corpus", "features", "held constant", "significant with", "without", "only without")
	curves := table.New("corpus", "features", "feature", "number", "rate", "low", "high")
	var effects []results.EffectRow
	for _, f := range all {
		output.Warn(f.Warnings...)
		output.Note(f.Notes...)
		o.addRows(file, f)
		effects = append(effects, f.effects()...)
		listed := strongest(f.Trends, shownDirection, o.significant)
		for _, t := range listed {
			e := t.estimate(f.Base * (f.To - f.From))
			shown.Add(f.Title, f.Set, t.Name, t.shape(), table.Fixed(t.Rate*f.Base, 2),
				table.Fixed(e.Value, 2), table.Fixed(e.Low, 2), table.Fixed(e.High, 2), table.Chance(t.Q))
		}
		o.addFindings(&output, f, listed, beside)
		if err := f.addFigure(&output, curves); err != nil {
			return output, err
		}
	}
	output.AddRanking("trends.csv", file, "feature")
	output.Declare("trends.csv", results.Columns{Keys: file.Columns[:3], Value: "change", Interval: results.LowHigh, P: "p"})
	output.AddCSV("curves.csv", curves)
	results.Effects.Add(&output, effects)
	if shown.Rows != nil {
		output.AddTable("strongest", fmt.Sprintf("The strongest of the significant trends. The change is that of the rate from the lowest %s to the highest, "+
			"with its 95%% confidence interval. Counts are per 10,000 words, characters or tags.", all[0].Number), shown)
	}
	if controlled {
		output.AddTable("covariates", "The number of significant trends with and without the covariates, and the strongest of those that they explain away "+
			"or leave unsure.", beside)
	}
	return output, nil
}

func (o *options) significant(t *trend) bool { return t.Q <= o.FDR }

func (o *options) addRows(file *table.Table, f findings) {
	for i := range f.Trends {
		t := &f.Trends[i]
		e, significant := t.estimate(f.Base), results.Significant(t.Q, o.FDR)
		row := []any{f.Corpus, f.Set, t.Name, e.Value, e.Low, e.High, table.Chance(t.P), table.Chance(t.Q), significant, i + 1, t.Rate * f.Base, t.Step}
		file.Add(append(row, t.ChangeWithout*f.Base, table.Chance(t.QWithout))[:len(file.Columns)]...)
	}
}

func (f findings) effects() []results.EffectRow {
	effects, rates := make([]results.Effect, len(f.Trends)), make([]float64, len(f.Trends))
	for i, t := range f.Trends {
		effects[i], rates[i] = results.NewEffect(t.Name, t.Change, t.Noise), t.Rate
	}
	results.MarkRare(effects, rates)
	return results.Strongest(results.Condition{Corpus: f.Corpus, Features: f.Set}, "", effects)
}

func (o *options) addFindings(output *results.Output, f findings, listed []*trend, beside *table.Table) {
	const named = 3
	with := lists.Count(f.Trends, func(t trend) bool { return t.Q <= o.FDR })
	steps := lists.Count(f.Trends, func(t trend) bool { return !math.IsNaN(t.Step) })
	finding := fmt.Sprintf("%s: %d of %d features rise or fall with %s from %s to %s%s, at a false discovery rate of %v over %d groups or texts.",
		f.Heading, with, len(f.Trends), f.Number, number(f.From), number(f.To), f.Covariates.Held(), o.FDR, f.Units)
	if math.IsNaN(f.Trends[0].Q) {
		finding = fmt.Sprintf("%s: no trend could be tested%s.", f.Heading, f.Covariates.Held())
	}
	if f.Covariates != nil {
		without := lists.Filter(f.Trends, func(t trend) bool { return t.QWithout <= o.FDR })
		lost := lists.Filter(without, func(t trend) bool { return !o.significant(&t) })
		slices.SortStableFunc(lost, func(a, b trend) int { return cmp.Compare(a.QWithout, b.QWithout) })
		finding += fmt.Sprintf(" Without that, %d rise or fall.", len(without))
		names := lists.Map(lost, func(t trend) string { return t.Name })
		beside.Add(f.Title, f.Set, f.Covariates.String(), with, len(without), table.Some(names, shownDirection))
	}
	for direction, sign := range []float64{1, -1} {
		if own := lists.Filter(listed, func(t *trend) bool { return t.Change*sign > 0 }); own != nil {
			names := lists.Map(own[:min(named, len(own))], func(t *trend) string { return "“" + t.Name + "”" })
			finding += fmt.Sprintf(" %s: %s.", []string{"Rising", "Falling"}[direction], strings.Join(names, ", "))
		}
	}
	if steps > 0 {
		finding += fmt.Sprintf(" For %d the change is a step and not a slope.", steps)
	}
	output.Find(finding)
}

// per names the base of the rates.
func (f findings) per() string {
	if f.Base == 1 {
		return ""
	}
	return "per 10,000"
}

// number writes a year whole, and a date as a year with two decimals.
func number(value float64) string {
	if math.Abs(value) < 1 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	return strconv.FormatFloat(math.Round(100*value)/100, 'f', -1, 64)
}
