package diff

import (
	"math"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Key names a cell. Item holds whatever else it takes, such as a class or a file.
type Key struct{ Experiment, Corpus, Features, Model, Classes, Item, Metric string }

func keyColumns() []string {
	return []string{"experiment", "corpus", "features", "model", "classes", "item", "metric"}
}

func (k Key) values() []any {
	return []any{k.Experiment, k.Corpus, k.Features, k.Model, k.Classes, k.Item, k.Metric}
}

// of returns the key of a condition's metric.
func (k Key) of(c results.Condition, metric string) Key {
	k.Corpus, k.Features, k.Model, k.Classes, k.Metric = c.Corpus, c.Features, c.Model, c.Classes, metric
	return k
}

// bare returns the key without its metric.
func (k Key) bare() Key {
	k.Metric = ""
	return k
}

// inAnyFormat returns what the key has in common with a tree of format 1, which spells out
// every set of classes. A list of key words is known by its first side alone.
func (k Key) inAnyFormat() Key {
	if k.Classes = results.NameClasses(strings.Split(k.Classes, "+")); k.Metric == "keyness overlap" {
		k.Item, _, _ = strings.Cut(k.Item, ", ")
	}
	return k
}

// and returns the key with more in its item.
func (k Key) and(item string) Key {
	if k.Item != "" && item != "" {
		k.Item += ", "
	}
	k.Item += item
	return k
}

// with returns the key filled in from some columns of a row.
func (k Key) with(columns []string, row []table.Cell) Key {
	fields := map[string]*string{"corpus": &k.Corpus, "features": &k.Features, "model": &k.Model, "classes": &k.Classes, "metric": &k.Metric}
	for i, column := range columns {
		if field := fields[column]; field != nil {
			*field = row[i].Text
		} else {
			k.Item = k.and(row[i].Text).Item
		}
	}
	return k
}

// cell is one result of one tree.
type cell struct {
	Key
	// value is NaN for what is no number.
	value float64
	// fingerprint is equal where two cells have the same result.
	fingerprint string
	// evidence is nil for a result that carries no measure of its noise.
	evidence evidence
	// content, if set, reads the file that the cell stands for.
	content func() ([]byte, error)
	// derived marks what follows from other cells or from the spec, and would only repeat their verdicts.
	derived bool
	// stated is the cell as the summary alone has it, for a side that lacks the predictions.
	stated *cell
}

// evidence is what a cell's noise can be judged from.
type evidence interface {
	// against tests the difference to the other tree's cell, whose evidence has the same type.
	against(other evidence, r relation) outcome
}

// outcome is the result of a test. Basis says what its noise was taken from.
type outcome struct {
	low, high, p float64
	basis        string
}

// The bases of a verdict that rests on no test.
const (
	// exact: nothing that the result depends on differs, so the result may not.
	exact = "exact"
	// untested: the result carries no measure of its noise.
	untested = "untested"
)

// acrossUnits is the basis of a test on the standard errors in a tree's effects.
const acrossUnits = "units"

func outcomeOf(difference stats.Estimate, basis string) outcome {
	return outcome{difference.Low, difference.High, difference.P(), basis}
}

func without(basis string) outcome { return outcome{math.NaN(), math.NaN(), math.NaN(), basis} }
