// Package trend is the experiment kind that finds the features which rise or fall with a corpus's number, such as the year.
package trend

import (
	"cmp"
	"context"
	"fmt"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// defaultWords is the size of the word set where a spec has no features.
const defaultWords = 1000

type options struct {
	// Corpora and Features name some of the spec's. The default is all.
	Corpora  []string `yaml:"corpora"`
	Features []string `yaml:"features"`
	// FDR is the false discovery rate at which a feature counts as significant.
	FDR float64 `yaml:"fdr" range:"0.000001,0.999"`
	// Plot names the features to draw, in place of the strongest. An empty list draws none.
	Plot []string `yaml:"plot,omitempty"`
}

func defaults() *options { return &options{FDR: 0.05} }

// Kind returns the kind trend.
func Kind() study.Kind { return study.Kind{Name: "trend", Options: []any{defaults()}, Plan: plan} }

// survey is one feature set in one corpus.
type survey struct {
	Set, Heading string
	Extractor    *feature.Extractor
	FDR          float64
	Plot         []string
	family       *study.Family
}

func plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o := defaults()
	if err := e.Decode(o); err != nil {
		return none, err
	}
	corpora, corporaErr := e.PickCorpora(&o.Corpora)
	sets, setsErr := e.PickCounted(&o.Features, defaultWords)
	if err := cmp.Or(corporaErr, setsErr, e.CheckGrid(len(corpora), len(sets))); err != nil {
		return none, err
	}
	if len(o.Plot) > mostPanels {
		return none, e.Node.At("plot").Errorf("one figure holds %d features; name the others in another experiment", mostPanels)
	}
	var tasks []task.Of[findings]
	for _, c := range corpora {
		if err := e.NeedNumber(c); err != nil {
			return none, err
		}
		for _, set := range sets {
			s := &survey{Set: set.Name, Heading: c.Heading(set.Heading()), FDR: o.FDR, Plot: o.Plot, family: e.Alone(c)}
			if s.Extractor, err = e.Features.Bind(set, c, feature.Reading{Padded: true}); err != nil {
				return none, err
			}
			definition := task.Definition{Name: fmt.Sprintf("%s: %s in %s", e.Name, s.Set, c.Name), Params: s, Needs: s.Extractor.Needs}
			tasks = append(tasks, task.New(definition, s.run))
		}
	}
	e.Steps = []string{"count features in each text or group", "test each rate against " + corpora[0].Number, "draw the strongest"}
	e.Method = fmt.Sprintf("Each feature's rate was regressed on %s with errors clustered by unit, and tested at a false discovery rate of %v [@benjamini1995].",
		corpora[0].Number, o.FDR)
	return task.Gather(task.Definition{Name: e.Name + ": tables and figures", Params: o}, tasks, o.output), nil
}
