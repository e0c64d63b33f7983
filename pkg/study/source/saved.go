package source

import (
	"context"
	"encoding/json"
	"os"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
)

// openSaved opens a corpus that was read and cleaned before, and saved as JSON under new names.
func openSaved(_ context.Context, d *Declaration) error {
	var options struct {
		// Saved names a corpus that `isogloss pack --anonymous` wrote.
		Saved *spec.Node `yaml:"saved"`
	}
	if err := d.Decode(&options); err != nil {
		return err
	}
	file, err := d.Env.Inputs.Resolve(options.Saved)
	if err != nil {
		return err
	}
	var texts corpus.Corpus
	data, err := os.ReadFile(file.Path)
	if err == nil {
		err = json.Unmarshal(data, &texts)
	}
	if err != nil || len(texts.Texts) == 0 || slices.ContainsFunc(slices.Concat(texts.Texts, texts.Disputed), uneven) {
		return options.Saved.Errorf("%s is damaged, or is no corpus that `isogloss pack --anonymous` wrote; name your own files with `path`", file.Name)
	}
	d.typeset = true
	d.Provide(file, &texts)
	d.Output.Note("The names of this corpus's texts and speakers were replaced. It was read and cleaned before that.")
	return nil
}

func uneven(text corpus.Text) bool {
	fits := func(length int) bool { return length == 0 || length == len(text.Sentences) }
	return !fits(len(text.Tags)) || !fits(len(text.Lemmas)) || !fits(len(text.Positions)) || len(text.Fields.Names) != len(text.Fields.Values)
}
