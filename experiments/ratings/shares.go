package ratings

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

func (s *survey) addRatings(output *results.Output, items []rating.Item) (judged []judgements, err error) {
	ratings, err := s.readSheets(output, items)
	if err != nil {
		return nil, err
	}
	if ratings == nil {
		output.Warn("Nobody has rated these translations, so there are no human results. Name the filled sheets under sheets.")
		return nil, nil
	}
	output.AddCSV("ratings.csv", ratingsTable(ratings))
	for i, scale := range rating.Scales() {
		units := rating.Units(ratings, i)
		if len(units) < len(items) {
			output.Warn(fmt.Sprintf("Only %d of %d items have a rating of %s.", len(units), len(items), scale.Name))
		}
		judged = append(judged, judgements{scale.Name, units, scale.Level})
	}
	return judged, s.addShares(output, items, ratings)
}

func ratingsTable(ratings []rating.Rating) *table.Table {
	t := table.New("item", "rater", "scale", "answer")
	for _, r := range ratings {
		for i, scale := range rating.Scales() {
			if r.Answers[i] > 0 {
				t.Add(r.Item, r.Rater, scale.Name, scale.Answers[r.Answers[i]-1])
			}
		}
	}
	return t
}

func (s *survey) systemNames(items []rating.Item) []string {
	if s.Systems.Names != nil {
		return s.Systems.Names
	}
	var names []string
	for _, item := range items {
		names = append(names, item.Systems...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *survey) addShares(output *results.Output, items []rating.Item, ratings []rating.Rating) error {
	o := s.Options
	var summary []results.SummaryRow
	shown := table.New("rated", "system", "percent", "low", "high", "segments")
	bars := chart.Bars{Title: o.Title, Label: "% of segments", Categories: s.systemNames(items), Range: chart.Range{Max: 100}}
	var cells []results.Cell
	for _, measure := range rating.Measures() {
		series := chart.Series{Name: measure.Name}
		for _, system := range bars.Categories {
			share, n := rating.Share(items, ratings, system, measure)
			value, low, high := 100*share.Value, 100*share.Low, 100*share.High
			summary = append(summary, results.OneRun(results.Condition{Corpus: o.Language, Model: system}, "rated-"+measure.Name, share.Value, share.Low, share.High, n))
			shown.Add(measure.Name, system, table.Fixed(value, 1), table.Fixed(low, 1), table.Fixed(high, 1), n)
			cells = append(cells, results.Cell{Corpus: o.Language, Row: system, Column: measure.Name, Value: value})
			series.Values, series.Low, series.High = append(series.Values, value), append(series.Low, low), append(series.High, high)
		}
		if measure.Name == "adequate" {
			output.Find(finding(bars.Categories, series)...)
		}
		if measure.Name != "neutral" {
			bars.Series = append(bars.Series, series)
		}
	}
	const caption = "Segments rated adequate (most or all of the meaning), fluent (good or flawless), formal and informal, " +
		"with 95% intervals over segments, for these raters."
	results.Summary.Add(output, summary)
	output.AddTable("ratings", caption, shown, cells...)
	return output.AddFigure("ratings", caption+" Neutral ratings are not shown.", bars)
}

// finding gives each system's share, if anybody answered on that scale.
func finding(systems []string, series chart.Series) []string {
	var shares []string
	for i, system := range systems {
		if !math.IsNaN(series.Low[i]) {
			shares = append(shares, fmt.Sprintf("%.0f%% for %s (95%% interval %.0f to %.0f)", series.Values[i], system, series.Low[i], series.High[i]))
		}
	}
	if shares == nil {
		return nil
	}
	return []string{"The share of segments that these raters found " + series.Name + " is " + strings.Join(shares, ", ") + "."}
}
