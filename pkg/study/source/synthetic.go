package source

import (
	"cmp"
	"context"

	"github.com/isogloss/isogloss/internal/corpus/synthetic"
)

// openSynthetic makes up one side of the demo's corpus.
func openSynthetic(_ context.Context, d *Declaration) error {
	options := struct {
		Settings synthetic.Settings `yaml:"synthetic"`
	}{synthetic.Default()}
	if err := d.Decode(&options); err != nil {
		return err
	}
	settings, node := options.Settings, d.Node.At("synthetic")
	if err := cmp.Or(
		d.Node.OneOf("language", d.Language, "en", "fr"),
		node.Within("speakers", settings.Speakers, 1, 10_000),
		node.Within("texts", settings.Texts, 1, 10_000),
		node.Within("sentences", settings.Sentences, 1, 10_000),
		node.Within("speakers × texts × sentences", settings.Speakers*settings.Texts*settings.Sentences, 1, 5_000_000),
	); err != nil {
		return err
	}
	texts, french := synthetic.Generate(settings)
	if d.Language == "fr" {
		texts = french
	}
	d.Provide(settings, texts)
	if d.Synthetic, d.typeset = true, true; settings.Disputed {
		d.Disputed = synthetic.Disputed(settings, d.Language)
	}
	d.Output.Warn("This corpus is synthetic: a program made up its varieties, speakers and sentences.")
	return nil
}
