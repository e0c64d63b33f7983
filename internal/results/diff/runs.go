package diff

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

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
	conditions, byCondition := splitBy(scores, func(row results.ScoreRow) results.Condition { return row.Condition })
	for _, condition := range conditions {
		metrics, byMetric := splitBy(byCondition[condition], func(row results.ScoreRow) string { return row.Metric })
		if main[condition] = metrics[0]; f.HasPredictions() {
			metrics = metrics[:1]
		}
		for _, metric := range metrics {
			if r := newRuns(f.base.of(condition, metric), byMetric[metric]); len(r.Values) > 1 {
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
	if _, byFold := splitBy(rows, func(row results.ScoreRow) string { return row.Fold }); byFold[results.AllFolds] != nil {
		rows = byFold[results.AllFolds]
	}
	r := runs{Series: Series{Key: key, Across: "seeds", Agreement: math.NaN()}}
	names, byRun := splitBy(rows, func(row results.ScoreRow) string { return strconv.FormatInt(row.Seed, 10) })
	if len(names) == 1 {
		r.Across = "samples"
		names, byRun = splitBy(rows, func(row results.ScoreRow) string { return row.Sample })
	}
	for _, name := range names {
		var values []float64
		for _, row := range byRun[name] {
			values = append(values, row.Value)
		}
		r.names, r.Values = append(r.names, name), append(r.Values, stat.Mean(values, nil))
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
	agreeing, sign := 0.0, cmp.Compare(s.Mean(), 0)
	for _, value := range s.Values {
		if cmp.Compare(value, 0) == sign {
			agreeing++
		}
	}
	s.Agreement = agreeing / float64(len(s.Values))
	return s
}

// splitBy groups items by a key, and lists the keys in the order in which they occur.
func splitBy[T any, K comparable](items []T, key func(T) K) (keys []K, groups map[K][]T) {
	groups = map[K][]T{}
	for _, item := range items {
		k := key(item)
		if groups[k] == nil {
			keys = append(keys, k)
		}
		groups[k] = append(groups[k], item)
	}
	return keys, groups
}
