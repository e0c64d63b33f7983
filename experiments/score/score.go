// Package score is the experiment kind that scores systems' translations of one test
// set, and compares them with a baseline.
package score

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

type options struct {
	// Title, if set, heads the figure and the captions.
	Title string `yaml:"title,omitempty"`
	// Language chooses BLEU's tokeniser, and adds each register's share, if there are rules for it.
	Language string `yaml:"language,omitempty"`
	// Baseline is the first system by default.
	Baseline string `yaml:"baseline"`
	// Expect is the register that M-Acc counts as right.
	Expect string `yaml:"expect,omitempty" choices:"formal,informal"`
	// Tokenize names BLEU's tokeniser. The default suits the language or the references' script.
	Tokenize string `yaml:"tokenize,omitempty" choices:"$tokenizers"`
	// NumRefs is how many references each file has on a line, between tabs. The default is what it shows.
	NumRefs int `yaml:"num-refs,omitempty" range:"0,1000"`
}

type nodes struct {
	Systems    *spec.Node `yaml:"systems"`
	References *spec.Node `yaml:"references"`
	Formal     *spec.Node `yaml:"formal-reference"`
	Informal   *spec.Node `yaml:"informal-reference"`
	Source     *spec.Node `yaml:"source"`
	Rules      *spec.Node `yaml:"rules"`
}

// scoring is a checked experiment, and its task's parameters.
type scoring struct {
	Options options
	Systems mtspec.Systems
	// Annotated is empty, or holds the wanted register's reference and the other's.
	References, Annotated []mtspec.Text
	Source                mtspec.Text
	Rules                 *register.Rules
}

func init() { spec.NameChoices("tokenizers", mtscore.TokenizerNames()) }

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "score", Options: []any{&options{}, &nodes{}}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	s, n := &scoring{}, &nodes{}
	if err := e.Decode(&s.Options, n); err != nil {
		return none, err
	}
	if err := s.resolve(e, n); err != nil {
		return none, err
	}
	e.Steps = []string{"count each segment's matches", "leave out each stretch of segments in turn", "compare with " + s.Options.Baseline}
	e.Method = "Translations were scored against references, where there were any, by BLEU [@papineni2002] and chrF [@popovic2015]. " +
		"Intervals and the differences from " + s.Options.Baseline + " come from a paired jackknife, with Holm's correction [@holm1979]."
	return task.New(task.Definition{Name: e.Name + ": score", Params: s}, s.run), nil
}

func (s *scoring) resolve(e *study.Experiment, n *nodes) (err error) {
	o, languages := &s.Options, mtspec.Languages{Target: s.Options.Language}
	if s.Systems, err = mtspec.DecodeSystems(n.Systems, e.Inputs, languages); err != nil {
		return err
	}
	o.Baseline = cmp.Or(o.Baseline, s.Systems.Names[0])
	e.Node.Note("baseline", o.Baseline)
	annotated, err := s.annotated(e.Node, n)
	if err := cmp.Or(err, e.Node.OneOf("baseline", o.Baseline, s.Systems.Names...)); err != nil {
		return err
	}
	if s.References, err = mtspec.DecodeEach(n.References.Items(), e.Inputs, languages); err != nil {
		return err
	}
	if s.Annotated, err = mtspec.DecodeEach(annotated, e.Inputs, languages); err != nil {
		return err
	}
	if n.Source.Given() {
		if s.Source, err = mtspec.DecodeSegments(n.Source, e.Inputs, languages); err != nil {
			return err
		}
	}
	if n.Rules.Given() || slices.Contains(register.Languages(e.Inputs.Configs, register.DefaultRules), lang.Base(o.Language)) {
		s.Rules, err = mtspec.Rules(n.Rules, e.Inputs, o.Language)
	} else if len(s.References)+len(s.Annotated) == 0 {
		err = e.Node.Errorf("%s needs references: a file, or a list of them", e.Name)
	}
	return err
}

func (s *scoring) annotated(node *spec.Node, n *nodes) ([]*spec.Node, error) {
	switch expect := s.Options.Expect; {
	case !n.Formal.Given() && !n.Informal.Given() && expect == "":
		return nil, nil
	case !n.Formal.Given() || !n.Informal.Given() || expect == "":
		return nil, node.Errorf("M-Acc needs all of formal-reference, informal-reference and expect")
	case expect == string(register.Informal):
		return []*spec.Node{n.Informal, n.Formal}, nil
	}
	return []*spec.Node{n.Formal, n.Informal}, nil
}

func (s *scoring) run(context.Context) (results.Output, error) {
	sources, texts, err := mtspec.ReadAligned(s.Source, slices.Concat(s.Systems.Texts, s.References, s.Annotated))
	if err != nil {
		return results.Output{}, err
	}
	if s.Rules != nil && sources == nil && s.Rules.NeedSource() {
		return results.Output{}, errors.New("the register rules need the English text; give it as source")
	}
	outputs, texts := texts[:len(s.Systems.Texts)], texts[len(s.Systems.Texts):]
	set := mtscore.TestSet{Rules: s.Rules, Sources: sources, Language: s.Options.Language, Tokenizer: mtscore.Tokenizer(s.Options.Tokenize), ChrFPlus: true}
	for i, reference := range texts[:len(s.References)] {
		references, err := mtscore.SplitReferences(reference, outputs[0], s.Options.NumRefs)
		if err != nil {
			return results.Output{}, fmt.Errorf("reference %d: %w; correct the line or num-refs", i+1, err)
		}
		set.References = append(set.References, references...)
	}
	if len(s.Annotated) > 0 {
		set.Wanted, set.Other = texts[len(s.References)], texts[len(s.References)+1]
	}
	systems, err := lists.TryMap(outputs, set.Measure)
	if err != nil {
		return results.Output{}, err
	}
	output, err := s.tabulate(mtscore.Scorecard(systems, slices.Index(s.Systems.Names, s.Options.Baseline)))
	for i, name := range s.Systems.Names {
		if warning := set.TokenizedWarning(outputs[i]); warning != "" {
			output.Warn("The output of " + name + " " + warning + ".")
		}
	}
	return output, err
}
