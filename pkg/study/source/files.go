package source

import (
	"cmp"
	"context"
	"fmt"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/bitext"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
)

type fileLocations struct {
	// Path is a file, a folder or a zip archive of texts, or a list of them.
	Path *spec.Node `yaml:"path"`
	// Train is the same for a given training part.
	Train *spec.Node `yaml:"train"`
	// Dev is the part on which settings are chosen. Without Test, it is the test part.
	Dev *spec.Node `yaml:"dev"`
	// Test is the part that is never trained on.
	Test *spec.Node `yaml:"test"`
}

// openFiles opens a corpus in the user's own files.
func openFiles(ctx context.Context, d *Declaration) error {
	var where fileLocations
	var fields fieldOptions
	var options files.Options
	if err := d.Decode(&where, &fields, &options); err != nil {
		return err
	}
	if err := cmp.Or(
		checkTable(d.Node, options.Encoding, options.Separator),
		d.Node.OneOf("format", cmp.Or(options.Format, "text"), formats.Names()...),
		d.Node.OneOf("unit", cmp.Or(options.Unit, "file"), "file", "line"),
		d.Node.OneOf("multi-label", cmp.Or(options.MultiLabel, "skip"), "skip", "class", "keep"),
		d.Node.OneOf("decimal", cmp.Or(options.Decimal, "point"), "point", "comma"),
		fields.fill(&options, d.Env),
	); err != nil {
		return err
	}
	if where.Path.Given() == where.Train.Given() || where.Path.Given() && (where.Test.Given() || where.Dev.Given()) {
		return d.Node.Errorf("corpus %s takes either `path`, or `train` with `test` and `dev` if it has them", d.Name)
	}
	if err := textfile.CheckEncoding(options.NameEncoding); err != nil {
		return d.Node.At("name-encoding").Errorf("%w", err)
	}
	if options.Part != "" && !where.Path.Given() {
		return d.Node.At("part").Errorf("`part` names a column that tells the parts of `path`; `train` and `test` need none")
	}
	if options.Pair == files.LinePairs && options.Unit == "file" {
		return d.Node.At("unit").Errorf("`pair: line` makes each line a text; remove `unit: file`")
	}
	roots, err := where.resolve(ctx, d.Env)
	if err != nil {
		return err
	}
	options.Language, options.KeepTypography, options.Disputed = d.Language, d.reading.KeepTypography, d.reading.Disputed
	texts, err := files.Read(options, roots...)
	if err != nil {
		return d.Node.Errorf("%w", err)
	}
	if d.Original != nil && d.Original.asRead().Needs == nil {
		original, err := d.Original.asRead().Load(ctx)
		if err != nil {
			return err
		}
		alignSentences(texts, original)
	}
	d.reading.Text, d.reading.MatchCase, d.reading.Disputed, d.typeset = options.Text, options.MatchCase, nil, true
	d.Provide(contentDigest(texts), texts)
	return nil
}

// alignSentences lines a translation's sentences up with the original's, text by text,
// since translators split and join them. Annotated sentences must stay as they are.
func alignSentences(translation, original *corpus.Corpus) {
	if len(translation.Texts) != len(original.Texts) {
		return // CheckAligned words the error
	}
	changed := 0
	for i := range translation.Texts {
		text, sources := &translation.Texts[i], original.Texts[i].Sentences
		if len(text.Sentences) != len(sources) && text.Tags == nil && text.Lemmas == nil && len(sources) > 0 {
			text.Sentences = bitext.Project(sources, text.Sentences)
			changed++
		}
	}
	if changed > 0 {
		translation.Warnings = append(translation.Warnings, fmt.Sprintf("Texts whose sentences were aligned with the original's by "+
			"length: %d", changed))
	}
}

func (l fileLocations) resolve(ctx context.Context, env *Environment) ([]files.Root, error) {
	var roots []files.Root
	parts := []corpus.Part{corpus.Unassigned, corpus.Train, corpus.Dev, corpus.Test}
	for i, node := range []*spec.Node{l.Path, l.Train, l.Dev, l.Test} {
		found, err := env.roots(node, parts[i])
		if err != nil {
			return nil, err
		}
		roots = append(roots, found...)
	}
	return roots, env.Inputs.Fetch(ctx)
}

// roots returns the files and folders that a key lists, if it is given.
func (e *Environment) roots(node *spec.Node, part corpus.Part) (roots []files.Root, err error) {
	if node.Given() && len(node.Items()) == 0 {
		return nil, node.Errorf("%s needs the name of a file or folder", node.Key)
	}
	for _, item := range node.Items() {
		file, err := e.Inputs.Resolve(item)
		if err != nil {
			return nil, err
		}
		roots = append(roots, files.Root{Path: file.Path, Part: part, Encoding: file.Encoding})
	}
	return roots, nil
}

func checkTable(node *spec.Node, encoding, separator string) error {
	if err := textfile.CheckEncoding(encoding); err != nil {
		return node.At("encoding").Errorf("%w", err)
	}
	if _, err := delimited.ParseSeparator(separator); err != nil {
		return node.At("separator").Errorf("%w", err)
	}
	return nil
}
