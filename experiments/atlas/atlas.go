// Package atlas is the experiment kind map. It finds the features that vary with place, and draws
// their isoglosses, the dialect continuum and its regions.
package atlas

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// defaultWords is the size of the word set where a spec has no features.
const defaultWords = 2000

type options struct {
	// Corpora and Features name some of the spec's. The default is all.
	Corpora  []string `yaml:"corpora"`
	Features []string `yaml:"features"`
	// Variants maps a name to words that compete, such as `not: [nöd, nid, ned]`.
	Variants map[string][]string `yaml:"variants,omitempty"`
	// FDR is the false discovery rate at which a feature counts as significant.
	FDR          float64 `yaml:"fdr"`
	Permutations int     `yaml:"permutations" range:"199,9999"`
	Seed         int64   `yaml:"seed"`
	// Regions is the number of regions. The default is the most that are stable.
	Regions int `yaml:"regions,omitempty" range:"0,24"`
	// Maps is how many of the strongest features get an isogloss and a small map.
	Maps int `yaml:"maps" range:"0,60"`
	// Show lists the figures to draw.
	Show []string `yaml:"show" choices:"features,variants,continuum,regions,distance"`
}

func defaults() *options {
	return &options{FDR: 0.05, Permutations: 199, Seed: 1, Maps: 9, Show: []string{"features", "variants", "continuum", "regions", "distance"}}
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "map", Options: []any{defaults(), &Ground{}}, Plan: plan}
}

// planner gathers an experiment's tasks.
type planner struct {
	*study.Experiment
	*options
	ground   *Ground
	surveys  []task.Of[findings]
	contests []task.Of[[]contest]
	// headings has one for each survey, and then for each corpus's contests.
	headings []string
}

func plan(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	p := &planner{Experiment: e, options: defaults(), ground: &Ground{}}
	err = e.Decode(p.options, p.ground)
	if err != nil {
		return none, err
	}
	corpora, corporaErr := e.PickCorpora(&p.Corpora)
	sets, setsErr := e.PickCounted(&p.options.Features, defaultWords)
	err = cmp.Or(corporaErr, setsErr, p.ground.Check(e), p.check())
	for _, c := range corpora {
		err = cmp.Or(err, NeedPlaces(e, c))
		for i := 0; i < len(sets) && err == nil; i++ {
			err = p.addSurvey(c, sets[i])
		}
	}
	for i := 0; i < len(corpora) && err == nil && p.options.Variants != nil; i++ {
		err = p.addContests(corpora[i])
	}
	if err == nil && p.surveys == nil {
		err = e.Node.Errorf("%s maps what is counted; add a feature set such as `words: {top: 2000}`", e.Name)
	}
	if err != nil {
		return none, err
	}
	e.Steps = []string{"pool thin places", fmt.Sprintf("Moran's I and Mantel's r, against %d permutations of the units and of the places", p.Permutations),
		"isoglosses of smoothed rates", "Ward's regions, with a bootstrap"}
	e.Method = fmt.Sprintf("Places with little text were pooled. Each feature's spatial autocorrelation was measured by Moran's I [@moran1950], "+
		"and tested against %d permutations at a false discovery rate of %v [@benjamini1995]. "+
		"Linguistic distance was set against geographic distance by a Mantel test. "+
		"Regions, where the places differed enough for any, were found by Ward's method [@ward1963].",
		p.Permutations, p.FDR)
	definition := task.Definition{Name: e.Name + ": maps and tables", Params: []any{p.options, p.ground, p.headings},
		Needs: slices.Concat(task.All(p.surveys...), task.All(p.contests...))}
	return task.New(definition, p.gather), nil
}

func (p *planner) check() error {
	const mostVariants = 24
	if !(p.FDR > 0 && p.FDR < 1) {
		return p.Node.At("fdr").Errorf("fdr is %v; give a share between 0 and 1, such as 0.05", p.FDR)
	}
	if p.Regions == 1 {
		return p.Node.At("regions").Errorf("one region has no border; give 2 or more, or leave `regions` out")
	}
	for _, name := range slices.Sorted(maps.Keys(p.options.Variants)) {
		node, words := p.Node.At("variants").At(name), p.options.Variants[name]
		if len(words) > mostVariants {
			return node.Errorf("%s has %d variants, too many to tell by colour; keep at most %d", name, len(words), mostVariants)
		}
		err := study.Distinct(node, words)
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) addSurvey(c *source.Corpus, set *feature.Set) error {
	x, err := p.Experiment.Features.Bind(set, c, feature.Reading{})
	switch {
	case err != nil:
		return err
	case x.Dense() && p.Node.At("features").Given():
		return p.Node.At("features").Errorf("%s are no counts, and a map shows rates; name words, characters or tags", set.Name)
	case x.Dense():
		return nil
	}
	r := p.reader(x)
	p.headings = append(p.headings, c.Heading(set.Heading()))
	p.surveys = append(p.surveys, task.New(task.Definition{
		Name:   fmt.Sprintf("%s: %s in %s", p.Name, set.Name, c.Name),
		Params: []any{r, set.Name, p.FDR, p.Permutations, p.Seed, p.Regions, p.Maps}, Needs: x.Needs,
	}, func(ctx context.Context) (findings, error) { return p.survey(ctx, r, set.Name) }))
	return nil
}

func (p *planner) addContests(c *source.Corpus) error {
	words := feature.Set{Name: "variants", Recipe: feature.Recipe{Of: "words", Ngrams: []int{1, 1}}}
	x, err := p.Experiment.Features.Bind(&words, c, feature.Reading{})
	if err != nil {
		return err
	}
	r := p.reader(x)
	p.headings = append(p.headings, c.Heading())
	p.contests = append(p.contests, task.New(task.Definition{
		Name: fmt.Sprintf("%s: variants in %s", p.Name, c.Name), Params: []any{r, p.options.Variants}, Needs: x.Needs,
	}, func(ctx context.Context) ([]contest, error) { return r.contests(ctx, p.options.Variants) }))
	return nil
}

func (p *planner) reader(x *feature.Extractor) *reader {
	return &reader{Extractor: x, MinUnits: p.ground.MinUnits, Reach: p.ground.Reach, family: p.Alone(x.Corpus)}
}
