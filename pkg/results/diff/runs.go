package diff

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/table"
)

// runs holds a cell's score under each seed or, if it has one seed, each sample.
type runs struct {
	Series
	names []string
}

// scoreSeries reads scores.csv, and takes the differences that comparisons.csv names.
func (f folder) scoreSeries() (series []Series, err error) {
	t, err := f.table(scoresFile)
	if t == nil || err != nil || !hasColumns(t, "seed", "metric", "value") {
		return nil, err
	}
	byKey, metric := map[Key]runs{}, t.Index("metric")
	for _, condition := range groupRows(t, t.Index("seed"), Key{Experiment: f.Name}) {
		names, byMetric := splitBy(condition.rows, func(row []table.Cell) string { return row[metric].Text })
		if byMetric[f1] != nil {
			names = []string{f1}
		}
		for _, condition.Metric = range names {
			if r := newRuns(t, condition.Key, byMetric[condition.Metric]); len(r.Values) > 1 {
				series, byKey[r.Key] = append(series, r.Series), r
			}
		}
	}
	compared, err := f.table("comparisons.csv")
	if compared == nil || err != nil || !hasColumns(compared, "other_features", "other_model") {
		return series, err
	}
	for _, row := range compared.Rows {
		first := Key{Experiment: f.Name, Metric: f1}.with(compared.Columns[:compared.Index("other_features")], row)
		second := first
		second.Features, second.Model = field(compared, row, "other_features").Text, field(compared, row, "other_model").Text
		if difference := byKey[first].minus(byKey[second]); len(difference.Values) > 1 {
			series = append(series, difference)
		}
	}
	return series, nil
}

// newRuns takes the score of a whole run where there is one, and else the mean of its folds.
func newRuns(t *table.Table, key Key, rows [][]table.Cell) runs {
	text := func(column string) func([]table.Cell) string {
		return func(row []table.Cell) string { return field(t, row, column).Text }
	}
	if _, byFold := splitBy(rows, text("fold")); byFold["all"] != nil {
		rows = byFold["all"]
	}
	r := runs{Series: Series{Key: key, Across: "seeds", Agreement: math.NaN()}}
	names, byRun := splitBy(rows, text("seed"))
	if len(names) == 1 {
		r.Across = "samples"
		names, byRun = splitBy(rows, text("sample"))
	}
	for _, name := range names {
		var values []float64
		for _, row := range byRun[name] {
			values = append(values, field(t, row, "value").Float())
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
