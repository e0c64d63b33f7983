package attribute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

// Answer plans the answer to a question, for a study.Kind's Predict.
func (s Settings) Answer(e *study.Experiment, q study.Question) (none task.Of[results.Output], err error) {
	c, err := choose("corpus", q.Corpus, s.Corpora, func(c *source.Corpus) string { return c.Name })
	if err != nil {
		return none, err
	}
	texts, err := readTexts(q, c[0])
	if err != nil {
		return none, err
	}
	s.Closed = s.Closed || q.Closed
	attributions, err := s.attributions(e, c[0], texts)
	if err == nil {
		attributions, err = choose("features", q.Features, attributions, func(a *attribution) string { return a.Set })
	}
	if err == nil {
		attributions, err = choose("model", q.Model, attributions, func(a *attribution) string { return a.Method.Model.Name })
	}
	if err != nil {
		return none, err
	}
	var warnings []string
	if first := attributions[0]; (q.Lines || slices.ContainsFunc(q.Files, files.IsTable)) && len(attributions) > 1 {
		attributions, warnings = attributions[:1], []string{fmt.Sprintf("Each row gets one answer, from the features %s and the model %s; "+
			"choose others with --features and --model.", first.Set, first.Method.Model.Name)}
	}
	var tasks []task.Of[findings]
	for _, a := range attributions {
		tasks = append(tasks, a.plan("predict"))
	}
	definition := task.Definition{Name: "predict", Params: []any{q.AllLabels, warnings}, Needs: task.All(tasks...)}
	return task.New(definition, func(ctx context.Context) (results.Output, error) {
		found, err := task.Values(ctx, tasks)
		if err != nil {
			return results.Output{}, err
		}
		return answer(found, q.AllLabels, warnings), nil
	}), nil
}

// choose returns the items that a flag names, or all.
func choose[T any](flag, wanted string, items []T, name func(T) string) (chosen []T, err error) {
	var names []string
	for _, item := range items {
		if names = append(names, name(item)); wanted == "" || name(item) == wanted {
			chosen = append(chosen, item)
		}
	}
	if chosen == nil {
		return nil, &spec.Error{Where: "--" + flag, Message: spec.Unknown(flag, wanted, slices.Compact(names))}
	}
	return chosen, nil
}

func answer(found []findings, allLabels bool, warnings []string) (output results.Output) {
	output.Warn(warnings...)
	for _, f := range found {
		output.Warn(f.Warnings...)
	}
	t := table.New("file", "features", "label", "probability", "model", "evidence", "note")
	for i := range found[0].Verdicts {
		for _, f := range found {
			v := f.Verdicts[i]
			label, probability := v.answer(f.Classes, 0)
			t.Add(v.Text, f.Set, label, probability, f.Model, strings.Join(v.Evidence, ", "), v.note())
			for rank := 1; allLabels && !v.Withheld && rank < len(f.Classes); rank++ {
				label, probability := v.answer(f.Classes, rank)
				t.Add(v.Text, f.Set, label, probability, f.Model, nil, nil)
			}
		}
	}
	output.AddTable("predictions", "The likeliest class of each text.", t)
	return output
}

func readTexts(q study.Question, c *source.Corpus) ([]corpus.Text, error) {
	options := files.Options{Encoding: q.Encoding, Text: q.Column}
	if q.Lines {
		options.Unit = "line"
	}
	texts, err := c.ReadUnlabelled(q.Files, options)
	if errors.Is(err, textfile.ErrEncoding) {
		err = fmt.Errorf("%w (for predict, that is the flag --encoding)", err)
	}
	if err != nil {
		return nil, &spec.Error{Message: err.Error()}
	}
	return texts, nil
}
