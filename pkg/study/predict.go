package study

import (
	"context"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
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
	node, kind := s.firstOf(entries, func(k Kind) bool { return k.Predict != nil })
	if node == nil {
		return none, s.Top.Experiments.Errorf("predict takes its settings from an experiment of the kind attribute, classify or regress; " +
			"add `who: {kind: attribute}`")
	}
	answer, err := kind.Predict(ctx, s.Experiment(node), question)
	if err != nil {
		return none, err
	}
	return compute(ctx, s, Runner{Executor: executor}, task.All(answer), answer.Value)
}
