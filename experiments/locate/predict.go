package locate

import (
	"context"

	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

// answer is a text's place, unless the text is Blank: without any of the features.
type answer struct {
	corpus.Place
	Blank bool
}

func predict(_ context.Context, e *study.Experiment, q study.Question) (none task.Of[results.Output], err error) {
	p, _, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	return crossval.Answerer[answer]{
		Answer: place, Columns: []string{"latitude", "longitude"}, Cells: answer.cells,
		Caption: func(*source.Corpus) string { return "The likeliest place of each text, among those of the corpus." },
	}.Plan(p, q)
}

func (a answer) cells() (cells []any, note any) {
	if a.Blank {
		return []any{nil, nil}, "the text has none of the features"
	}
	return []any{table.Fixed(a.Latitude, 2), table.Fixed(a.Longitude, 2)}, nil
}

// place trains on the known documents, and places the texts in question.
func place(ctx context.Context, in *crossval.Inquiry) ([]answer, error) {
	known, err := in.Family.Layout(ctx, design.Place, in.Protocol, in.Seed)
	if err != nil {
		return nil, err
	}
	extended, err := in.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	trainer, fit, err := in.FitKnown(ctx, known.Documents, in.Documents(extended))
	if err != nil {
		return nil, err
	}
	answers := make([]answer, len(fit.Scores))
	for i, scores := range fit.Scores {
		answers[i] = answer{trainer.Value(scores).Place, fit.Blank(i)}
	}
	return answers, nil
}
