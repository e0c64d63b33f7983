package claim

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

const permutationP = "permutation-p"

// test is what one row says of a claim.
type test struct {
	// supports says which way the row points, and p how surely.
	supports bool
	p        float64
	// exact marks a comparison of two given figures, which has no chance in it.
	exact bool
	// unsigned marks a row with a p-value of its own, which points no way.
	unsigned bool
	words    string
}

// tests runs a check, with a control's change made to the rows on both sides.
func (r *reader) tests(c Check, control Selector) (tests []test, err error) {
	of := c.Of.with(control)
	switch {
	case c.word == "published" && control == nil:
		return r.nearPublished(c)
	case c.word == "published" || c.relation == "":
		return nil, nil
	case c.word == "null" && slices.Contains([]string{"", results.Summary.Name, sweep.File}, of.one("file")) &&
		r.mainFile(of.one("experiment")) == results.Summary.Name:
		of = of.with(Selector{"metric": {permutationP}})
	}
	rows, err := r.pick(of)
	for i := 0; i < len(rows) && err == nil; i++ {
		var own []test
		own, err = r.testRow(c, of, rows[i])
		tests = append(tests, own...)
	}
	if err == nil && tests == nil {
		err = errors.New("a check compares its rows only with themselves")
	} else if err != nil && strings.Contains(err.Error(), strconv.Quote(permutationP)) {
		err = fmt.Errorf("%s has no permutation test; give it `permutations`, or name a `file` with p-values", of.one("experiment"))
	}
	return tests, err
}

func (r *reader) testRow(c Check, of Selector, one row) ([]test, error) {
	if c.word == "null" {
		return beyondNull(one)
	}
	score, err := r.estimate(one, "")
	switch {
	case err != nil:
		return nil, err
	case c.word == "chance" && one.cell("metric").Text != results.F1:
		return nil, fmt.Errorf("only F1 has a chance level; set %s against a number", one)
	case c.word == "chance":
		over, err := r.estimate(one, results.F1OverChance)
		return c.compare(over, fmt.Sprintf("%s is %s, where chance is %s", one, interval(score), figure(score.Value-over.Value))), err
	case c.other == nil:
		return c.compare(score.Minus(stats.Known(c.number)), fmt.Sprintf("%s is %s, against %v", one, interval(score), c.number)), nil
	}
	return r.againstOthers(c, of, one, score)
}

func (r *reader) againstOthers(c Check, of Selector, one row, score stats.Estimate) (tests []test, err error) {
	same := Selector{"experiment": of["experiment"], "file": of["file"]}
	for _, key := range one.keys() {
		same[key] = []string{one.cell(key).Text}
	}
	if c.other["features"] != nil {
		delete(same, "sweep.features")
	}
	if c.other["features"] != nil || c.other["models"] != nil {
		delete(same, "model") // a feature set may have a model of its own, and so may a point
	}
	if c.other["model"] != nil {
		delete(same, "models")
	}
	others, err := r.pick(same.with(c.other))
	if err != nil {
		return nil, err
	}
	for _, other := range others {
		if other.file == one.file && slices.Equal(other.cells, one.cells) {
			continue
		}
		against, err := r.estimate(other, "")
		if err != nil {
			return nil, err
		}
		difference := score.Minus(against)
		tests = append(tests, c.compare(difference, fmt.Sprintf("%s is %s, and %s for %s: a difference of %s",
			one, figure(score.Value), figure(against.Value), contrast(one, other), interval(difference)))...)
	}
	return tests, nil
}

// contrast names what a row differs from another in.
func contrast(one, other row) (words string) {
	if path.Dir(one.file) != path.Dir(other.file) && other.settings == 0 {
		return path.Dir(other.file)
	}
	for _, key := range other.keys() {
		if name := other.name(key); name != one.name(key) {
			words += ", " + name
		}
	}
	return words[min(len(words), 2):]
}

// compare tests a difference against the check's bound. Of the two that near has, the one that speaks less for it counts.
func (c Check) compare(difference stats.Estimate, words string) []test {
	var tests []test
	if c.relation != "below" {
		d := difference.Minus(stats.Known(-c.Within))
		tests = append(tests, test{supports: d.Value > 0, p: d.P(), words: words})
	}
	if c.relation != "above" {
		d := difference.Minus(stats.Known(c.Within))
		tests = append(tests, test{supports: d.Value < 0, p: d.P(), words: words})
	}
	return []test{slices.MinFunc(tests, byStrength)}
}

func beyondNull(one row) ([]test, error) {
	p := one.cell(one.declared.P).Float()
	if one.inSummary && one.cell("metric").Text == permutationP {
		p = one.cell("mean").Float()
	}
	if math.IsNaN(p) {
		return nil, fmt.Errorf("%s has no p-value in %s", one, one.file)
	}
	return []test{{supports: true, unsigned: true, p: p, words: fmt.Sprintf("%s has p = %s", one, table.Chance(p).Text)}}, nil
}

// nearPublished holds the mean distance of a table's measured cells against the bound.
func (r *reader) nearPublished(c Check) ([]test, error) {
	rows, err := r.pick(c.Of.with(Selector{"file": {results.PublishedFile}}))
	if err != nil {
		return nil, err
	}
	var cells, total, largest float64
	for _, one := range rows {
		if distance := math.Abs(one.cell("difference").Float()); !math.IsNaN(distance) {
			cells, total, largest = cells+1, total+distance, max(largest, distance)
		}
	}
	if cells == 0 {
		return nil, fmt.Errorf("this run measured no cell of Table %s", c.Of.one("table"))
	}
	return []test{{supports: total/cells <= c.Within, exact: true, words: fmt.Sprintf("%.0f cells lie %s from the published ones on average, and %s at most; the bound is %v",
		cells, table.Fixed(total/cells, 3).Text, table.Fixed(largest, 3).Text, c.Within)}}, nil
}

func figure(value float64) string {
	if math.Abs(value) >= 10 {
		return table.Fixed(value, 1).Text
	}
	return table.Fixed(value, 2).Text
}

func interval(e stats.Estimate) string {
	return fmt.Sprintf("%s (%s to %s)", figure(e.Value), figure(e.Low), figure(e.High))
}
