package source

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/run/worker"
	"github.com/isogloss/isogloss/internal/study/pretrained"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
)

// Source is one way to come by a corpus.
type Source struct {
	// Keys are those of which any one, in a corpus's entry, chooses this source.
	Keys []string
	// Open decodes its options with d.Decode, then calls d.Provide or d.ProvideLater.
	Open func(ctx context.Context, d *Declaration) error
}

// Sources returns the built-in sources.
func Sources() []Source {
	return []Source{
		{[]string{"translate"}, openTranslated},
		{[]string{"proceedings"}, openProceedings},
		{[]string{"path", "train", "test", "dev"}, openFiles},
		{[]string{"frequencies"}, openFrequencies},
		{[]string{"dataset"}, openReleased},
		{[]string{"synthetic"}, openSynthetic},
		{[]string{"saved"}, openSaved},
	}
}

// Declaration is a corpus's entry in a spec while it is being opened.
type Declaration struct {
	*Corpus
	Env    *Environment
	Node   *spec.Node
	common struct {
		// Title stands for the name wherever people read it.
		Title    string     `yaml:"title,omitempty"`
		Language string     `yaml:"language"`
		Aligned  *spec.Node `yaml:"aligned"`
		Tagger   *spec.Node `yaml:"tagger"`
		// Disputed names files or folders of unlabelled texts, which are shown and attributed, and never trained on.
		Disputed *spec.Node `yaml:"disputed"`
	}
}

// Decode fills a source's options, and those that every corpus has.
func (d *Declaration) Decode(options ...any) error {
	var words wordOptions
	if err := d.Node.Decode(append(options, &d.common, &words)...); err != nil {
		return err
	}
	d.title = d.common.Title
	if d.Language = lang.Normal(d.common.Language); d.Language == "" {
		return d.Node.Errorf("corpus %s needs a language, such as `language: en`", d.Name)
	}
	if _, err := language.Parse(d.Language); err != nil {
		return d.Node.At("language").Errorf("%q is no language code; use one such as en, fr or pt-BR, or und if there is none", d.common.Language)
	}
	var err error
	d.Tagger, err = d.Env.readTagger(d.common.Tagger)
	if err == nil {
		err = words.apply(d.Corpus, d.Node)
	}
	if err == nil {
		d.reading.Disputed, err = d.Env.roots(d.common.Disputed, corpus.Unassigned)
	}
	if err == nil && d.common.Aligned.Given() {
		d.Original, err = d.Env.Corpus(d.common.Aligned)
	}
	return err
}

// Open adds the corpora of a spec's section to the environment.
func (e *Environment) Open(ctx context.Context, section *spec.Node, sources []Source) error {
	entries, err := section.Entries()
	if err != nil {
		return err
	}
	settings := worker.Asking(ctx, e.Cache, e.Log, worker.Permission{Yes: e.Yes, DryRun: e.DryRun})
	library := pretrained.NewLibrary(ctx, settings, e.Inputs, e.DryRun)
	for _, node := range entries {
		chosen, err := choose(node, sources)
		if err != nil {
			return err
		}
		d := &Declaration{Corpus: &Corpus{Name: node.Key, kind: chosen.Keys[0], code: task.OutsideCode(chosen.Open)}, Env: e, Node: node}
		d.Pretrained = library
		if err := chosen.Open(ctx, d); err != nil {
			return err
		}
		if err := d.cutIfBorderless(); err != nil {
			return err
		}
		d.alone = len(entries) == 1
		d.noteWords()
		if err := d.readDisputed(ctx); err != nil {
			return err
		}
		e.Corpora = append(e.Corpora, d.Corpus)
	}
	return nil
}

// readDisputed reads the disputed texts, unless the source has.
func (d *Declaration) readDisputed(ctx context.Context) error {
	if d.reading.Disputed == nil {
		return nil
	}
	if err := d.Env.Inputs.Fetch(ctx); err != nil {
		return err
	}
	texts, err := files.ReadDisputed(d.reading)
	if err != nil {
		return d.common.Disputed.Errorf("%w", err)
	}
	d.Disputed = texts.Disputed
	d.Output.Warn(texts.Warnings...)
	return nil
}

func choose(node *spec.Node, sources []Source) (Source, error) {
	var keys []string
	for _, s := range sources {
		if slices.ContainsFunc(s.Keys, func(key string) bool { return node.At(key).Given() }) {
			return s, nil
		}
		keys = append(keys, s.Keys...)
	}
	hint := ""
	if entries, _ := node.Entries(); entries != nil {
		hint = "; did you mean " + spec.Nearest(entries[0].Key, keys) + " for " + entries[0].Key + "?"
	}
	return Source{}, node.Errorf("corpus %s needs one of the keys %s%s", node.Key, strings.Join(keys, ", "), hint)
}
