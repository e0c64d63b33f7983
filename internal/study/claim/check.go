package claim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// test is what one row says of a claim, or the average of some.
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
func (r *reader) tests(c Check, control Selector) ([]test, error) {
	switch {
	case c.word == "published" && control == nil:
		return r.nearPublished(c)
	case c.word == "published" || c.relation == "":
		return nil, nil
	}
	of := c.Of.with(control)
	rows, err := r.pick(of)
	switch {
	case err != nil:
		return nil, err
	case c.Rows == average && slices.ContainsFunc(rows, func(one row) bool { return one.cell("metric") != rows[0].cell("metric") }):
		return nil, errors.New("its rows have different metrics, and so no average; name one under `of`")
	case c.word == "null":
		return r.beyondNull(c, rows)
	case c.word == "chance" && c.Within == 0:
		return r.aboveChance(c, rows)
	}
	var all []contrast
	for _, one := range rows {
		own, err := r.contrasts(c, of, one)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	if all == nil {
		return nil, errors.New("a check compares its rows only with themselves")
	}
	if c.Rows == average && len(all) > 1 {
		all = []contrast{c.averaged(all, rows[0])}
	}
	return lists.Map(all, c.test), nil
}

// contrast is a row's estimate and what it is held against.
type contrast struct {
	score, against stats.Estimate
	// subject names the row, and other what it is held against, unless that is a number.
	subject, other string
	// remark ends the sentence.
	remark string
	// isError says that to be above chance, the score must be below it.
	isError bool
}

func (r *reader) contrasts(c Check, of Selector, one row) (all []contrast, err error) {
	score, err := r.estimate(one)
	switch {
	case err != nil:
		return nil, err
	case c.word == "chance":
		level, err := r.chanceOf(one)
		own := contrast{score: score, against: stats.Known(level.score), subject: one.String(), other: "by chance", isError: level.isError}
		if level.isError {
			own.other = "without features"
		}
		return []contrast{own}, err
	case c.other == nil:
		return []contrast{{score: score, against: stats.Known(c.number), subject: one.String()}}, nil
	}
	others, err := r.pick(counterparts(c, of, one))
	if c.other["model"] == nil {
		others = withOwnModel(others, one)
	}
	for _, other := range others {
		if other.file == one.file && slices.Equal(other.cells, one.cells) {
			continue
		}
		against, err := r.estimate(other)
		if err != nil {
			return nil, err
		}
		all = append(all, contrast{score: score, against: against, subject: one.String(), other: other.unlike(one)})
	}
	return all, err
}

// counterparts picks the rows that differ from one in just what the check names.
func counterparts(c Check, of Selector, one row) Selector {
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
	return same.with(c.other)
}

// withOwnModel drops the counterparts that differ from one in the model too, where the same row is there with its model.
func withOwnModel(others []row, one row) []row {
	return slices.DeleteFunc(slices.Clone(others), func(other row) bool {
		return other.cell("model") != one.cell("model") && slices.ContainsFunc(others, func(twin row) bool {
			differs := func(key string) bool { return key != "model" && twin.cell(key) != other.cell(key) }
			return twin.cell("model") == one.cell("model") && !slices.ContainsFunc(other.keys(), differs)
		})
	})
}

// averaged keeps the rows paired on their units, so rows of the same texts do not pass for more evidence.
func (c Check) averaged(all []contrast, first row) contrast {
	var scores, others []stats.Estimate
	mean, agreeing := contrast{other: all[0].other, isError: all[0].isError}, 0
	for _, each := range all {
		scores, others = append(scores, each.score), append(others, each.against)
		if each.other != mean.other {
			mean.other = "for the others"
		}
		if c.test(each).supports {
			agreeing++
		}
	}
	mean.score, mean.against = stats.Average(scores...), stats.Average(others...)
	mean.subject = fmt.Sprintf("on average over %d cases, %s", len(all), first.measure())
	mean.remark = fmt.Sprintf(", with %d of the %d pointing the claim's way", agreeing, len(all))
	return mean
}

// test holds a contrast against the check's bound. Of the two that near has, the one that speaks less for it counts.
func (c Check) test(of contrast) test {
	difference := of.score.Minus(of.against)
	words := fmt.Sprintf("%s is %s, against %v", of.subject, interval(of.score), c.number)
	if of.other != "" {
		words = fmt.Sprintf("%s is %s, against %s %s: a difference of %s",
			of.subject, figure(of.score.Value), figure(of.against.Value), of.other, interval(difference))
	}
	if c.Within > 0 {
		words += fmt.Sprintf(", where the claim allows a margin of %v", c.Within)
	}
	words += of.remark
	if of.isError {
		c.relation = "below"
	}
	var tests []test
	if c.relation != "below" {
		d := difference.Minus(stats.Known(-c.Within))
		tests = append(tests, test{supports: d.Value > 0, p: d.P(), words: words})
	}
	if c.relation != "above" {
		d := difference.Minus(stats.Known(c.Within))
		tests = append(tests, test{supports: d.Value < 0, p: d.P(), words: words})
	}
	return slices.MinFunc(tests, byStrength)
}
