package adapt

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

// language is a target language with its model.
type language struct {
	Texts
	Model engine.Model
	Own   effort
}

// Texts are all the inputs that a language's data sets are drawn from.
type Texts struct {
	Code string
	// Text is filtered for the Registers, and gives the control its pairs.
	Text      mtspec.Text
	Rules     *register.Rules
	Registers []string
	// Styles hold pairs that are taken as they are.
	Styles map[string]mtspec.Text
	// Formal and Informal are references of the same sources, marked for M-Acc.
	Formal, Informal mtspec.Text
	General, Rated   mtspec.Text
	// Examples have a source, and may have a reference under a target's name.
	Examples []map[string]string
}

// title names the language for readers.
func (t Texts) title() string { return lang.Name(t.Code) }

// targets lists what the model is adapted toward.
func (t Texts) targets() []string {
	return slices.Concat(t.Registers, slices.Sorted(maps.Keys(t.Styles)))
}

// adapted lists the models that are fine-tuned.
func (t Texts) adapted() []string {
	if t.Text == nil {
		return t.targets()
	}
	return append(t.targets(), control)
}

type languageOptions struct {
	Text      *spec.Node `yaml:"text"`
	Rules     *spec.Node `yaml:"rules"`
	Registers []string   `yaml:"registers"`
	Styles    *spec.Node `yaml:"styles"`
	Matched   *spec.Node `yaml:"matched"`
	General   *spec.Node `yaml:"general"`
	Rated     *spec.Node `yaml:"rated"`
	Examples  *spec.Node `yaml:"examples"`
}

// effort holds the settings that a language may have otherwise than the experiment.
type effort struct {
	// Epochs suits a language with few pairs.
	Epochs *int `yaml:"epochs,omitempty" range:"1,1000"`
	// Sizes may be empty, to spare a large model the curve by data size.
	Sizes *[]int `yaml:"sizes,omitempty" range:"1,1000000"`
}

func (e effort) over(s Settings) Settings {
	if e.Epochs != nil {
		s.Training.Epochs = *e.Epochs
	}
	if e.Sizes != nil {
		s.Sizes = *e.Sizes
	}
	return s
}

var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]{0,39}$`)

func decodeLanguage(ctx context.Context, e *study.Experiment, translator *engine.Engine, node *spec.Node, source string) (language, error) {
	o, choice, own := &languageOptions{}, &mtspec.Choice{}, &effort{}
	if !node.At("styles").Given() {
		o.Registers = []string{string(register.Formal), string(register.Informal)}
	}
	if err := node.Decode(choice, o, own); err != nil {
		return language{}, err
	}
	if err := checkSizes(node, own.over(Settings{}).Sizes); err != nil {
		return language{}, err
	}
	if !plainName.MatchString(node.Key) {
		return language{}, node.Errorf("%q is no language code; use one such as fr", node.Key)
	}
	r := &reader{e: e, languages: mtspec.Languages{Source: source, Target: node.Key}}
	texts := Texts{Code: node.Key, Text: r.text(o.Text), General: r.text(o.General), Rated: r.text(o.Rated), Styles: r.styles(o.Styles)}
	texts.Registers, texts.Rules = r.registers(node, o)
	texts.Formal, texts.Informal = r.matched(o.Matched)
	texts.Examples = r.examples(o.Examples, texts.targets())
	if r.err == nil && len(texts.targets()) == 0 {
		r.err = node.Errorf("%s has nothing to adapt to; give it registers or styles", node.Key)
	}
	if r.err != nil {
		return language{}, r.err
	}
	model, err := choice.Plan(ctx, translator, node, e.Inputs, source, node.Key, e.DryRun)
	return language{texts, model, *own}, err
}
