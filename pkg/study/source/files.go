package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/files"
	"github.com/isogloss/isogloss/pkg/file/textfile"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/text/bitext"
)

type fileLocations struct {
	Path  *spec.Node `yaml:"path"`
	Train *spec.Node `yaml:"train"`
	Test  *spec.Node `yaml:"test"`
}

// openFiles opens a corpus in the user's own files.
func openFiles(ctx context.Context, d *Declaration) error {
	var where fileLocations
	var options files.Options
	if err := d.Decode(&where, &options); err != nil {
		return err
	}
	if err := cmp.Or(
		checkEncoding(d.Node, options.Encoding),
		d.Node.OneOf("format", cmp.Or(options.Format, "text"), files.Formats()...),
		d.Node.OneOf("unit", cmp.Or(options.Unit, "file"), "file", "line"),
		d.Node.OneOf("multi-label", cmp.Or(options.MultiLabel, "skip"), "skip", "class"),
	); err != nil {
		return err
	}
	if where.Path.Given() && (where.Train.Given() || where.Test.Given()) || where.Test.Given() && !where.Train.Given() {
		return d.Node.Errorf("corpus %s takes either `path`, or `train` and `test`", d.Name)
	}
	if options.Part != "" && !where.Path.Given() {
		return d.Node.At("part").Errorf("`part` names a column that tells the parts of `path`; `train` and `test` need none")
	}
	roots, err := where.resolve(ctx, d.Env)
	if err != nil {
		return err
	}
	options.Language = d.Language
	texts, err := files.Read(options, roots...)
	if err != nil {
		return d.Node.Errorf("%v", err)
	}
	if d.Original != nil && d.Original.Needs == nil {
		original, err := d.Original.Load(ctx)
		if err != nil {
			return err
		}
		alignSentences(texts, original)
	}
	d.Provide(contentDigest(texts), texts)
	return nil
}

// alignSentences lines a translation's sentences up with the original's, text by text,
// since translators split and join them. Tagged sentences must stay as they are.
func alignSentences(translation, original *corpus.Corpus) {
	if len(translation.Texts) != len(original.Texts) {
		return // CheckAligned words the error
	}
	changed := 0
	for i := range translation.Texts {
		text, sources := &translation.Texts[i], original.Texts[i].Sentences
		if len(text.Sentences) != len(sources) && text.Tags == nil && len(sources) > 0 {
			text.Sentences = bitext.Project(sources, text.Sentences)
			changed++
		}
	}
	if changed > 0 {
		translation.Warnings = append(translation.Warnings, fmt.Sprintf("Texts whose sentences were aligned with the original's by length: %d", changed))
	}
}

func (l fileLocations) resolve(ctx context.Context, env *Environment) ([]files.Root, error) {
	var roots []files.Root
	parts := []corpus.Part{corpus.Unassigned, corpus.Train, corpus.Test}
	for i, node := range []*spec.Node{l.Path, l.Train, l.Test} {
		if !node.Given() {
			continue
		}
		for _, item := range node.Items() {
			file, err := env.Inputs.Resolve(item)
			if err != nil {
				return nil, err
			}
			roots = append(roots, files.Root{Path: file.Path, Part: parts[i]})
		}
		if len(node.Items()) == 0 {
			return nil, node.Errorf("%s needs the name of a file or folder", node.Key)
		}
	}
	return roots, env.Inputs.Fetch(ctx)
}

func checkEncoding(node *spec.Node, name string) error {
	if err := textfile.CheckEncoding(name); err != nil {
		return node.At("encoding").Errorf("%v", err)
	}
	return nil
}

// contentDigest identifies a corpus by its texts and not by its files, so that saving
// a table again, or editing a spec that lies among the texts, keeps the cache.
func contentDigest(c *corpus.Corpus) string {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	for _, text := range c.Texts {
		_ = encoder.Encode(text) // strings always encode, and a hash takes every write
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
