// Package adapt is the experiment kind that teaches a translation model a register or a
// style by iterative warm start (Viswanathan, Wang and Kononova).
//
// For each language it draws training, validation and test pairs of each target, and as
// many unfiltered pairs for a control. Each round starts from the last round's model on
// the same pairs. The round with the best validation BLEU is the only one that sees a
// test set. The engine caches every round and batch by content, so the tasks here are
// cheap to run again.
package adapt

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/results/methods"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
)

// The models that every language has beside its targets.
const (
	generic = "generic"
	control = "control"
)

// What a task takes on a CPU, for a model of about 100 million weights and a few thousand pairs.
const (
	modelMemory  = 4 << 30
	modelSeconds = 600
)

// Kind returns the kind.
func Kind() study.Kind {
	o, settings := defaults()
	return study.Kind{Name: "adapt", Options: []any{o, settings}, Plan: planExperiment}
}

func planExperiment(ctx context.Context, e *study.Experiment) (task.Of[results.Output], error) {
	translator := mtspec.NewEngine(ctx, e.Cache, e.Log, mtspec.Permission{Yes: e.Yes, DryRun: e.DryRun})
	defer translator.Close()
	translator.ForTraining()
	d, err := decode(ctx, e, translator)
	if err != nil {
		return task.Of[results.Output]{}, err
	}
	e.Steps = []string{"Filter parallel text", "Split by source sentence", fmt.Sprintf("Fine-tune for up to %d rounds", d.Rounds),
		"Choose the round on validation pairs", "Translate and score the test sets"}
	e.Method = d.method()
	var plans []*plan
	var needs []*task.Task
	for _, l := range d.Languages {
		p := newPlan(l, d.Settings, translator)
		plans, needs = append(plans, p), append(needs, p.tasks()...)
	}
	definition := task.Definition{Name: "score " + e.Name, Params: d, Needs: needs}
	return task.New(definition, func(ctx context.Context) (results.Output, error) {
		translator.Close()
		outcomes, err := lists.TryMap(plans, func(p *plan) (outcome, error) { return p.outcome(ctx) })
		if err != nil {
			return results.Output{}, err
		}
		return report(d, outcomes)
	}), nil
}

// plan holds the tasks of one language.
type plan struct {
	language
	settings Settings
	engine   *engine.Engine

	data    task.Of[data]
	systems []task.Of[system]
	points  []task.Of[point]
}

func newPlan(l language, settings Settings, translator *engine.Engine) *plan {
	settings = l.Own.over(settings)
	p := &plan{language: l, settings: settings, engine: translator}
	definition := task.Definition{Name: "draw the pairs of " + l.Code, Params: []any{l.Texts, settings.Sampling}}
	p.data = task.New(definition, func(context.Context) (data, error) { return draw(l.Texts, settings.Sampling) })
	p.systems = append(p.systems, p.test(generic, nil))
	for _, name := range l.adapted() {
		rounds := []task.Of[round]{p.baseline(name)}
		for number := 1; number <= settings.Rounds; number++ {
			rounds = append(rounds, p.round(name, number, rounds[number-1]))
		}
		p.systems = append(p.systems, p.test(name, rounds))
	}
	for _, name := range l.targets() {
		for _, size := range settings.Sizes {
			p.points = append(p.points, p.sized(name, size))
		}
	}
	return p
}

func (p *plan) tasks() []*task.Task {
	return slices.Concat(task.All(p.data), task.All(p.systems...), task.All(p.points...))
}

// outcome is all that was measured for one language.
type outcome struct {
	language
	Data data
	// Systems holds the generic model, then the adapted ones.
	Systems []system
	// Sizes holds the points of the curves by data size.
	Sizes []point
}

func (p *plan) outcome(ctx context.Context) (o outcome, err error) {
	o.language = p.language
	if o.Data, err = p.data.Value(ctx); err != nil {
		return o, err
	}
	if o.Systems, err = task.Values(ctx, p.systems); err != nil {
		return o, err
	}
	o.Sizes, err = task.Values(ctx, p.points)
	return o, err
}

func (d design) method() string {
	models := lists.Map(d.Languages, func(l language) string { return l.Model.Name })
	return fmt.Sprintf("Parallel text was filtered by register and split by source sentence. We fine-tuned %s for up to %d rounds, "+
		"chose the round on validation pairs, and scored the test sets by BLEU [@papineni2002] and chrF [@popovic2015].", methods.List(models), d.Rounds)
}
