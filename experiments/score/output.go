package score

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

func (s *scoring) tabulate(compared []mtscore.Scored) (results.Output, error) {
	var output results.Output
	s.addFiles(&output, compared)
	s.addTable(&output, compared)
	grid := chart.Grid{Title: s.Options.Title, Columns: 2}
	for metric := range slices.Chunk(compared, len(s.Systems.Names)) {
		if output.Findings == nil || metric[0].Counts.Metric == mtscore.MetricMAcc {
			output.Find(s.finding(metric))
		}
		output.Note(metric[0].Name + ": " + metric[0].Signature)
		if metric[0].Name != string(register.Mixed) && metric[0].Name != string(register.Neutral) {
			grid.Panels = append(grid.Panels, s.panel(metric))
		}
	}
	err := output.AddFigure("scores", "Each system's scores on the test set, with 95% intervals for another such test set.", grid)
	return output, err
}

func (s *scoring) addFiles(output *results.Output, compared []mtscore.Scored) {
	o := s.Options
	var summary []results.SummaryRow
	var segments []results.Segments
	comparisons := table.New("corpus", "model", "baseline", "metric", "difference", "low", "high", "p", "p_corrected")
	for _, r := range compared {
		name := s.Systems.Names[r.System]
		c := results.Condition{Corpus: o.Language, Model: name, Classes: o.Expect}
		summary = append(summary, results.OneRun(c, r.Name, r.Value, r.Low, r.High, len(r.Counts.Rows)))
		segments = append(segments, results.Segments{Condition: c, Metric: r.Name, Counts: r.Counts})
		if r.Gain != nil {
			comparisons.Add(o.Language, name, o.Baseline, r.Name, r.Gain.Value, r.Gain.Low, r.Gain.High, r.Gain.P(), r.CorrectedP)
		}
	}
	results.Summary.Add(output, summary)
	output.AddSegments(segments)
	if len(comparisons.Rows) > 0 {
		output.AddDerived("comparisons.csv", comparisons, results.Columns{Keys: []string{"corpus", "model", "baseline", "metric"},
			Value: "difference", Interval: results.LowHigh, P: "p"})
	}
}

func (s *scoring) addTable(output *results.Output, compared []mtscore.Scored) {
	shown := table.New("metric", "system", "score", "low", "high", "difference", "p, corrected")
	var cells []results.Cell
	for _, r := range compared {
		decimals := decimals(r)
		var difference, p table.Cell
		if r.Gain != nil {
			difference, p = table.Fixed(r.Gain.Value, decimals), table.Fixed(r.CorrectedP, 3)
		}
		name := s.Systems.Names[r.System]
		shown.Add(r.Name, name, table.Fixed(r.Value, decimals), table.Fixed(r.Low, decimals), table.Fixed(r.High, decimals), difference, p)
		cells = append(cells, results.Cell{Corpus: s.Options.Language, Row: name, Column: r.Name, Value: r.Value})
	}
	caption := fmt.Sprintf("Scores on %d segments with 95%% intervals, and the difference from %s by a paired jackknife, with Holm's correction.",
		len(compared[0].Counts.Rows), s.Options.Baseline)
	if s.Options.Title != "" {
		caption = s.Options.Title + ". " + caption
	}
	output.AddTable("scores", caption, shown, cells...)
}

func (s *scoring) panel(metric []mtscore.Scored) chart.Chart {
	var series chart.Series
	for _, r := range metric {
		series.Values, series.Low, series.High = append(series.Values, r.Value), append(series.Low, r.Low), append(series.High, r.High)
	}
	bars := chart.Bars{Label: label(metric[0].Name), Categories: s.Systems.Names, Series: []chart.Series{series}}
	if metric[0].Counts.Metric.Top() == 1 {
		bars.Range.Max = 1
	}
	return bars
}
