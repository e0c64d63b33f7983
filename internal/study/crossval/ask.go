package crossval

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

// ask reads the texts of a question, and returns the conditions that answer it. Each cross-validates the
// known texts, and is bound to the corpus with the texts in question at its end.
func (p *Planner) ask(q study.Question) (conditions []*Condition, texts []corpus.Text, warnings []string, err error) {
	c, texts, err := q.Read(p.Trained)
	if err != nil {
		return nil, nil, nil, err
	}
	if conditions, err = p.conditions(c); err != nil {
		return nil, nil, nil, err
	}
	extended := c.Extended(texts)
	for _, each := range conditions {
		each.FitAll, each.Protocol.IgnoreCovariates = false, true // a text in question is never part of a fit, and has no stratum
		if each.Protocol.Split != design.Blocks {
			each.Protocol.Split = design.Folds
		}
		set := p.Sets[slices.IndexFunc(p.Sets, func(set *feature.Set) bool { return set.Name == each.Set })]
		if each.Method, err = train.Bind(p.Experiment, set, each.Model, extended, each.Settings); err != nil {
			return nil, nil, nil, err
		}
	}
	conditions, warnings, err = study.Asked(q, conditions, func(c *Condition) (string, string) { return c.Set, c.Model.Name })
	return conditions, texts, warnings, err
}

// Inquiry is all that one condition's answers follow from. Its method is bound to the corpus with the texts in question at its end.
type Inquiry struct {
	Condition
	Seed  int64
	texts []corpus.Text
}

// Answerer is a kind's own part of predict. A is its answer about one text.
type Answerer[A any] struct {
	// Answer returns one answer for each text in question.
	Answer func(context.Context, *Inquiry) ([]A, error)
	// Columns names the cells that Cells makes of an answer, which stand before its note.
	Columns []string
	Cells   func(A) (cells []any, note any)
	Caption func(*source.Corpus) string
}

// Plan answers a question with each condition, in one table.
func (a Answerer[A]) Plan(p *Planner, q study.Question) (none task.Of[results.Output], err error) {
	conditions, texts, warnings, err := p.ask(q)
	if err != nil {
		return none, err
	}
	var tasks []task.Of[[]A]
	caption := a.Caption(conditions[0].Corpus)
	params := []any{warnings, caption}
	for _, c := range conditions {
		in := &Inquiry{*c, p.Options.Seeds[0], texts}
		definition := task.Definition{Name: fmt.Sprintf("predict: %s, %s", c.Set, c.Model.Name), Params: in, Needs: c.AllNeeds()}
		tasks = append(tasks, task.New(definition, func(ctx context.Context) ([]A, error) { return a.Answer(ctx, in) }))
		params = append(params, c.Set)
	}
	definition := task.Definition{Name: "predict", Params: params, Needs: task.All(tasks...)}
	return task.New(definition, func(ctx context.Context) (output results.Output, err error) {
		answers, err := task.Values(ctx, tasks)
		if err != nil {
			return output, err
		}
		t := table.New(slices.Concat([]string{"file", "features"}, a.Columns, []string{"model", "note"})...)
		for i, text := range texts {
			for k, c := range conditions {
				cells, note := a.Cells(answers[k][i])
				t.Add(slices.Concat([]any{text.ID, c.Set}, cells, []any{c.Model.Name, note})...)
			}
		}
		output.Warn(warnings...)
		output.AddTable("predictions", caption, t)
		return output, nil
	}), nil
}

// Documents returns the texts in question, each whole, given the corpus that they end.
func (in *Inquiry) Documents(extended *corpus.Corpus) []design.Document {
	asked, next := make([]design.Document, len(in.texts)), int32(len(extended.Sentences()))
	for i, text := range slices.Backward(in.texts) {
		next -= int32(len(text.Sentences))
		asked[i] = design.Document{ID: text.ID, Unit: text.ID}
		for k := range text.Sentences {
			asked[i].Sentences = append(asked[i].Sentences, next+int32(k))
		}
	}
	return asked
}

// FitKnown trains on all known documents, and scores those asked about.
func (in *Inquiry) FitKnown(ctx context.Context, known, asked []design.Document) (*train.Trainer, *train.Fitted, error) {
	rows, trainer := matrix.Range(len(known)+len(asked)), in.Trainer(slices.Concat(known, asked), nil, in.Seed)
	fit, err := trainer.Fit(ctx, design.Split{Train: rows[:len(known)], Test: rows[len(known):]})
	return trainer, fit, err
}
