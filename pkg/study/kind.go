package study

import (
	"context"
	"io/fs"
	"slices"

	"github.com/isogloss/isogloss/internal/results/sweep"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/schedule"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// Program is what a binary brings to a study.
type Program struct {
	// Configs holds the shipped specs and their files.
	Configs fs.FS
	Kinds   []Kind
	Models  []model.Kind
	Sources []source.Source
	// Symbols are those that the program adds to the built-in ones.
	Symbols []feature.Symbol
	Code    schedule.Code
}

// Kind is a sort of experiment.
type Kind struct {
	Name string
	// Options holds pointers to the structs that Plan decodes, with their defaults. The schema reads
	// their tags. Without them it lets an experiment of this kind have any key.
	Options []any
	// Plan decodes the experiment's options and returns the task that gives its output.
	// That task is cached too, so its Params hold every name that the output shows.
	// Work belongs in tasks: Plan runs on every call, dry and cached ones too.
	Plan func(context.Context, *Experiment) (task.Of[results.Output], error)
	// CrossValidates marks a kind whose Plan fills the experiment's Exporter.
	CrossValidates bool
	// Predict, which only some kinds have, stands in for Plan in a call of the function Predict.
	Predict func(context.Context, *Experiment, Question) (task.Of[results.Output], error)
}

// Experiment is one entry of a spec's experiments, with what a Kind may see of the
// study around it.
type Experiment struct {
	Name string
	Node *spec.Node
	// Steps, which a Kind may set, tell in a few words each what the experiment does.
	Steps []string
	// Method, which a Kind may set, tells the same in sentences for the methods paragraph, with the tests that it makes.
	Method string
	// Variants, which a Kind may set, are planned too, and their rows join the experiment's. While one is planned,
	// Variant names it, and the kind need only give the files of its scores.
	Variants []Variant
	Variant  sweep.Variant

	*source.Environment
	// Documents says how texts are cut, unless the experiment says otherwise.
	Documents design.DocumentSettings
	Features  *feature.Catalog
	Models    model.Catalog
	// Earlier holds the experiments that stand above this one in the spec.
	Earlier []*Experiment
	// Exporter is nil unless the experiment is planned for a call of Export.
	Exporter *Exporter

	study *Study
	// written is the whole spec as the experiment sees it, with nothing decoded.
	written *spec.Node
	// features is the section that At read Features from.
	features *spec.Node
	corpora  *corpora
	common   common
	grid     *grid
	output   task.Of[results.Output]
	// bound holds the feature sets that planning it bound.
	bound []feature.Bound
	// told holds its sentences of the methods, once its output has been read.
	told []string
}

// common holds the keys that every experiment has.
type common struct {
	Kind string `yaml:"kind"`
	// Title heads the experiment's section of the report.
	Title string `yaml:"title,omitempty"`
	// Publish gives tables and figures the names that they have in a paper.
	Publish map[string]string `yaml:"publish,omitempty"`
	// Sweep maps paths of keys to lists of values. The experiment runs for every combination.
	Sweep *spec.Node `yaml:"sweep"`
}

// Decode fills a kind's options, and those that every experiment has.
func (e *Experiment) Decode(options ...any) error {
	return e.Node.Decode(append([]any{&e.common}, options...)...)
}

// Output returns the task that gives an earlier experiment's output.
func (e *Experiment) Output() task.Of[results.Output] { return e.output }

// Titles returns what readers see in place of the spec's names. A task that uses them lists them among its Params.
func (e *Experiment) Titles() results.Titles {
	titles := results.Titles{Corpora: map[string]string{}, Features: map[string]string{}}
	for _, c := range e.Corpora {
		titles.Corpora[c.Name], titles.Classes = c.Heading(), append(titles.Classes, c.Classes...)
	}
	for _, set := range e.Features.Sets {
		titles.Features[set.Name] = set.Heading()
	}
	titles.Classes = slices.Compact(slices.Sorted(slices.Values(titles.Classes)))
	return titles
}
