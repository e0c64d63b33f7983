package study

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Question asks for the classes, or the numbers, of some unlabelled texts.
type Question struct {
	Files []string
	// Encoding is that of the files; the default is UTF-8.
	Encoding string
	// Lines makes each line of a plain file a text. The rows of a table always are.
	Lines bool
	// Column names a table's column of texts. The default is found as in a corpus.
	Column string
	// Corpus is the one to learn from. The default is the experiment's first.
	Corpus string
	// Features and Model, unless empty, name the only feature set and model to ask.
	Features, Model string
	// Closed names a class for every text, even where none fits.
	Closed bool
	// AllLabels asks for a row for every class, not only for the likeliest.
	AllLabels bool
}

// Predict answers a question with the settings of the spec's first experiment that can.
// The output's first table is the answer.
func Predict(ctx context.Context, program Program, request Request, question Question, executor schedule.Executor) (none results.Output, err error) {
	s, err := Open(ctx, program, request)
	if err != nil {
		return none, err
	}
	entries, err := s.chosenExperiments()
	if err != nil {
		return none, err
	}
	answer, err := s.planAnswer(ctx, entries, question)
	if err != nil {
		return none, err
	}
	if err := s.schedule(task.All(answer)); err != nil {
		return none, err
	}
	var output results.Output
	err = s.execute(ctx, Runner{Executor: executor}, func(ctx context.Context) (err error) {
		output, err = answer.Value(ctx)
		return err
	})
	return output, err
}

func (s *Study) planAnswer(ctx context.Context, entries []*spec.Node, question Question) (task.Of[results.Output], error) {
	for _, node := range entries {
		if i := slices.IndexFunc(s.program.Kinds, func(k Kind) bool { return k.Name == node.At("kind").Text() && k.Predict != nil }); i >= 0 {
			return s.program.Kinds[i].Predict(ctx, s.Experiment(node), question)
		}
	}
	return task.Of[results.Output]{}, s.Top.Experiments.Errorf("predict takes its settings from an experiment of the kind attribute, classify or regress; " +
		"add `who: {kind: attribute}`")
}
