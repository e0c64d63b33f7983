package study_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

// planCensus is a kind that counts the texts of each corpus.
func planCensus(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	var options struct {
		Corpora []string `yaml:"corpora"`
	}
	if err := e.Decode(&options); err != nil {
		return none, err
	}
	corpora, err := e.PickCorpora(&options.Corpora)
	definition := task.Definition{Name: e.Name, Params: corpora}
	for _, c := range corpora {
		definition.Needs = append(definition.Needs, c.Needs...)
	}
	return task.New(definition, func(ctx context.Context) (output results.Output, err error) {
		t := table.New("corpus", "texts")
		for _, c := range corpora {
			texts, err := c.Load(ctx)
			if err != nil {
				return output, err
			}
			t.Add(c.Title(), len(texts.Texts))
		}
		output.AddTable("texts", "The number of texts.", t)
		return output, nil
	}), err
}

func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	_ = os.Setenv("ISOGLOSS_CACHE", dir)
	spec := filepath.Join(dir, "census.yaml")
	_ = os.WriteFile(spec, []byte(`
corpora: {main: {synthetic: {speakers: 2, texts: 5}, language: en}}
experiments: {size: {kind: census}}`), 0o600)

	program := experiments.Program(configs.Files)
	program.Kinds = append(program.Kinds, study.Kind{Name: "census", Plan: planCensus})
	ctx := context.Background()
	planned, err := study.Plan(ctx, program, study.Request{Spec: spec})
	if err == nil {
		err = planned.Run(ctx, study.Runner{Executor: schedule.Local{Workers: 2}}, func(tree *results.Tree) error {
			counts, err := tree.Read("tables/size-texts.csv")
			fmt.Print(string(counts))
			return err
		})
	}
	if err != nil {
		log.Print(err)
	}
	// Output:
	// corpus,texts
	// main (synthetic),30
}
