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
	flow := chart.Flow{Columns: 2, Steps: []chart.Step{corpora(e.Study), documents(e.Study), features(e.Study), experiments(e.Study)}}
	return task.New(task.Definition{Name: e.Name + ": figure", Params: flow}, func(context.Context) (output results.Output, err error) {
		err = output.AddFigure("stages", "The stages of the study, as its spec gives them.", flow)
		return output, err
	}), nil
}

func corpora(s *study.Study) chart.Step {
	step := chart.Step{Title: "Corpora"}
	for _, c := range s.Corpora {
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

func documents(s *study.Study) chart.Step {
	lines := []string{"one for each text of the corpus"}
	if d := s.Documents; d.Tokens > 0 {
		lines = []string{fmt.Sprintf("about %d tokens each", d.Tokens)}
	} else if d.Sentences > 0 {
		lines = []string{fmt.Sprintf("%d sentences each", d.Sentences)}
	}
	if s.Documents.Shuffle {
		lines = append(lines, "sentences shuffled within folds")
	}
	for _, c := range s.Corpora {
		if c.Original != nil {
			return chart.Step{Title: "Documents", Lines: append(lines, "the same in every translation")}
		}
	}
	return chart.Step{Title: "Documents", Lines: lines}
}

func features(s *study.Study) chart.Step {
	step := chart.Step{Title: "Features"}
	for _, set := range s.Features.Sets {
		step.Lines = append(step.Lines, set.Name+": "+describe(set))
	}
	return step
}

// experiments share one box, since none of them feeds another.
func experiments(s *study.Study) chart.Step {
	step := chart.Step{Title: "Experiments"}
	for _, e := range s.Experiments {
		if e.Steps != nil {
			step.Lines = append(step.Lines, "• "+e.Name+": "+strings.Join(e.Steps, "; "))
		}
	}
	return step
}

func describe(set *feature.Set) string {
	switch {
	case set.Lexicon.Given():
		return "a list"
	case set.Model != nil:
		return set.Of + ", for " + set.Model.Name
	case set.Select != nil:
		return fmt.Sprintf("%d selected of %d", set.Select.Keep, set.Top)
	case set.Mask != "":
		return fmt.Sprintf("top %d, masked", set.Top)
	}
	return fmt.Sprintf("top %d", set.Top)
}
