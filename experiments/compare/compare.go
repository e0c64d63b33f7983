// Package compare is the experiment kind that sets the scores of two other experiments
// against each other, such as one on shuffled folds and its control on contiguous ones.
package compare

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study"
)

type options struct {
	// Experiments names two that stand above this one. The second's scores are set against the first's.
	Experiments []string `yaml:"experiments"`
	// Metric is one of their summaries'. The default is the first.
	Metric string `yaml:"metric,omitempty"`
}

type comparison struct {
	options
	Titles results.Titles
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "compare", Options: []any{&options{}}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	c := &comparison{Titles: e.Titles()}
	if err := e.Decode(&c.options); err != nil {
		return none, err
	}
	node := e.Node.At("experiments")
	if len(c.Experiments) != 2 || c.Experiments[0] == c.Experiments[1] {
		return none, node.Errorf("name two experiments, as in `experiments: [shuffled, contiguous]`")
	}
	var outputs []task.Of[results.Output]
	for _, name := range c.Experiments {
		at := slices.IndexFunc(e.Earlier, func(earlier *study.Experiment) bool { return earlier.Name == name })
		if at < 0 {
			return none, node.Errorf("no experiment %q runs before %s; put it above in the spec, and name it in any --only", name, e.Name)
		}
		if e.Earlier[at].Node.At("sweep").Given() {
			return none, node.Errorf("%s has a sweep, whose points have a score each; compare two experiments without one", name)
		}
		outputs = append(outputs, e.Earlier[at].Output())
	}
	e.Method = "The scores of “" + c.Experiments[0] + "” and “" + c.Experiments[1] + "” were compared by a jackknife, " +
		"paired on the units that both have, with Holm's correction [@holm1979]."
	return task.Gather(task.Definition{Name: e.Name + ": table and figure", Params: c}, outputs, c.run), nil
}

// pair is a condition's score in both experiments, and the second less the first.
type pair struct {
	results.Condition
	scores    [2]results.SummaryRow
	change    stats.Estimate
	corrected float64
	// chance is NaN for a score that has none.
	chance float64
}

func (c *comparison) run(outputs []results.Output) (output results.Output, err error) {
	first, err := read(&outputs[0], c.Experiments[0], c.Metric)
	if err != nil {
		return output, err
	}
	second, err := read(&outputs[1], c.Experiments[1], first[0].Metric)
	if err != nil {
		return output, err
	}
	pairs := match(first, second)
	if pairs == nil {
		return output, fmt.Errorf("%s and %s have no score of the same corpus, features, model and classes; give them some in common", c.Experiments[0], c.Experiments[1])
	}
	if alone := len(first) + len(second) - 2*len(pairs); alone > 0 {
		output.Note(fmt.Sprintf("Scores that only one of the two has are left out: %d.", alone))
	}
	return c.show(output, pairs)
}

type score struct {
	results.SummaryRow
	estimate stats.Estimate
	chance   float64
}

// read returns the scores of one metric, or else of the first.
func read(from *results.Output, name, metric string) (scores []score, err error) {
	rows, err := results.Summary.Read(from)
	if err != nil {
		return nil, err
	}
	estimates, err := results.Estimates(from)
	for _, row := range rows {
		if row.Metric == metric || metric == "" && row.Metric == rows[0].Metric {
			estimate, known := estimates[row.Measure()]
			if !known {
				estimate, _ = row.Stated()
			}
			chance := math.NaN()
			if over, has := estimates[results.Measure{Condition: row.Condition, Metric: results.F1OverChance}]; has && row.Metric == results.F1 {
				chance = estimate.Value - over.Value
			}
			scores = append(scores, score{row, estimate, chance})
		}
	}
	if scores == nil {
		return nil, fmt.Errorf("%s has no summary.csv with the metric %q; compare two experiments that give the same score, and have no sweep", name, metric)
	}
	return scores, err
}

func match(first, second []score) (pairs []pair) {
	others := map[results.Condition]score{}
	for _, s := range second {
		others[s.Condition] = s
	}
	var changes []stats.Estimate
	for _, a := range first {
		if b, both := others[a.Condition]; both {
			change := b.estimate.Minus(a.estimate)
			pairs = append(pairs, pair{Condition: a.Condition, scores: [2]results.SummaryRow{a.SummaryRow, b.SummaryRow}, change: change,
				chance: max(a.chance, b.chance)})
			changes = append(changes, change)
		}
	}
	for i, corrected := range results.Corrected(changes) {
		pairs[i].corrected = corrected
	}
	return pairs
}
