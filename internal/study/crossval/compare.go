package crossval

import (
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// AddComparisons sets every two feature sets or models against each other.
func (g *Gatherer) AddComparisons() {
	var file []results.ComparisonRow
	shown := table.New("corpus", "first", "second", "difference", "low", "high", "p, corrected")
	widest := Widest(g.Outcomes)[0]
	for _, group := range GroupBy(g.Outcomes, func(o *Outcome) [2]string { return [2]string{o.Key.Corpus, o.Key.Classes} }) {
		var pairs [][2]*Outcome
		var differences []stats.Estimate
		for i, first := range group {
			for _, second := range group[i+1:] {
				pairs, differences = append(pairs, [2]*Outcome{first, second}), append(differences, first.Main.Minus(second.Main))
			}
		}
		for i, corrected := range results.Corrected(differences) {
			first, second, d := pairs[i][0], pairs[i][1], differences[i]
			file = append(file, results.ComparisonRow{Condition: first.Key, OtherFeatures: second.Key.Features, OtherModel: second.Key.Model,
				Difference: d.Value, Low: d.Low, High: d.High, P: d.P(), CorrectedP: corrected})
			if first.Key.Classes == widest.Key.Classes {
				shown.Add(append([]any{first.CorpusName(), g.Method(first), g.Method(second)}, results.DifferenceCells(d, corrected)...)...)
			}
		}
	}
	if file == nil {
		return
	}
	results.Comparisons.Add(&g.Output, file)
	compared := "The first's " + results.MetricTitle(widest.Scores[0].Metric) + " less the second's on " + g.ClassesOf(widest)
	g.AddTable("comparisons", strings.TrimSuffix(compared, " on ")+", with the 95% confidence interval of that difference, "+
		"paired on the tested groups or texts. p has Holm's correction within each corpus.", shown).
		Holds = map[string]string{"first": "features", "second": "features"}
}
