// Package keyness is the experiment kind that finds the features which one variety
// uses more often than another, in any feature set of the spec.
package keyness

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// defaultWords is the size of the word set where a spec has no features. Key words are
// often rarer than those that a classifier takes.
const defaultWords = 20_000

const (
	byRate = "rate"
	byZeta = "zeta"
)

type options struct {
	Corpora  []string          `yaml:"corpora"`
	Features []string          `yaml:"features"`
	Classes  study.Comparisons `yaml:"classes"`
	// Measure is what features are tested and ranked by: their "rate", or "zeta".
	Measure string `yaml:"measure" choices:"rate,zeta"`
	// Segment is the length of Zeta's segments; 0 takes 2,000, or less where the units are shorter.
	Segment int `yaml:"segment" range:"0,1000000000"`
	// Prior is the weight, in tokens, with which the pooled rates shrink the log-odds.
	Prior int `yaml:"prior" range:"1,1000000000"`
	// FDR is the false discovery rate at which a feature counts as significant.
	FDR float64 `yaml:"fdr"`
	// Top limits the rows of each comparison in keyness.csv; 0 keeps all.
	Top int `yaml:"top" range:"0,1000000"`

	// controlled says that some corpus has covariates, so that the ranking has a column more.
	controlled bool
}

// survey is all comparisons of one feature set in one corpus.
type survey struct {
	*options
	Set, Heading string
	Extractor    *feature.Extractor
	Comparisons  []study.Classes
	Quotations   bool
	family       *study.Family
}

func defaults() *options { return &options{Measure: byRate, Prior: 500, FDR: 0.05, Top: 1000} }

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "keyness", Options: []any{defaults()}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o := defaults()
	o.Classes = e.Scaled("pairs")
	if err := e.Decode(o); err != nil {
		return none, err
	}
	corpora, corporaErr := e.PickCorpora(&o.Corpora)
	sets, setsErr := e.PickCounted(&o.Features, defaultWords)
	if err := cmp.Or(corporaErr, setsErr); err != nil {
		return none, err
	}
	if !(o.FDR > 0 && o.FDR < 1) {
		return none, e.Node.At("fdr").Errorf("fdr is %v; give a share between 0 and 1, such as 0.05", o.FDR)
	}
	o.controlled = slices.ContainsFunc(corpora, func(c *source.Corpus) bool { return c.Covariates != nil })
	var tasks []task.Of[findings]
	for _, c := range corpora {
		for _, set := range sets {
			s, err := newSurvey(e, o, c, *set)
			if err != nil {
				return none, err
			}
			tasks = append(tasks, s.plan(e.Name))
		}
	}
	e.Steps = []string{"count features in each text or group", "test rates across those units", "rank the features"}
	e.Method = o.method(corpora)
	return o.planOutput(e.Name, tasks), nil
}

// rankingFile, which may have millions of rows, stays on disk. Each survey's folder has its rows under that name.
const rankingFile = "keyness.csv"

func rankingOf(ctx context.Context, t *task.Task) (string, error) {
	folder, err := t.Folder(ctx)
	return filepath.Join(folder, rankingFile), err
}

func (o *options) planOutput(experiment string, surveys []task.Of[findings]) (t task.Of[results.Output]) {
	definition := task.Definition{Name: experiment + ": tables", Params: o, Needs: task.All(surveys...), Stores: true}
	t = task.New(definition, func(ctx context.Context) (none results.Output, err error) {
		var paths []string
		for _, each := range append([]*task.Task{t.Task}, definition.Needs...) {
			path, err := rankingOf(ctx, each)
			if err != nil {
				return none, err
			}
			paths = append(paths, path)
		}
		all, err := task.Values(ctx, surveys)
		if err != nil {
			return none, err
		}
		return o.output(all, paths[0], paths[1:])
	})
	return t
}

func newSurvey(e *study.Experiment, o *options, c *source.Corpus, set feature.Set) (*survey, error) {
	classes, err := e.ClassSets(o.Classes, c.Classes, c.Classes)
	if err != nil {
		return nil, err
	}
	s := &survey{options: o, Set: set.Name, Heading: c.Heading(set.Heading()), Comparisons: classes, Quotations: e.Quotations, family: e.Alone(c)}
	s.Extractor, err = e.Features.Bind(&set, c, feature.Reading{Padded: true})
	return s, cmp.Or(err, e.CheckGrid(len(o.Corpora), len(o.Features), len(classes)))
}

func (s *survey) plan(experiment string) (t task.Of[findings]) {
	t = task.New(task.Definition{
		Name:   fmt.Sprintf("%s: %s in %s", experiment, s.Set, s.Extractor.Corpus.Name),
		Params: []any{s.Set, s.Extractor, s.Comparisons, s.Quotations, s.controlled, s.Measure, s.Segment, s.Prior, s.FDR, s.Top},
		Needs:  s.Extractor.Needs, Stores: true,
	}, func(ctx context.Context) (none findings, err error) {
		path, err := rankingOf(ctx, t.Task)
		if err != nil {
			return none, err
		}
		ranking, err := os.Create(path)
		if err != nil {
			return none, err
		}
		f, err := s.run(ctx, ranking)
		return f, cmp.Or(err, ranking.Close())
	})
	return t
}

func (o *options) method(corpora []*source.Corpus) string {
	test := "Each feature's rates in the classes were compared by an exact binomial test, corrected for their overdispersion across units"
	if o.Measure == byZeta {
		test = "Each feature's Zeta [@burrows2007] was tested with its variance taken across units"
	}
	plain := slices.DeleteFunc(slices.Clone(corpora), func(c *source.Corpus) bool { return c.Paired || c.Covariates != nil })
	const within = "within pairs or levels of the covariates, by a regression with errors clustered by unit"
	if len(plain) == 0 {
		test = "The classes were compared on each feature " + within
	} else if len(plain) < len(corpora) {
		test += " or, in a corpus that has them, " + within
	}
	return fmt.Sprintf("%s, at a false discovery rate of %v [@benjamini1995]. Effect sizes are log odds ratios under a Dirichlet prior "+
		"of %d tokens [@monroe2008], given beside the log-likelihood ratio [@dunning1993].", test, o.FDR, o.Prior)
}
