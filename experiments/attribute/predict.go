package attribute

import (
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// Answer plans the answer to a question, for a study.Kind's Predict.
func (s Settings) Answer(e *study.Experiment, q study.Question) (none task.Of[results.Output], err error) {
	c, texts, err := q.Read(s.Corpora)
	if err != nil {
		return none, err
	}
	s.Closed = s.Closed || q.Closed
	all, err := s.attributions(e, c, texts)
	if err != nil {
		return none, err
	}
	attributions, warnings, err := study.Asked(q, all, func(a *attribution) (set, model string) { return a.Set, a.Method.Model.Name })
	if err != nil {
		return none, err
	}
	tasks := lists.Map(attributions, func(a *attribution) task.Of[findings] { return a.plan("predict") })
	definition := task.Definition{Name: "predict", Params: []any{q.AllLabels, warnings}}
	return task.Gather(definition, tasks, func(found []findings) (results.Output, error) {
		return answer(found, q.AllLabels, warnings), nil
	}), nil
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
