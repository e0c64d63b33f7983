package adapt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// point is a model's result on its validation pairs. Round 0 is the generic model's.
type point struct {
	Model        string
	Round, Pairs int
	Loss         float64
	Skipped      map[string]int
	BLEU         mtscore.Counts
	Translations []string
}

type round struct {
	Point   point
	Weights engine.Weights
}

// system is a model at its chosen round, with its translations of every test set.
type system struct {
	Name    string
	Curve   []point
	Chosen  int
	Weights engine.Weights
	// Translations holds those of each test set, by its name.
	Translations map[string][]string
	Warnings     []string
}

// modelTask defines a task that uses the engine on the language's data.
func modelTask[T any](p *plan, name string, needs []*task.Task, compute func(context.Context, data) (T, error)) task.Of[T] {
	definition := task.Definition{
		Name: name, Params: []any{name, p.Model, p.settings.Training, p.settings.Beams},
		Needs: append(task.All(p.data), needs...), Memory: modelMemory, Seconds: modelSeconds, Exclusive: true,
	}
	return task.New(definition, func(ctx context.Context) (value T, err error) {
		d, err := p.data.Value(ctx)
		if err != nil {
			return value, err
		}
		return compute(ctx, d)
	})
}

// under returns the language's model under a round's weights. Round 0 has none.
func (p *plan) under(weights engine.Weights) engine.Model {
	if len(weights) == 0 {
		return p.Model
	}
	return p.Model.With(weights)
}

func (p *plan) baseline(name string) task.Of[round] {
	return modelTask(p, fmt.Sprintf("validate %s %s, round 0", p.Code, name), nil, func(ctx context.Context, d data) (round, error) {
		return p.validate(ctx, d, round{Point: point{Model: name, Loss: math.NaN()}})
	})
}

func (p *plan) round(name string, number int, last task.Of[round]) task.Of[round] {
	title := fmt.Sprintf("fine-tune %s %s, round %d", p.Code, name, number)
	return modelTask(p, title, task.All(last), func(ctx context.Context, d data) (round, error) {
		start, err := last.Value(ctx)
		if err != nil {
			return round{}, err
		}
		return p.train(ctx, d, start, d.Pairs)
	})
}

// sized trains for one round on so many pairs.
func (p *plan) sized(name string, size int) task.Of[point] {
	return modelTask(p, fmt.Sprintf("fine-tune %s %s on %d pairs", p.Code, name, size), nil, func(ctx context.Context, d data) (point, error) {
		trained, err := p.train(ctx, d, round{Point: point{Model: name}}, size)
		return trained.Point, err
	})
}

// train returns the round that follows another.
func (p *plan) train(ctx context.Context, d data, last round, size int) (round, error) {
	name, number := last.Point.Model, last.Point.Round+1
	pairs, training := d.Parts[name][pairset.Train].first(size), p.settings.Training
	training.Seed = int64(seed.Stream(p.settings.Seed, "round", fmt.Sprint(number)).Int32())
	trained, err := p.engine.FineTune(ctx, p.under(last.Weights), pairs, training)
	p.engine.Close() // PyTorch keeps what a round took, and over a run that passes modelMemory
	if err != nil {
		return round{}, err
	}
	return p.validate(ctx, d, round{point{Model: name, Round: number, Pairs: len(pairs), Loss: trained.Loss, Skipped: trained.Skipped}, trained.Weights})
}

func (p *plan) validate(ctx context.Context, d data, r round) (round, error) {
	validation := d.Parts[r.Point.Model][pairset.Validation]
	translations, err := p.engine.Translate(ctx, p.under(r.Weights), validation.Sources, p.settings.Beams)
	if err != nil {
		return r, err
	}
	r.Point.Translations = engine.Texts(translations)
	r.Point.BLEU, err = mtscore.BLEU(r.Point.Translations, validation.References)
	return r, err
}

// test chooses among a model's rounds, and translates the test sets. The generic model has none.
func (p *plan) test(name string, rounds []task.Of[round]) task.Of[system] {
	return modelTask(p, fmt.Sprintf("test %s %s", p.Code, name), task.All(rounds...), func(ctx context.Context, d data) (system, error) {
		trained, err := task.Values(ctx, rounds)
		if err != nil {
			return system{}, err
		}
		s := system{Name: name, Curve: lists.Map(trained, func(r round) point { return r.Point }), Translations: map[string][]string{}}
		if len(trained) > 0 {
			s.Chosen = bestRound(s.Curve)
			s.Weights = trained[s.Chosen].Weights
		}
		var all []engine.Translation
		for _, test := range slices.Sorted(maps.Keys(d.Tests)) {
			if test == rated && name == control { // raters' time goes to the paper's systems
				continue
			}
			translations, err := p.engine.Translate(ctx, p.under(s.Weights), d.Tests[test].Sources, p.settings.Beams)
			if err != nil {
				return s, err
			}
			s.Translations[test], all = engine.Texts(translations), append(all, translations...)
		}
		s.Warnings = engine.Warnings(all)
		return s, nil
	})
}

// bestRound returns the earliest round of training with the highest validation BLEU.
func bestRound(curve []point) int {
	return slices.MaxFunc(curve[1:], func(a, b point) int { return cmp.Compare(a.BLEU.Score(), b.BLEU.Score()) }).Round
}
