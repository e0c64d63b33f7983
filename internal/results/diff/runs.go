package diff

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
)

// runs holds a cell's score under each seed or, if it has one seed, each sample.
type runs struct {
	Series
	names []string
}

// scoreSeries reads the scores, and takes the differences that the comparisons name.
func (f file) scoreSeries() (series []Series, err error) {
	scores, err := results.Scores.Read(f)
	compared, errC := results.Comparisons.Read(f)
	if err := cmp.Or(err, errC); err != nil {
		return nil, err
	}
	byKey, main := map[Key]runs{}, map[results.Condition]string{}
	conditions, byCondition := lists.Group(scores, func(row results.ScoreRow) results.Condition { return row.Condition })
	for c, condition := range conditions {
		metrics, byMetric := lists.Group(byCondition[c], func(row results.ScoreRow) string { return row.Metric })
		if main[condition] = metrics[0]; f.HasPredictions() {
			metrics = metrics[:1]
		}
		for m, metric := range metrics {
			if r := newRuns(f.base.of(condition, metric), byMetric[m]); len(r.Values) > 1 {
				series, byKey[r.Key] = append(series, r.Series), r
			}
		}
	}
	for _, row := range compared {
		first := f.base.of(row.Condition, main[row.Condition])
		second := first
		second.Features, second.Model = row.OtherFeatures, row.OtherModel
		if difference := byKey[first].minus(byKey[second]); len(difference.Values) > 1 {
			series = append(series, difference)
		}
	}
	return series, nil
}

// newRuns takes the score of a whole run where there is one, and else the mean of its folds.
func newRuns(key Key, rows []results.ScoreRow) runs {
	if whole := lists.Filter(rows, func(row results.ScoreRow) bool { return row.Fold == results.AllFolds }); whole != nil {
		rows = whole
	}
	names, byRun := lists.Group(rows, func(row results.ScoreRow) string { return strconv.FormatInt(row.Seed, 10) })
	r := runs{Series{Key: key, Across: "seeds", Agreement: math.NaN()}, names}
	if len(names) == 1 {
		r.Across = "samples"
		r.names, byRun = lists.Group(rows, func(row results.ScoreRow) string { return row.Sample })
	}
	for _, run := range byRun {
		r.Values = append(r.Values, stat.Mean(lists.Map(run, func(row results.ScoreRow) float64 { return row.Value }), nil))
	}
	return r
}

func (r runs) minus(other runs) Series {
	s := Series{Key: r.Key, Sort: Comparisons, Across: r.Across}
	s.Metric, s.Item = r.Metric+" difference", "less "+other.Features
	if other.Model != r.Model {
		s.Item += ", " + other.Model
	}
	for i, name := range r.names {
		if j := slices.Index(other.names, name); j >= 0 && other.Across == r.Across {
			s.Values = append(s.Values, r.Values[i]-other.Values[j])
		}
	}
	sign := cmp.Compare(s.Mean(), 0)
	agreeing := lists.Count(s.Values, func(value float64) bool { return cmp.Compare(value, 0) == sign })
	s.Agreement = float64(agreeing) / float64(len(s.Values))
	return s
}
