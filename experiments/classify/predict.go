package classify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/files"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/study/train"
	"github.com/isogloss/isogloss/pkg/table"
)

// Predict implements study.Kind.
func Predict(_ context.Context, e *study.Experiment, question study.Question) (none task.Of[results.Output], err error) {
	p, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	c, err := p.teacher(question.Corpus)
	if err != nil {
		return none, err
	}
	texts, err := readDisputed(question, c.Language)
	if err != nil {
		return none, err
	}
	comparisons, err := e.ClassSets(p.options.Classes, c.Classes, c.Classes)
	if err != nil {
		return none, err
	}
	classes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(comparisons...))))
	conditions, err := p.conditions(c, p.variants[:1])
	if err != nil {
		return none, err
	}
	extended := c.Extended(texts)
	var verdicts []task.Of[attribution]
	var names []string
	for _, each := range conditions {
		set := p.sets[slices.IndexFunc(p.sets, func(s *feature.Set) bool { return s.Name == each.set })]
		if each.Method, err = train.Bind(e, set, each.Model, extended, each.Settings); err != nil {
			return none, err
		}
		// A disputed text is never part of the fit, and the training classes are balanced.
		each.FitAll, each.Design.Sampling = false, split.Random
		definition := task.Definition{Name: "predict with " + each.set, Params: []any{each, classes, p.options.Seeds}, Needs: each.needs()}
		verdicts, names = append(verdicts, task.New(definition, func(ctx context.Context) (attribution, error) {
			return each.attribute(ctx, classes, p.options.Seeds, len(texts))
		})), append(names, each.set, each.Model.Name)
	}
	definition := task.Definition{Name: "predict", Params: []any{question, names}, Needs: task.All(verdicts...)}
	return task.New(definition, func(ctx context.Context) (results.Output, error) {
		attributions, err := task.Values(ctx, verdicts)
		if err != nil {
			return results.Output{}, err
		}
		return answer(question, conditions, attributions), nil
	}), nil
}

// teacher returns the corpus to learn from.
func (p *planner) teacher(name string) (*source.Corpus, error) {
	if name == "" {
		return p.corpora[0], nil
	}
	i := slices.Index(p.options.Corpora, name)
	if i < 0 {
		return nil, &spec.Error{Where: "--corpus", Message: spec.Unknown("corpus", name, p.options.Corpora)}
	}
	return p.corpora[i], nil
}

func readDisputed(question study.Question, language string) (texts []corpus.Text, err error) {
	for _, file := range question.Files {
		text, err := files.ReadText(file, files.Options{Language: language, Encoding: question.Encoding})
		if errors.Is(err, textfile.ErrEncoding) {
			err = fmt.Errorf("%w (for predict, that is the flag --encoding)", err)
		}
		if err != nil {
			return nil, &spec.Error{Message: err.Error()}
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func answer(question study.Question, conditions []*condition, attributions []attribution) (output results.Output) {
	t := table.New("file", "features", "label", "probability", "model", "evidence")
	for i, file := range question.Files {
		for j, c := range conditions {
			output.Warn(attributions[j].Warnings...)
			v := attributions[j].Verdicts[i]
			if v.Labels == nil {
				output.Warn(fmt.Sprintf("%s has none of the features of %s, so it gets no label; is it in the corpus's language?", file, c.set))
				t.Add(file, c.set, nil, nil, c.Model.Name, nil)
				continue
			}
			t.Add(file, c.set, v.Labels[0], table.Fixed(v.Probabilities[0], 4), c.Model.Name, strings.Join(v.Evidence, ", "))
			for k := 1; question.AllLabels && k < len(v.Labels); k++ {
				t.Add(file, c.set, v.Labels[k], table.Fixed(v.Probabilities[k], 4), c.Model.Name, nil)
			}
		}
	}
	output.AddTable("predictions", "The likeliest class of each text.", t)
	return output
}
