// Command mine is isogloss with a model, a kind, a kind of symbol and a source of its own.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

func main() {
	program := experiments.Program(configs.Files)
	program.Models = append(program.Models, model.Kind{Name: "stubborn", Reads: model.Weighted, Decode: decodeStubborn})
	program.Kinds = append(program.Kinds, study.Kind{Name: "census", Plan: counting(countTexts)}, study.Kind{Name: "tally", Plan: counting(countSentences)})
	program.Models = append(program.Models, model.Kind{Name: "reader", Reads: model.Texts, Decode: decodeReader})
	program.Symbols = append(program.Symbols, feature.Symbol{Name: "initials", Split: initials},
		feature.Symbol{Name: "opening", Columns: []string{"first byte"}, Measure: opening})
	program.Sources = append(program.Sources, source.Source{Keys: []string{"verses"}, Open: openVerses})
	os.Exit(cli.Main(program))
}

// stubborn always names the same class.
type stubborn struct{ Classes int }

func decodeStubborn(d *model.Declaration) (model.Learner, error) { return stubborn{}, d.Decode() }

func (stubborn) Fit(_ context.Context, _ model.Documents, y model.Targets, _ *rand.Rand) (model.Predictor, error) {
	return stubborn{y.Classes}, nil
}

func (s stubborn) Scores(documents model.Documents) (scores [][]float64) {
	for range documents.Features.Rows {
		own := make([]float64, s.Classes)
		own[0] = 1
		scores = append(scores, own)
	}
	return scores
}

// reader is given whole texts, and goes by their first letter.
type reader struct{}

func decodeReader(d *model.Declaration) (model.Learner, error) { return reader{}, d.Decode() }

func (reader) Fit(context.Context, model.Documents, model.Targets, *rand.Rand) (model.Predictor, error) {
	return reader{}, nil
}

func (reader) Scores(documents model.Documents) (scores [][]float64) {
	for _, text := range documents.Texts {
		scores = append(scores, []float64{0.5, float64(text[0] - 'a')})
	}
	return scores
}

func countTexts(texts *corpus.Corpus) int { return len(texts.Texts) }

func countSentences(texts *corpus.Corpus) int { return len(texts.Sentences()) }

// counting plans a kind that counts something in the first corpus.
func counting(count func(*corpus.Corpus) int) func(context.Context, *study.Experiment) (task.Of[results.Output], error) {
	return func(_ context.Context, e *study.Experiment) (task.Of[results.Output], error) {
		c := e.Corpora[0]
		return task.New(task.Definition{Name: "count", Params: c, Needs: c.Needs}, func(ctx context.Context) (output results.Output, err error) {
			texts, err := c.Load(ctx)
			if err != nil {
				return output, err
			}
			t := table.New("count")
			t.Add(count(texts))
			output.AddTable("texts", "What was counted.", t)
			return output, nil
		}), e.Decode()
	}
}

func opening(text, _ string) []float64 { return []float64{float64(text[0])} }

func initials(sentence, _ string) (symbols []string) {
	for word := range strings.FieldsSeq(sentence) {
		symbols = append(symbols, string([]rune(word)[0]))
	}
	return symbols
}

// openVerses makes up texts whose class shows in their first letters.
func openVerses(_ context.Context, d *source.Declaration) error {
	var options struct {
		Verses int `yaml:"verses"`
	}
	if err := d.Decode(&options); err != nil {
		return err
	}
	texts := &corpus.Corpus{}
	for i := range options.Verses {
		label := []string{"a", "b"}[i%2]
		texts.Texts = append(texts.Texts, corpus.Text{ID: fmt.Sprint(i), Label: label, Sentences: []string{fmt.Sprintf("%s%d %[1]sx%[2]d", label, i), label + "."}})
	}
	d.Synthetic = true
	d.Provide(options, texts)
	return nil
}
