// Package crossval is cross-validation for every target: classes, a number or a place.
//
// A kind brings its learners and its own tables and figures, and takes these steps:
//
//  1. It decodes [Options] beside its own, and hands them to [New].
//  2. [Planner.Expand] makes a [Cell] of each corpus, feature set, model and comparison. One task runs a cell for one seed.
//  3. The kind defines a last task with [Planner.Definition]. That calls [Planner.Gather], and then those of the
//     [Gatherer]'s methods that it wants: AddRecords for the files that claims, sweeps and diff read, and the others for readers.
package crossval

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Planner expands an experiment's options.
type Planner struct {
	*study.Experiment
	Options *Options
	Target  design.Target
	// Balance and Average, which is that of F1, are set by a kind that compares classes.
	Balance Balance
	Average string
	// Trained, Sets and Learners are what the options name.
	Trained  []*source.Corpus
	Sets     []*feature.Set
	Learners []*model.Model
	Cells    []*Cell
	Warnings []string
	// Needs are the tasks that the last one reads. A kind adds its own.
	Needs []*task.Task

	cutting design.DocumentSettings
	// givens stand for the predictions that were made elsewhere.
	givens []*feature.Set
	// testOn or testPart is what the key test-on names, if anything.
	testOn   *source.Corpus
	testPart corpus.Part
}

// Cell is a condition for one comparison, with its tasks.
type Cell struct {
	*Condition
	Key prediction.Key
	// Classes is nil under a numeric target.
	Classes study.Classes
	runs    []task.Of[Run]
}

// New checks options that have been decoded, and finds what they name. The fallback is the default kind of model.
func New(e *study.Experiment, o *Options, target design.Target, fallback string) (p *Planner, err error) {
	p = &Planner{Experiment: e, Options: o, Target: target}
	if err := p.checkOptions(); err != nil {
		return nil, err
	}
	if p.Trained, err = e.PickCorpora(&o.Corpora); err != nil {
		return nil, err
	}
	if err := p.readTestOn(); err != nil {
		return nil, err
	}
	if err := p.checkBy(); err != nil {
		return nil, err
	}
	if p.Sets, err = e.PickFeatures(&o.Features); err != nil {
		return nil, err
	}
	if p.Learners, err = e.Models.ReadAll(e.Node, "models", fallback); err != nil {
		return nil, err
	}
	if err := p.spellVariants(); err != nil {
		return nil, err
	}
	return p, p.setGivenApart()
}

// Expand plans the cells of every corpus. For a numeric target, comparisons returns one that is nil,
// or says why a corpus will not do. Further is the number of tasks that the kind adds for each cell.
func (p *Planner) Expand(comparisons func(*source.Corpus) ([]study.Classes, error), further int) error {
	for _, c := range p.Trained {
		c, err := p.tested(c)
		if err != nil {
			return err
		}
		sets, err := comparisons(c)
		if err != nil {
			return err
		}
		conditions, err := p.conditions(c)
		if err != nil {
			return err
		}
		if err := p.CheckGrid(len(p.Trained), len(conditions), len(sets), len(p.Options.Seeds)+further, 1+len(p.Variants)); err != nil {
			return err
		}
		for _, each := range conditions {
			p.addCells(each, each.answered(sets))
		}
		p.addExport(conditions, sets)
	}
	return nil
}

func (p *Planner) addCells(c *Condition, comparisons []study.Classes) {
	cells := make([]*Cell, len(comparisons))
	for i, classes := range comparisons {
		key := prediction.Key{Corpus: c.Corpus.Name, Features: p.Variant.Label(c.Set), Model: c.Model.Name, Classes: classes.String()}
		cells[i] = &Cell{Condition: c, Key: key, Classes: classes}
	}
	// Seed by seed, since a seed's comparisons share its documents.
	for _, seed := range c.seeds(p.Options.Seeds) {
		for _, each := range cells {
			definition := task.Definition{Name: fmt.Sprintf("%s, seed %d", p.TaskName(each), seed),
				Params: []any{c, each.Classes, seed}, Needs: c.AllNeeds()}
			if !c.Vectorial() {
				definition.Seconds = 10
			}
			t := task.New(definition, func(ctx context.Context) (Run, error) { return c.run(ctx, each.Classes, seed) })
			each.runs, p.Needs = append(each.runs, t), append(p.Needs, t.Task)
		}
	}
	p.Cells, p.Needs = append(p.Cells, cells...), append(p.Needs, c.Needs()...) // examples are read with their tags
}

// TaskName starts the name of a cell's task.
func (p *Planner) TaskName(c *Cell) string {
	return p.Name + ": " + strings.TrimSuffix(strings.Join([]string{c.Key.Corpus, c.Key.Features, c.Key.Model, c.Key.Classes}, ", "), ", ")
}

// Definition defines the last task, given what else its value follows from.
func (p *Planner) Definition(params ...any) task.Definition {
	params = append(params, p.Options, p.Average, p.Warnings, p.Titles())
	for _, c := range p.Cells {
		params = append(params, c.Key, c.Corpus.Heading())
	}
	return task.Definition{Name: p.Name + ": tables and figures", Params: params, Needs: p.Needs}
}

// testing names what a protocol tests on.
func testing(d design.Protocol) string {
	switch {
	case d.TestOn == corpus.Dev:
		return "the development part"
	case d.Split == design.Given:
		return "the given test part"
	case d.Split == design.Blocks:
		return fmt.Sprintf("%d contiguous blocks", d.Folds)
	case d.Folds == design.Each:
		return "each unit in turn"
	}
	return fmt.Sprintf("%d folds", d.Folds)
}

// Describe tells the methods paragraph and the pipeline figure how features are weighted and learned, and what a metric is taken on.
func (p *Planner) Describe(metric string) []string {
	p.Method = p.method(metric)
	var models []string
	for _, c := range p.Cells {
		if !slices.Contains(models, c.Model.Title()) {
			models = append(models, c.Model.Title())
		}
	}
	return []string{p.Options.Weighting + "; " + strings.Join(models, ", "), metric + " on " + cmp.Or(p.Options.TestOn, testing(p.Protocol(p.Trained[0])))}
}
