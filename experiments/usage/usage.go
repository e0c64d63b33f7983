// Package usage is the experiment kind that finds the words which two varieties use
// differently: where one says X, which word does the other say?
//
// Each class is trained once for each seed, whatever it is compared with. Each pair
// of classes adds two trainings for each permutation of its null. Of more than ten classes, each is
// set against a sample of the rest. Package shift does the scoring.
package usage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/word2vec"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// experiment is what all the tasks of one experiment share.
type experiment struct {
	*options
	name     string
	training word2vec.Options
	// start is nil for a random start.
	start      *input.File
	quotations bool
	texts      memo.Map[string, *text]
	pairs      []*pair
}

// pair is two varieties of one corpus, with the tasks that compare them.
type pair struct {
	*trainer
	sides [2]variety
	// classes names the sides.
	classes study.Classes
	// vectors holds each side's trainings, one for each seed.
	vectors      [2][]task.Of[*embedding.Space]
	permutations []task.Of[permutation]
	result       task.Of[comparison]
}

// Kind returns the kind.
func Kind() study.Kind {
	o, t := defaults(methodDefault)
	return study.Kind{Name: "usage", Options: []any{o, t}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o, t := defaults(e.Node.At("method").Text())
	o.Classes = e.Scaled("pairs")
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
	e.Steps = []string{fmt.Sprintf("train %s vectors on each class", t.Model), methods[o.Method].step,
		fmt.Sprintf("repeat on %d permutations", o.Permutations), "rank the words"}
	e.Method = fmt.Sprintf("Word vectors (%s) were trained on each class [@mikolov2013], and each word's vectors were compared %s. "+
		"The null distribution came from %d random divisions of the units, and the false discovery rate was %v [@benjamini1995].",
		t.Model, methods[o.Method].how, o.Permutations, o.FDR)
	return x.planOutput(), x.checkLookUps(e)
}

func (x *experiment) planCorpus(e *study.Experiment, c *source.Corpus) error {
	sets, err := e.ClassSets(x.Classes, c.Classes, c.Classes)
	if err != nil {
		return err
	}
	t, planned := x.newTrainer(e, c), map[string][2]variety{}
	for _, set := range sets {
		all := t.sidesOf(set)
		if err := e.CheckGrid(len(planned)+len(all), x.Permutations+1); err != nil {
			return err
		}
		for _, sides := range all {
			p := &pair{trainer: t, sides: sides, classes: study.Classes{sides[0].Label, sides[1].Label}}
			if sides[1].isRest() {
				p.classes[1] = study.Rest
			}
			key := strings.Join(p.classes, "\x00")
			if earlier, met := planned[key]; !met {
				planned[key], x.pairs = sides, append(x.pairs, p.plan())
			} else if !slices.Equal(earlier[1].Among, sides[1].Among) {
				return e.Node.At("classes").Errorf("two comparisons would be called %s; make them in separate experiments", p.classes)
			}
		}
	}
	return nil
}

func (p *pair) plan() *pair {
	t := p.trainer
	for side, v := range p.sides {
		for _, seed := range t.Seeds {
			p.vectors[side] = append(p.vectors[side], t.planTraining(v, seed))
		}
	}
	for number := range t.Permutations {
		p.permutations = append(p.permutations, p.planPermutation(number))
	}
	p.result = task.New(task.Definition{
		Name:   fmt.Sprintf("%s: compare %s %s", t.name, t.corpus.Name, p.classes),
		Params: []any{t.corpus, p.sides, t.Method, t.Map, t.Seeds, t.Neighbours, p.lookUps()},
		Needs:  slices.Concat(t.corpus.Needs, task.All(p.vectors[0]...), task.All(p.vectors[1]...), task.All(p.permutations...)),
	}, p.compare)
	return p
}

func (x *experiment) planOutput() task.Of[results.Output] {
	definition, params := task.Definition{Name: x.name + ": tables"}, []any{x.options, x.training, x.start, x.quotations}
	for _, p := range x.pairs {
		definition.Needs = append(append(definition.Needs, p.needs()...), p.result.Task, p.vectors[0][0].Task, p.vectors[1][0].Task)
		params = append(params, p.corpus.Heading())
	}
	definition.Params = params
	return task.New(definition, x.output)
}
