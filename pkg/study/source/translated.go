package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/table"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// What a model of about 100 million weights takes on a CPU, for some ten thousand sentences.
const (
	translationMemory  = 3 << 30
	translationSeconds = 3600
)

// openTranslated declares a corpus as the machine translation of an earlier one.
func openTranslated(ctx context.Context, d *Declaration) error {
	options := struct {
		Translate string `yaml:"translate"`
		Beams     int    `yaml:"beams"`
	}{Beams: 1}
	var choice mtspec.Choice
	if err := cmp.Or(d.Decode(&options, &choice), d.Node.Within("beams", options.Beams, 1, mtspec.MaxBeams)); err != nil {
		return err
	}
	original, err := d.Env.Corpus(d.Node.At("translate"))
	if err != nil {
		return err
	}
	if d.Original != nil && d.Original != original {
		return d.Node.At("aligned").Errorf("%s is aligned with %s, which it translates; leave out aligned", d.Name, original.Name)
	}
	translator := mtspec.NewEngine(ctx, d.Env.Cache, d.Env.Log, mtspec.Permission{Yes: d.Env.Yes, DryRun: d.Env.DryRun})
	defer translator.Close()
	model, err := choice.Plan(ctx, translator, d.Node, d.Env.Inputs, original.Language, d.Language, d.Env.DryRun)
	if err != nil {
		return err
	}
	translated := translationTask(d.Name, original, translator, model, options.Beams)
	d.Original, d.Outline, d.Needs = original, original.Outline, task.All(translated)
	d.Tagged, d.Lemmatised = false, false
	d.Borderless = slices.Contains([]string{"zh", "cmn", "yue", "ja", "th", "lo", "km", "my"}, lang.Base(d.Language))
	d.Output.Note(fmt.Sprintf("This is a machine translation of %s, sentence by sentence, by %s.", original.Name, mtspec.DescribeModel(model)))
	d.ProvideLater([]any{model, options}, translated.Value)
	d.finish = d.reportTranslation
	return nil
}

func translationTask(name string, original *Corpus, translator *engine.Engine, model engine.Model, beams int) task.Of[*corpus.Corpus] {
	definition := task.Definition{
		Name: fmt.Sprintf("translate %s into %s", original.Name, name), Params: []any{original, model, beams},
		Needs: original.Needs, Memory: translationMemory, Seconds: translationSeconds, Exclusive: true,
	}
	return task.New(definition, func(ctx context.Context) (*corpus.Corpus, error) {
		defer translator.Close()
		texts, err := original.Load(ctx)
		if err != nil {
			return nil, err
		}
		var sentences []string
		for _, text := range texts.Texts {
			for _, sentence := range text.Sentences {
				sentences = append(sentences, token.Unmarked(sentence))
			}
		}
		translations, err := translator.Translate(ctx, model, sentences, beams)
		if err != nil {
			return nil, err
		}
		return replaceSentences(texts, translations), nil
	})
}

// reportTranslation says where the model may have lost something, and gives the translation itself.
func (c *Corpus) reportTranslation(ctx context.Context) error {
	translated, err := c.Load(ctx)
	if err != nil {
		return err
	}
	for _, warning := range translated.Warnings {
		c.Output.Warn("Translation: " + warning + ".")
	}
	t := table.New("id", "label", "group", "sentence", "translation")
	for _, text := range translated.Texts {
		for i, sentence := range text.Sentences {
			t.Add(text.ID, text.Label, text.Group, i+1, sentence)
		}
	}
	c.Output.AddQuotingCSV("translation.csv.gz", t)
	return nil
}

// replaceSentences puts each translation in the slot of its sentence.
func replaceSentences(original *corpus.Corpus, translations []engine.Translation) *corpus.Corpus {
	translated := &corpus.Corpus{Texts: slices.Clone(original.Texts), Warnings: engine.Warnings(translations)}
	rest := engine.Texts(translations)
	for i, text := range original.Texts {
		n := len(text.Sentences)
		translated.Texts[i].Lemmas = nil
		translated.Texts[i].Sentences, translated.Texts[i].Tags, rest = rest[:n:n], nil, rest[n:]
	}
	return translated
}
