package source

import (
	"context"
	"os"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/dialects"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

type releasedOptions struct {
	Dataset string `yaml:"dataset"`
	// Version is en, fr or mt_fr. The default is the language.
	Version string `yaml:"version"`
	// First keeps so many training and test documents of each class; 0 keeps all.
	First int `yaml:"first,omitempty"`
}

// openReleased opens one version of the dialect paper's corpus.
func openReleased(_ context.Context, d *Declaration) error {
	var options releasedOptions
	if err := d.Decode(&options); err != nil {
		return err
	}
	if options.Version == "" {
		options.Version = d.Language
		d.Node.Note("version", options.Version)
	}
	if err := d.Node.OneOf("dataset", options.Dataset, "dialects"); err != nil {
		return err
	}
	if err := d.Node.OneOf("version", options.Version, "en", "fr", "mt_fr"); err != nil {
		return err
	}
	if err := d.Node.Within("first", options.First, 0, 1000); err != nil {
		return err
	}
	var files []input.File
	for _, name := range dialects.Files(options.Version) {
		found, err := d.Env.Inputs.Dataset(d.Node, "dialects/"+name)
		if err != nil {
			return err
		}
		files = append(files, found...)
	}
	d.Classes = dialects.Classes()
	// The published figures rest on the text as it was released.
	d.reading.KeepTypography = d.reading.KeepTypography || !d.Node.At("typography").Given()
	d.ProvideLater([]any{options, files}, func(context.Context) (*corpus.Corpus, error) {
		contents := map[string]string{}
		for _, file := range files {
			data, err := os.ReadFile(file.Path)
			if err != nil {
				return nil, err
			}
			contents[strings.TrimPrefix(file.Name, "dataset:dialects/")] = string(data)
		}
		return dialects.Parse(contents, options.Version, options.First)
	})
	return nil
}
