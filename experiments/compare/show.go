package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/results/sweep"
	"github.com/isogloss/isogloss/pkg/table"
)

const alpha = 0.05

func (c *comparison) show(output results.Output, pairs []pair) (results.Output, error) {
	a, b, metric := c.Experiments[0], c.Experiments[1], results.MetricTitle(pairs[0].scores[0].Metric)
	file := table.New("corpus", "features", "model", "classes", "metric", "first", "second", "difference", "low", "high", "p", "p_corrected")
	shown := table.New("corpus", "of", a, b, "change", "low", "high", "p, corrected")
	common := shared(pairs)
	var marks []sweep.Mark
	for _, p := range pairs {
		d, name := p.change, cmp.Or(c.Titles.Name(without(p.Condition, common)), metric)
		file.Add(p.Corpus, p.Features, p.Model, p.Classes, p.scores[0].Metric, p.scores[0].Mean, p.scores[1].Mean, d.Value, d.Low, d.High, d.P(), p.corrected)
		shown.Add(p.Corpus, name, table.Fixed(p.scores[0].Mean, 3), table.Fixed(p.scores[1].Mean, 3),
			table.Fixed(d.Value, 3), table.Fixed(d.Low, 3), table.Fixed(d.High, 3), table.Chance(p.corrected))
		for side, s := range p.scores {
			marks = append(marks, sweep.Mark{Panel: c.Titles.Of("corpus", p.Corpus), Series: c.Experiments[side], Setting: name, Value: s.Mean, Low: s.Low, High: s.High})
		}
	}
	output.AddCSV("changes.csv", file)
	output.Find(c.finding(metric, pairs))
	subject := fmt.Sprintf("%s in the experiments %s and %s", metric, a, b)
	if name := c.Titles.Name(common); name != "" {
		subject += " (" + name + ")"
	}
	output.AddTable("changes", subject+". The change is the second less the first, with its 95% interval, paired on any test units that "+
		"both have. p has Holm's correction over all rows.", shown)
	err := output.AddFigure("changes", subject+", each with its 95% interval for other data of the same kind.", sweep.Figure(marks, "", metric, nil))
	return output, err
}

// shared returns what all pairs have in common, the corpus aside.
func shared(pairs []pair) results.Condition {
	common := pairs[0].Condition
	for _, p := range pairs {
		common = without(common, without(common, p.Condition))
	}
	return without(common, results.Condition{})
}

// without blanks a condition's corpus, and the parts that another has too.
func without(c, other results.Condition) results.Condition {
	own := func(part, others string) string {
		if part == others {
			return ""
		}
		return part
	}
	return results.Condition{Features: own(c.Features, other.Features), Model: own(c.Model, other.Model), Classes: own(c.Classes, other.Classes)}
}

func (c *comparison) finding(metric string, pairs []pair) string {
	var changes []float64
	var lower, higher, significant int
	for _, p := range pairs {
		if changes = append(changes, p.change.Value); p.change.Value < 0 {
			lower++
		} else if p.change.Value > 0 {
			higher++
		}
		if p.corrected <= alpha {
			significant++
		}
	}
	way := fmt.Sprint("lower than in ", c.Experiments[0], " in ", lower)
	if higher > lower {
		way = fmt.Sprint("higher than in ", c.Experiments[0], " in ", higher)
	}
	return fmt.Sprintf("In %s, %s is %s of %d comparisons, with changes from %+.2f to %+.2f. Significant by themselves, after Holm's correction: %d.",
		c.Experiments[1], metric, way, len(pairs), slices.Min(changes), slices.Max(changes), significant)
}
