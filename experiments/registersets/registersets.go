// Package registersets is the experiment kind that filters parallel text into training,
// validation and test sets for each register, ready for a translation service.
package registersets

import (
	"cmp"
	"context"
	"fmt"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

type options struct {
	// Title, if set, heads the figure and the captions.
	Title     string           `yaml:"title,omitempty"`
	Registers []register.Label `yaml:"registers" choices:"formal,informal,mixed,neutral"`
	// Validation and Test are shares of the source sentences.
	Validation float64 `yaml:"validation"`
	Test       float64 `yaml:"test"`
	// MostHeldOut caps the validation and the test set. The default is Google's limit and the paper's size.
	MostHeldOut int `yaml:"most-held-out" range:"1,1000000"`
	// SourceLanguage is needed only for files with more than two languages.
	SourceLanguage string `yaml:"source-language,omitempty"`
	Seed           int64  `yaml:"seed"`
}

type nodes struct {
	// Languages maps each target language to its parallel text.
	Languages *spec.Node `yaml:"languages"`
	// Rules is one name for all languages, or maps some of them to their own.
	Rules *spec.Node `yaml:"rules"`
	// Exclude holds source sentences to keep out, such as another test set's.
	Exclude *spec.Node `yaml:"exclude"`
}

func defaults() *options {
	return &options{Registers: []register.Label{register.Formal, register.Informal}, Validation: 0.1, Test: 0.1, MostHeldOut: 10_000, Seed: 1}
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "register-sets", Options: []any{defaults(), &nodes{}}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o, n := defaults(), &nodes{}
	if err := e.Decode(o, n); err != nil {
		return none, err
	}
	if err := o.check(e.Node); err != nil {
		return none, err
	}
	filters, err := planFilters(e, o, n)
	if err != nil {
		return none, err
	}
	tasks := lists.Map(filters, func(f *filter) task.Of[filtered] { return f.task(e.Name) })
	e.Steps = []string{"label each pair", "drop duplicates", "split by source sentence", "write TSV"}
	e.Method = fmt.Sprintf("Sentence pairs were labelled for register by rules, and duplicates were dropped. They were split by source sentence, "+
		"with shares of %v for validation and %v for testing (seed %d).", o.Validation, o.Test, o.Seed)
	return task.Gather(task.Definition{Name: e.Name + ": yields", Params: o}, tasks, func(values []filtered) (results.Output, error) {
		return gather(o.Title, filters, values)
	}), nil
}

func (o *options) check(node *spec.Node) error {
	if o.Validation < 0 || o.Test < 0 || o.Validation+o.Test >= 1 {
		return node.At("test").Errorf("validation and test are shares such as 0.1, which must leave some for training; they are %g and %g", o.Validation, o.Test)
	}
	return study.Distinct(node.At("registers"), o.Registers)
}

func planFilters(e *study.Experiment, o *options, n *nodes) ([]*filter, error) {
	entries, err := n.Languages.Entries()
	if err != nil || len(entries) == 0 {
		return nil, n.Languages.Errorf("languages needs parallel text for each target language, as in {fr: pairs.tsv}")
	}
	var exclude mtspec.Text
	if len(n.Exclude.Items()) > 0 {
		exclude, err = mtspec.DecodeSegments(n.Exclude, e.Inputs, mtspec.Languages{})
		if err != nil {
			return nil, err
		}
	}
	filters := make([]*filter, len(entries))
	for i, entry := range entries {
		f := &filter{Language: entry.Key, Exclude: exclude, Keep: o.Registers,
			Validation: o.Validation, Test: o.Test, MostHeldOut: o.MostHeldOut, Seed: o.Seed}
		var textErr error
		f.Text, textErr = mtspec.DecodeText(entry, e.Inputs, mtspec.Languages{Source: o.SourceLanguage, Target: f.Language})
		f.Rules, err = mtspec.Rules(rulesOf(n.Rules, f.Language), e.Inputs, f.Language)
		if err := cmp.Or(textErr, err); err != nil {
			return nil, err
		}
		filters[i] = f
	}
	return filters, checkRules(n)
}

func rulesOf(rules *spec.Node, language string) *spec.Node {
	if rules.IsMapping() {
		return rules.At(language)
	}
	return rules
}

func checkRules(n *nodes) error {
	entries, _ := n.Rules.Entries() // a single name has none
	for _, entry := range entries {
		if !n.Languages.At(entry.Key).Given() {
			return entry.Errorf("there are rules for %s, which is not under languages", entry.Key)
		}
	}
	return nil
}
