package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

func plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	p, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	if err := p.Expand(p.testable, (p.options.Permutations+permutationBatch-1)/permutationBatch); err != nil {
		return none, err
	}
	for i, c := range p.Cells {
		p.nulls[c] = p.permutationTasks(c)
		p.Needs = append(p.Needs, task.All(p.nulls[c]...)...)
		if slices.Contains(p.options.Show, "pca") && (i == 0 || p.Cells[i-1].Set != c.Set || p.Cells[i-1].Corpus != c.Corpus) {
			p.addMap(c.Condition)
		}
	}
	e.Steps = p.steps()
	if o := p.options; o.Permutations > 0 {
		e.Method += fmt.Sprintf(" The models were also trained on %d permutations of the labels.", o.Permutations)
	}
	return task.New(p.Definition(p.options, p.published), p.gather), nil
}

// comparisons leaves out the classes that coincide with one group or text: a model would
// have to be trained and tested on it, and would learn the group instead of the class.
func (p *planner) comparisons(c *source.Corpus) ([]study.Classes, error) {
	classes := p.trainable(c)
	lone := slices.DeleteFunc(slices.Clone(c.Root().Lone), func(label string) bool { return !slices.Contains(classes, label) })
	if c.MultiLabel && !p.Node.At("classes").Given() {
		return p.ClassSets(study.Comparisons{"all"}, classes, c.Classes)
	}
	if len(lone) == 0 {
		return p.ClassSets(p.options.Classes, classes, c.Classes)
	}
	if p.Protocol(c).Split == design.Blocks {
		p.Warnings = append(p.Warnings, fmt.Sprintf("In %s, each of the classes %q is a single text, "+
			"so its score measures that text and not the class.", c.Name, lone))
		return p.ClassSets(p.options.Classes, classes, c.Classes)
	}
	cause := fmt.Sprintf("each of the classes %q coincides with one group or text (copies count as one), which cannot lie in both training and test; "+
		"add texts, or write `group: none` and test on stretches of the same text with `split: blocks`", lone)
	offered := slices.DeleteFunc(slices.Clone(classes), func(label string) bool { return slices.Contains(lone, label) })
	if len(offered) < 2 && len(classes) >= 2 {
		return nil, p.Node.Errorf("in corpus %s, %s", c.Name, cause)
	}
	sets, err := p.ClassSets(p.options.Classes, offered, c.Classes)
	for _, set := range sets {
		if slices.ContainsFunc(set, func(label string) bool { return slices.Contains(lone, label) }) {
			return nil, p.Node.At("classes").Errorf("in corpus %s, %s", c.Name, cause)
		}
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf("Left out of the comparisons in %s: %s.", c.Name, cause))
	return sets, err
}

// steps tells the pipeline figure what the experiment does.
func (p *planner) steps() []string {
	way := p.Protocol(p.Trained[0]).Sampling
	sampling := map[string]string{design.All: "all documents, classes weighted equally", design.Windows: "classes balanced by windows",
		design.Random: "classes balanced at random"}[way]
	if way == design.Random && len(p.options.Seeds) > 1 {
		sampling += fmt.Sprintf(", %d seeds", len(p.options.Seeds))
	}
	return append([]string{sampling}, p.Describe(p.options.F1+" F1")...)
}
