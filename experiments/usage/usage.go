// Package usage is the experiment kind that finds the words which two varieties use
// differently: where one says X, which word does the other say?
//
// Each class is trained once for each seed, whatever it is compared with. Each pair
// of classes adds two trainings for each deal of its null. Package shift does the scoring.
package usage

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/memo"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/vectors/embedding"
)

// experiment is what all the tasks of one experiment share.
type experiment struct {
	*options
	name     string
	training training
	// start is nil for a random start.
	start      *input.File
	quotations bool
	texts      memo.Map[string, *text]
	pairs      []*pair
}

// pair is two classes of one corpus, with the tasks that compare them.
type pair struct {
	*trainer
	classes study.Classes
	// vectors holds each side's trainings, one for each seed.
	vectors [2][]task.Of[embedding.Space]
	deals   []task.Of[deal]
	result  task.Of[comparison]
}

// Plan implements study.Kind.
func Plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o, t := defaults(e.Node.At("method").Text())
	if err := e.Decode(o, t); err != nil {
		return none, err
	}
	if err := check(e.Node, o, t); err != nil {
		return none, err
	}
	x := &experiment{options: o, name: e.Name, training: *t, quotations: e.Quotations}
	x.texts.Keep = 2
	if o.Vectors.Given() {
		file, err := e.Inputs.Resolve(o.Vectors)
		if err != nil {
			return none, err
		}
		x.start = &file
	}
	corpora, err := e.PickCorpora(&o.Corpora)
	if err != nil {
		return none, err
	}
	for _, c := range corpora {
		if err := x.planCorpus(e, c); err != nil {
			return none, err
		}
	}
	e.Steps = x.steps()
	return x.planOutput(), x.checkLookUps(e)
}

func (x *experiment) planCorpus(e *study.Experiment, c *source.Corpus) error {
	sets, err := e.ClassSets(x.Classes, c.Classes, c.Classes)
	if err != nil {
		return err
	}
	t, planned := x.newTrainer(c), map[[2]string]bool{}
	for _, set := range sets {
		if err := e.CheckGrid(len(planned)+len(set)*(len(set)-1)/2, x.Deals+1); err != nil {
			return err
		}
		for i, first := range set {
			for _, second := range set[i+1:] {
				if key := [2]string{first, second}; !planned[key] {
					planned[key], x.pairs = true, append(x.pairs, t.planPair(key[:]))
				}
			}
		}
	}
	return nil
}

func (t *trainer) planPair(classes study.Classes) *pair {
	p := &pair{trainer: t, classes: classes}
	for side, class := range classes {
		for _, seed := range t.Seeds {
			p.vectors[side] = append(p.vectors[side], t.planTraining(class, seed))
		}
	}
	for number := range t.Deals {
		p.deals = append(p.deals, p.planDeal(number))
	}
	p.result = task.New(task.Definition{
		Name:   fmt.Sprintf("%s: compare %s %s", t.name, t.corpus.Name, classes),
		Params: []any{t.corpus, classes, t.Method, t.Map, t.Seeds, t.Neighbours, p.lookUps()},
		Needs:  slices.Concat(t.corpus.Needs, task.All(p.vectors[0]...), task.All(p.vectors[1]...), task.All(p.deals...)),
	}, func(ctx context.Context) (comparison, error) { return p.compare(ctx) })
	return p
}

func (x *experiment) planOutput() task.Of[results.Output] {
	definition, params := task.Definition{Name: x.name + ": tables"}, []any{x.options, x.training, x.start, x.quotations}
	for _, p := range x.pairs {
		definition.Needs = append(append(definition.Needs, p.needs()...), p.result.Task, p.vectors[0][0].Task, p.vectors[1][0].Task)
		params = append(params, p.corpus.Heading())
	}
	definition.Params = params
	return task.New(definition, func(ctx context.Context) (results.Output, error) { return x.output(ctx) })
}

func (x *experiment) steps() []string {
	measure := map[string]string{methodDefault: "rotate one space onto the other", methodOverlap: "compare lists of neighbours", methodPaper: "map by least squares"}
	return []string{
		fmt.Sprintf("train %s vectors on each class", x.training.Model), measure[x.Method],
		fmt.Sprintf("repeat on %d random deals", x.Deals), "rank the words",
	}
}
