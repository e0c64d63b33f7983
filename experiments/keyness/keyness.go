// Package keyness is the experiment kind that finds the features which one variety
// uses more often than another, in any feature set of the spec.
package keyness

import (
	"cmp"
	"context"
	"fmt"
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
}

// survey is all comparisons of one feature set in one corpus.
type survey struct {
	*options
	Set, Heading string
	Extractor    *feature.Extractor
	Comparisons  []study.Classes
	Quotations   bool
	// Controlled says that some corpus of the experiment has covariates, so that the ranking has a column more.
	Controlled bool
	family     *study.Family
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
	var tasks []task.Of[findings]
	for _, c := range corpora {
		for _, set := range sets {
			s, err := newSurvey(e, o, c, *set)
			if err != nil {
				return none, err
			}
			s.Controlled = slices.ContainsFunc(corpora, func(c *source.Corpus) bool { return c.Covariates != nil })
			tasks = append(tasks, s.plan(e.Name))
		}
	}
	e.Steps = []string{"count features in each text or group", "test rates across those units", "rank the features"}
	e.Method = o.method(corpora)
	return task.Gather(task.Definition{Name: e.Name + ": tables", Params: o}, tasks, o.output), nil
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

func (s *survey) plan(experiment string) task.Of[findings] {
	return task.New(task.Definition{
		Name:   fmt.Sprintf("%s: %s in %s", experiment, s.Set, s.Extractor.Corpus.Name),
		Params: []any{s.Set, s.Extractor, s.Comparisons, s.Quotations, s.Controlled, s.Measure, s.Segment, s.Prior, s.FDR, s.Top}, Needs: s.Extractor.Needs,
	}, func(ctx context.Context) (findings, error) { return s.run(ctx) })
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
