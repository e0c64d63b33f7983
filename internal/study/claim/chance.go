package claim

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// chance is what a summary says of a condition against chance.
type chance struct {
	// metric is the condition's first, and score what that is without any knowledge. Of an error, less is better.
	metric          string
	score           float64
	isError         bool
	p, permutationP *float64
}

func readChances(from results.Source) (map[results.Condition]chance, error) {
	rows, err := results.Summary.Read(from)
	all := map[results.Condition]chance{}
	for _, row := range rows {
		c := all[row.Condition]
		c.metric = cmp.Or(c.metric, row.Metric)
		switch row.Metric {
		case "chance", prediction.Baseline:
			c.score, c.isError = row.Mean, row.Metric == prediction.Baseline
		case results.ChanceP:
			c.p = &row.Mean
		case "permutation-p":
			c.permutationP = &row.Mean
		}
		all[row.Condition] = c
	}
	return all, err
}

func (r *reader) chanceOf(one row) (chance, error) {
	if !one.inSummary {
		return chance{}, fmt.Errorf("%s has no chance level; set it against a number", one)
	}
	folder := path.Dir(one.file)
	all, err := r.chances.Get(folder, func() (map[results.Condition]chance, error) { return readChances(r.tree.In(folder)) })
	found := all[one.stated().Condition]
	if err == nil && found.p == nil {
		err = fmt.Errorf("%s has no test against chance; set it against a number, or name a `file` with p-values", one)
	}
	return found, err
}

// aboveChance goes by chance-p. Only the interval can speak against the claim: see the warning in experiments/classify.
func (r *reader) aboveChance(c Check, rows []row) (tests []test, err error) {
	var scores, levels []stats.Estimate
	var level chance
	deviates := 0.0
	for _, one := range rows {
		if level, err = r.chanceOf(one); err != nil {
			return nil, err
		}
		if one.cell("metric").Text != level.metric {
			return nil, fmt.Errorf("only the %s has a chance level; set %s against a number", results.MetricTitle(level.metric), one)
		}
		score, err := r.estimate(one)
		if err != nil {
			return nil, err
		}
		scores, levels = append(scores, score), append(levels, stats.Known(level.score))
		tests = append(tests, level.test(one.String(), score))
		deviates += distuv.UnitNormal.Quantile(min(1-1e-12, test{p: *level.p}.chance()))
	}
	if c.Rows != average || len(rows) == 1 {
		return tests, nil
	}
	// The mean of normal deviates varies no more than one does, however they depend on each other.
	p := distuv.UnitNormal.CDF(deviates / float64(len(rows)))
	level.p, level.score = &p, stats.Average(levels...).Value
	return []test{level.test(fmt.Sprintf("on average over %d cases, %s", len(rows), rows[0].measure()), stats.Average(scores...))}, nil
}

func (c chance) test(subject string, score stats.Estimate) test {
	t := test{supports: *c.p < 0.5, p: *c.p}
	t.words = fmt.Sprintf("%s is %s, where chance is %s", subject, interval(score), figure(c.score))
	if c.isError {
		t.words = fmt.Sprintf("%s is %s, against %s without features", subject, interval(score), figure(c.score))
	}
	if math.IsNaN(t.p) {
		t.words += ", but the groups or texts are too few for a test"
	}
	if t.supports {
		return t
	}
	t.p = 1
	if (score.Value > c.score) == c.isError {
		t.p = score.Minus(stats.Known(c.score)).P()
	}
	return t
}

// beyondNull takes each row's own p-value. In a summary that is the permutation test's, or else chance-p.
func (r *reader) beyondNull(c Check, rows []row) (tests []test, err error) {
	for _, one := range rows {
		t := test{supports: true, unsigned: true, p: one.cell(one.declared.P).Float()}
		if one.inSummary {
			level, err := r.chanceOf(one)
			if err != nil {
				return nil, err
			}
			t.p = *cmp.Or(level.permutationP, level.p)
		}
		if math.IsNaN(t.p) {
			return nil, fmt.Errorf("%s has no p-value in %s", one, one.file)
		}
		t.words = fmt.Sprintf("%s has an uncorrected %s", one, table.P(t.p))
		names, values := one.sides()
		if names != nil {
			t.words = fmt.Sprintf("%s is %s in %s and %s in %s", one, figure(values[0]), names[0], figure(values[1]), names[1])
		} else if value := one.cell(one.declared.Value).Float(); !math.IsNaN(value) {
			t.words = fmt.Sprintf("%s is %s", one, figure(value))
		}
		if c.HigherIn != "" {
			side := slices.Index(names, c.HigherIn)
			if side < 0 {
				return nil, fmt.Errorf("%s does not set the class %s against another; pick rows that do with `classes`", one, c.HigherIn)
			}
			t.supports, t.unsigned = values[side] > values[1-side], false
		}
		tests = append(tests, t)
	}
	return tests, nil
}

// sides returns the two classes that a row compares, with their values, or nil.
func (r row) sides() (names []string, values []float64) {
	if r.declared.Sides[0] == "" {
		return nil, nil
	}
	values = []float64{r.cell(r.declared.Sides[0]).Float(), r.cell(r.declared.Sides[1]).Float()}
	if slices.Contains(r.declared.Keys, "first") {
		return []string{r.cell("first").Text, r.cell("second").Text}, values
	}
	if names = r.titles.Labels(r.cell("classes").Text); len(names) == 2 {
		return names, values
	}
	return nil, nil
}
