package describe

import (
	"fmt"
	"math"
	"strings"

	"github.com/isogloss/isogloss/internal/study/covariate"
	"github.com/isogloss/isogloss/internal/text/sentence"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

func tabulate(corpora []*source.Corpus, descriptions []description) results.Output {
	var output results.Output
	var cells []results.Cell
	var effects []results.EffectRow
	names := metrics()
	file, shown := table.New("corpus", "class", "metric", "value"), table.New(append([]string{"corpus", "class"}, names[:]...)...)
	for i, c := range corpora {
		output.Note(descriptions[i].Notes...)
		output.Warn(descriptions[i].Warnings...)
		if !sentence.KnowsAbbreviations(c.Language) && !c.Borderless && !c.Tagged {
			output.Note(fmt.Sprintf("No abbreviations are known for the language %s, so one may end a sentence and shorten the mean.", c.Language))
		}
		for _, p := range descriptions[i].Classes {
			row := []any{c.Title(), p.Label}
			for j, e := range p.Effects {
				file.Add(c.Name, p.Label, e.Item, e.Value)
				cells = append(cells, results.Cell{Corpus: c.Name, Row: p.Label, Column: e.Item, Value: e.Value})
				row = append(row, table.Fixed(e.Value, []int{0, 0, 2, 2, 2}[j]))
			}
			shown.Add(row...)
			effects = append(effects, results.Strongest(results.Condition{Corpus: c.Name}, p.Label, p.Effects)...)
		}
	}
	output.AddNumbers("statistics.csv", file, "value")
	results.Effects.Add(&output, effects)
	output.AddTable("statistics", "The size of each class, its sentence length in tokens (mean, std) and its types per 100 tokens (ttr), which fall with size.", shown, cells...)
	addTests(&output, corpora, descriptions)
	addWithout(&output, corpora, descriptions)
	return output
}

// customary is the corrected p-value up to which a difference is a finding.
const customary = 0.05

func finding(measure string, differing []string) string {
	const named = 2
	if differing == nil {
		return measure + " differs significantly in no comparison."
	}
	listed := strings.Join(differing[:min(named, len(differing))], ", ")
	if len(differing) > named {
		listed += fmt.Sprintf(" and %d more", len(differing)-named)
	}
	return fmt.Sprintf("%s differs, with a corrected p of at most %v, for %s.", measure, customary, listed)
}

func addTests(output *results.Output, corpora []*source.Corpus, descriptions []description) {
	var p []float64
	for _, d := range descriptions {
		for _, t := range d.Tests {
			p = append(p, t.P)
		}
	}
	if p == nil {
		return
	}
	corrected, hopeless, differing := stats.Holm(p), 0, map[string][]string{}
	file := table.New("corpus", "classes", "metric", "first", "second", "p", "p_corrected", "units")
	shown := table.New("corpus", "classes", "metric", "first", "second", "p", "p, corrected")
	for i, c := range corpora {
		for _, t := range descriptions[i].Tests {
			holm := corrected[len(file.Rows)]
			file.Add(c.Name, t.Classes, t.Metric, t.First, t.Second, t.P, holm, t.Units)
			shown.Add(c.Title(), t.Classes, t.Metric, table.Fixed(t.First, 2), table.Fixed(t.Second, 2), table.Chance(t.P), table.Chance(holm))
			if holm <= customary {
				differing[t.Metric] = append(differing[t.Metric], fmt.Sprintf("%s (%.1f against %.1f%s)", c.Heading(t.Classes), t.First, t.Second,
					covariate.Names(c.Covariates).Held()))
			} else if t.Least*float64(len(p)) > customary {
				hopeless++
			}
		}
	}
	output.Find(finding("Sentence length", differing["mean"]), finding("The type–token ratio", differing["ttr"]))
	if hopeless > 0 {
		output.Warn(fmt.Sprintf("%d of the %d tests have too few groups or texts to be significant after the correction, however large the difference. "+
			"Add some, or name fewer comparisons under `classes`.", hopeless, len(p)))
	}
	output.AddDerived("tests.csv", file, results.Columns{Keys: []string{"corpus", "classes", "metric"}, P: "p",
		Sides:   [2]string{"first", "second"},
		Phrases: map[string]string{"classes": "", "metric=mean": "mean sentence length", "metric=ttr": "type–token ratio"}})
	output.AddTable("tests", "Two-sided tests of mean sentence length, and of the type–token ratio at half the smaller side's size. "+
		"The units are groups where there are any, and texts otherwise; the correction is Holm's.", shown)
}

// addWithout sets each test beside the one that ignores the covariates.
func addWithout(output *results.Output, corpora []*source.Corpus, descriptions []description) {
	t := table.New("corpus", "classes", "metric", "held constant", "difference with", "p with", "difference without", "p without")
	for i, c := range corpora {
		held := covariate.Names(c.Covariates)
		tests := map[[2]string]test{}
		for _, with := range descriptions[i].Tests {
			tests[[2]string{with.Classes, with.Metric}] = with
		}
		for _, without := range descriptions[i].Without {
			with, made := tests[[2]string{without.Classes, without.Metric}]
			if !made {
				with = test{First: math.NaN(), P: math.NaN()}
				output.Warn(held.NothingLeft(c.Name, "the comparison "+without.Classes))
			}
			t.Add(c.Title(), without.Classes, without.Metric, held.String(), table.Fixed(with.First-with.Second, 2), table.Chance(with.P),
				table.Fixed(without.First-without.Second, 2), table.Chance(without.P))
		}
	}
	if t.Rows != nil {
		output.AddTable("covariates", "The first side less the second, within the covariates' levels and without regard to them. These p-values are not corrected.", t)
	}
}
