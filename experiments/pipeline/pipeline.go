// Package pipeline is the experiment kind that draws a study's stages from its spec: the
// corpora, the documents, the feature sets and the experiments that stand above it.
package pipeline

import (
	"context"
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// Plan implements study.Kind.
func Plan(_ context.Context, e *study.Experiment) (task.Of[results.Output], error) {
	if err := e.Decode(); err != nil {
		return task.Of[results.Output]{}, err
	}
	flow := chart.Flow{Columns: 2, Steps: []chart.Step{corpora(e), documents(e), features(e), experiments(e)}}
	return task.New(task.Definition{Name: e.Name + ": figure", Params: flow}, func(context.Context) (output results.Output, err error) {
		err = output.AddFigure("stages", "The stages of the study, as its spec gives them.", flow)
		return output, err
	}), nil
}

func corpora(e *study.Experiment) chart.Step {
	step := chart.Step{Title: "Corpora"}
	for _, c := range e.Corpora {
		about := fmt.Sprintf("%d classes", len(c.Classes))
		if c.Original != nil {
			about = "translation of " + c.Original.Name
		} else if len(c.Classes) <= 4 {
			about = strings.Join(c.Classes, ", ")
		}
		step.Lines = append(step.Lines, c.Title()+": "+about)
	}
	return step
}

func documents(e *study.Experiment) chart.Step {
	lines := []string{"one for each text of the corpus"}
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
			return chart.Step{Title: "Documents", Lines: append(lines, "the same in every translation")}
		}
	}
	return chart.Step{Title: "Documents", Lines: lines}
}

func features(e *study.Experiment) chart.Step {
	step := chart.Step{Title: "Features"}
	for _, set := range e.Features.Sets {
		step.Lines = append(step.Lines, set.Name+": "+describe(set))
	}
	return step
}

// experiments share one box, since none of them feeds another.
func experiments(e *study.Experiment) chart.Step {
	step := chart.Step{Title: "Experiments"}
	for _, earlier := range e.Earlier {
		if earlier.Steps != nil {
			step.Lines = append(step.Lines, "• "+earlier.Name+": "+strings.Join(earlier.Steps, "; "))
		}
	}
	return step
}

func describe(set *feature.Set) string {
	switch {
	case set.Union != nil:
		return strings.Join(set.Union, " and ")
	case set.Lexicon.Given():
		return "a list"
	case set.Model != nil:
		return set.Of + ", for " + set.Model.Name
	case set.Select != nil:
		return fmt.Sprintf("%d selected of %v", set.Select.Keep, set.Top)
	case set.Mask != "":
		return fmt.Sprintf("top %v, masked", set.Top)
	}
	return fmt.Sprintf("top %v", set.Top)
}
