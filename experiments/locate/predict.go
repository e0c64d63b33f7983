package locate

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// answer is a text's place, unless the text is Blank: without any of the features.
type answer struct {
	corpus.Place
	Blank bool
}

func predict(_ context.Context, e *study.Experiment, q study.Question) (none task.Of[results.Output], err error) {
	p, o, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	conditions, texts, warnings, err := p.Ask(q)
	if err != nil {
		return none, err
	}
	var tasks []task.Of[[]answer]
	params := []any{warnings}
	for _, c := range conditions {
		definition := task.Definition{Name: fmt.Sprintf("predict: %s, %s", c.Set, c.Model.Name), Params: []any{c, o.Seeds[0]}, Needs: c.AllNeeds()}
		tasks = append(tasks, task.New(definition, func(ctx context.Context) ([]answer, error) { return place(ctx, c, o.Seeds[0], texts) }))
		params = append(params, c.Set)
	}
	definition := task.Definition{Name: "predict", Params: params, Needs: task.All(tasks...)}
	return task.New(definition, func(ctx context.Context) (output results.Output, err error) {
		answers, err := task.Values(ctx, tasks)
		if err != nil {
			return output, err
		}
		t := table.New("file", "features", "latitude", "longitude", "model", "note")
		for i, text := range texts {
			for k, c := range conditions {
				if a := answers[k][i]; a.Blank {
					t.Add(text.ID, c.Set, nil, nil, c.Model.Name, "the text has none of the features")
				} else {
					t.Add(text.ID, c.Set, table.Fixed(a.Latitude, 2), table.Fixed(a.Longitude, 2), c.Model.Name, nil)
				}
			}
		}
		output.Warn(warnings...)
		output.AddTable("predictions", "The likeliest place of each text, among those of the corpus.", t)
		return output, nil
	}), nil
}

// place trains on the known documents, and places the texts that end the condition's corpus.
func place(ctx context.Context, c *crossval.Condition, seed int64, texts []corpus.Text) ([]answer, error) {
	known, err := c.Family.Layout(ctx, design.Place, c.Protocol, seed)
	if err != nil {
		return nil, err
	}
	extended, err := c.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	asked, next := make([]design.Document, len(texts)), int32(len(extended.Sentences()))
	for i, text := range slices.Backward(texts) {
		next -= int32(len(text.Sentences))
		asked[i] = design.Document{ID: text.ID, Unit: text.ID}
		for k := range text.Sentences {
			asked[i].Sentences = append(asked[i].Sentences, next+int32(k))
		}
	}
	rows, trainer := matrix.Range(len(known.Documents)+len(asked)), c.Trainer(slices.Concat(known.Documents, asked), nil, seed)
	fit, err := trainer.Fit(ctx, design.Split{Train: rows[:len(known.Documents)], Test: rows[len(known.Documents):]})
	if err != nil {
		return nil, err
	}
	answers := make([]answer, len(texts))
	for i, scores := range fit.Scores {
		answers[i] = answer{trainer.Value(scores).Place, fit.Blank(i)}
	}
	return answers, nil
}
