package source

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/text/lang"
)

// A source is one way to come by a corpus.
type source struct {
	// keys are those of which any one, in a corpus's entry, chooses this source.
	keys []string
	// open decodes its options with d.decode, then calls d.provide or d.provideLater.
	open func(ctx context.Context, d *declaration) error
}

func sources() []source {
	return []source{
		{[]string{"translate"}, openTranslated},
		{[]string{"proceedings"}, openProceedings},
		{[]string{"path", "train", "test"}, openFiles},
		{[]string{"dataset"}, openReleased},
		{[]string{"synthetic"}, openSynthetic},
	}
}

// declaration is a corpus's entry in a spec while it is being opened.
type declaration struct {
	*Corpus
	env    *Environment
	node   *spec.Node
	common struct {
		Language string     `yaml:"language"`
		Aligned  *spec.Node `yaml:"aligned"`
		Tagger   *spec.Node `yaml:"tagger"`
	}
}

// decode fills a source's options, and those that every corpus has.
func (d *declaration) decode(options ...any) error {
	if err := d.node.Decode(append(options, &d.common)...); err != nil {
		return err
	}
	if d.Language = lang.Normal(d.common.Language); d.Language == "" {
		return d.node.Errorf("corpus %s needs a language, such as `language: en`", d.Name)
	}
	if _, err := language.Parse(d.Language); err != nil {
		return d.node.At("language").Errorf("%q is no language code; use one such as en, fr or pt-BR, or und if there is none", d.common.Language)
	}
	if d.common.Tagger.Given() {
		file, err := d.env.Inputs.Resolve(d.common.Tagger)
		if err != nil {
			return err
		}
		d.Tagger = &file
	}
	var err error
	if d.common.Aligned.Given() {
		d.Original, err = d.env.Corpus(d.common.Aligned)
	}
	return err
}

// Open adds the corpora of a spec's section to the environment.
func (e *Environment) Open(ctx context.Context, section *spec.Node) error {
	entries, err := section.Entries()
	if err != nil {
		return err
	}
	for _, node := range entries {
		chosen, err := choose(node)
		if err != nil {
			return err
		}
		d := &declaration{Corpus: &Corpus{Name: node.Key, kind: chosen.keys[0]}, env: e, node: node}
		if err := chosen.open(ctx, d); err != nil {
			return err
		}
		e.Corpora = append(e.Corpora, d.Corpus)
	}
	return nil
}

func choose(node *spec.Node) (source, error) {
	var keys []string
	for _, s := range sources() {
		if slices.ContainsFunc(s.keys, func(key string) bool { return node.At(key).Given() }) {
			return s, nil
		}
		keys = append(keys, s.keys...)
	}
	hint := ""
	if entries, _ := node.Entries(); entries != nil {
		hint = "; did you mean " + spec.Nearest(entries[0].Key, keys) + " for " + entries[0].Key + "?"
	}
	return source{}, node.Errorf("corpus %s needs one of the keys %s%s", node.Key, strings.Join(keys, ", "), hint)
}
