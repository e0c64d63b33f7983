// Package pipeline is the experiment kind that draws a study's stages from its spec: the
// corpora, the documents, the feature sets and the experiments that stand above it.
package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
)

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "pipeline", Options: []any{}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (task.Of[results.Output], error) {
	if err := e.Decode(); err != nil {
		return task.Of[results.Output]{}, err
	}
	diagram := chart.Pipeline{Documents: documents(e)}
	for _, c := range e.Corpora {
		diagram.Corpora = append(diagram.Corpora,
			chart.Source{Name: cmp.Or(c.Heading(), "texts"), Classes: c.Classes, From: 1 + slices.Index(e.Corpora, c.Original)})
	}
	for _, set := range e.Features.Sets {
		diagram.Features = append(diagram.Features, set.Heading())
	}
	for _, earlier := range e.Earlier {
		if earlier.Steps != nil {
			diagram.Experiments = append(diagram.Experiments, chart.Step{Title: earlier.Name, Lines: earlier.Steps})
		}
	}
	return task.New(task.Definition{Name: e.Name + ": figure", Params: diagram}, func(context.Context) (output results.Output, err error) {
		err = output.AddFigure("stages", caption, diagram)
		return output, err
	}), nil
}

const caption = "The stages of the study, as its spec gives them. An arrow between corpora leads to a translation, " +
	"and each row below is an experiment with its steps."

func documents(e *study.Experiment) []string {
	lines := []string{"one for each text"}
	if d := e.Documents; d.Tokens > 0 {
		lines = []string{fmt.Sprintf("about %d tokens each", d.Tokens)}
	} else if d.Sentences > 0 {
		lines = []string{fmt.Sprintf("%d sentences each", d.Sentences)}
	}
	if e.Documents.Shuffle {
		lines = append(lines, "sentences shuffled within folds")
	}
	for _, c := range e.Corpora {
		if c.Original != nil {
			return append(lines, "the same in every translation")
		}
	}
	return lines
}
