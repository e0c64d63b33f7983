package classify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// cell is a condition for one comparison, with its tasks.
type cell struct {
	*condition
	key     prediction.Key
	classes study.Classes
	runs    []task.Of[run]
	nulls   []task.Of[[]float64]
}

// plan is what the last task gathers.
type plan struct {
	options   *options
	cells     []*cell
	maps      []documentMap
	warnings  []string
	titles    results.Titles
	published []results.Cell
	needs     []*task.Task
}

// Plan implements study.Kind.
func Plan(ctx context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	p, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	variants, err := p.variants(ctx)
	if err != nil {
		return none, err
	}
	planned := &plan{options: p.options, titles: e.Titles(), published: e.Published("scores")}
	for _, c := range p.corpora {
		if c, err = p.tested(c); err == nil {
			err = p.addCorpus(planned, c, variants)
		}
		if err != nil {
			return none, err
		}
	}
	e.Steps = p.steps()
	params := []any{p.options, planned.warnings, planned.titles, planned.published}
	for _, c := range planned.cells {
		params = append(params, c.key, c.variant, c.Corpus.Heading())
	}
	return task.New(task.Definition{Name: e.Name + ": tables and figures", Params: params, Needs: planned.needs}, planned.gather), nil
}

func (p *planner) addCorpus(planned *plan, c *source.Corpus, variants []variant) error {
	comparisons, err := p.comparisons(planned, c)
	if err != nil {
		return err
	}
	if c.Tested != nil {
		planned.warnings = append(planned.warnings, unsharedClasses(c)...)
	}
	if d := p.design(p.options.Protocol, c); d.Split == split.Given && d.TestOn != corpus.Dev {
		comparisons = testable(planned, c, comparisons)
	}
	conditions, err := p.conditions(c, variants)
	if err != nil {
		return err
	}
	batches := (p.options.Permutations + permutationBatch - 1) / permutationBatch
	if err := p.CheckGrid(len(p.corpora), len(conditions), len(comparisons), len(p.options.Seeds)+batches); err != nil {
		return err
	}
	for i, each := range conditions {
		p.addCells(planned, each, comparisons)
		if slices.Contains(p.options.Show, "pca") && (i == 0 || conditions[i-1].set != each.set) {
			p.addMap(planned, each, comparisons)
		}
	}
	return nil
}

// comparisons leaves out the classes that coincide with one group or text: a model would
// have to be trained and tested on it, and would learn the group instead of the class.
func (p *planner) comparisons(planned *plan, c *source.Corpus) ([]study.Classes, error) {
	classes := trainable(planned, c)
	lone := slices.DeleteFunc(slices.Clone(c.Root().Lone), func(label string) bool { return !slices.Contains(classes, label) })
	if c.MultiLabel && !p.Node.At("classes").Given() {
		return p.ClassSets(study.Comparisons{"all"}, classes, c.Classes)
	}
	if len(lone) == 0 {
		return p.ClassSets(p.options.Classes, classes, c.Classes)
	}
	if p.options.Protocol.design(c).Split == split.Blocks {
		planned.warnings = append(planned.warnings, fmt.Sprintf("In %s, each of the classes %q is a single text, "+
			"so its score measures that text and not the class.", c.Name, lone))
		return p.ClassSets(p.options.Classes, classes, c.Classes)
	}
	cause := fmt.Sprintf("each of the classes %q coincides with one group or text (copies count as one), which cannot lie in both training and test; "+
		"add texts, or remove `group` and test on stretches of the same text with `split: blocks`", lone)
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
	planned.warnings = append(planned.warnings, fmt.Sprintf("Left out of the comparisons in %s: %s.", c.Name, cause))
	return sets, err
}

func (p *planner) addCells(planned *plan, c *condition, comparisons []study.Classes) {
	cells := make([]*cell, len(comparisons))
	for i, classes := range comparisons {
		key := prediction.Key{Corpus: c.Corpus.Name, Features: c.variant.label(c.set), Model: c.Model.Name, Classes: classes.String()}
		cells[i] = &cell{condition: c, key: key, classes: classes}
	}
	// Seed by seed, since a seed's comparisons share its documents.
	for _, seed := range c.seeds(p.options.Seeds) {
		for _, each := range cells {
			definition := task.Definition{Name: fmt.Sprintf("%s, seed %d", p.taskName(each.key), seed),
				Params: []any{c, each.classes, seed}, Needs: c.needs()}
			if !c.Vectorial() {
				definition.Seconds = 10
			}
			t := task.New(definition, func(ctx context.Context) (run, error) { return c.run(ctx, each.classes, seed) })
			each.runs, planned.needs = append(each.runs, t), append(planned.needs, t.Task)
		}
	}
	for _, each := range cells {
		if c.variant.Name == "" {
			each.nulls = p.permutationTasks(each)
			planned.needs = append(planned.needs, task.All(each.nulls...)...)
		}
	}
	planned.cells = append(planned.cells, cells...)
}

func (p *planner) taskName(key prediction.Key) string {
	return p.Name + ": " + strings.Join([]string{key.Corpus, key.Features, key.Model, key.Classes}, ", ")
}

// testing names what a design tests on.
func testing(d split.Design) string {
	switch {
	case d.TestOn == corpus.Dev:
		return "the development part"
	case d.Split == split.Given:
		return "the given test part"
	case d.Split == split.Blocks:
		return fmt.Sprintf("%d contiguous blocks", d.Folds)
	case d.Folds == split.Each:
		return "each unit in turn"
	}
	return fmt.Sprintf("%d folds", d.Folds)
}

// steps tells the pipeline figure what the experiment does.
func (p *planner) steps() []string {
	o := p.options
	design := p.design(o.Protocol, p.corpora[0])
	how := testing(design)
	if o.TestOn != "" {
		how = o.TestOn
	}
	sampling := map[string]string{split.All: "all documents, classes weighted equally", split.Windows: "classes balanced by windows",
		split.Random: "classes balanced at random"}[design.Sampling]
	if design.Sampling == split.Random && len(o.Seeds) > 1 {
		sampling += fmt.Sprintf(", %d seeds", len(o.Seeds))
	}
	var models []string
	for _, m := range p.models {
		models = append(models, m.Title())
	}
	for _, set := range p.sets {
		if set.Model != nil && !slices.Contains(models, set.Model.Title()) {
			models = append(models, set.Model.Title())
		}
	}
	return []string{sampling, o.Protocol.Weighting + "; " + strings.Join(models, ", "), o.F1 + " F1 on " + how}
}
