package mtspec

import (
	"fmt"
	"iter"
	"os"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Languages are the two sides' languages. Either may be empty.
type Languages struct{ Source, Target string }

// Text is declared parallel text. As a task's parameter it stands for its content.
type Text []Part

// Part is one file, or two aligned ones.
type Part struct {
	Path, Source, Target input.File
	Languages            Languages
	Columns              []string
	Member, Encoding     string
}

type partOptions struct {
	Path     string   `yaml:"path,omitempty"`
	Source   string   `yaml:"source,omitempty"`
	Target   string   `yaml:"target,omitempty"`
	Columns  []string `yaml:"columns,omitempty"`
	Member   string   `yaml:"member,omitempty"`
	Encoding string   `yaml:"encoding,omitempty"`
}

// DecodeText reads a declaration of pairs. A lone file must hold both sides.
func DecodeText(node *spec.Node, inputs *input.Resolver, languages Languages) (Text, error) {
	if len(node.Items()) == 0 {
		return nil, node.Errorf("%s needs parallel text: a file of pairs, {source: FILE, target: FILE}, or a list of them", node.Key)
	}
	return lists.TryMap(node.Items(), func(item *spec.Node) (Part, error) {
		part, err := decodePart(item, inputs)
		part.Languages = languages
		return part, err
	})
}

// DecodeSegments is DecodeText where only translations are needed, such as a system's
// output: a lone file holds a segment a line, unless its extension says otherwise.
func DecodeSegments(node *spec.Node, inputs *input.Resolver, languages Languages) (Text, error) {
	if len(node.Items()) == 0 {
		return nil, node.Errorf("%s needs a file with a segment on each line", node.Key)
	}
	text, err := DecodeText(node, inputs, languages)
	for i, part := range text {
		if part.Path.Name != "" && part.Columns == nil && !parallel.HoldsPairs(part.Path.Name) {
			text[i].Path, text[i].Target = input.File{}, part.Path
		}
	}
	return text, err
}

func decodePart(node *spec.Node, inputs *input.Resolver) (Part, error) {
	if !node.IsMapping() {
		file, err := inputs.Resolve(node)
		return Part{Path: file}, err
	}
	var options partOptions
	if err := node.Decode(&options); err != nil {
		return Part{}, err
	}
	if err := options.check(node); err != nil {
		return Part{}, err
	}
	part := Part{Columns: options.Columns, Member: options.Member, Encoding: options.Encoding}
	var err error
	if options.Path != "" {
		part.Path, err = inputs.Resolve(node.At("path"))
	} else if part.Source, err = inputs.Resolve(node.At("source")); err == nil {
		part.Target, err = inputs.Resolve(node.At("target"))
	}
	return part, err
}

func (o partOptions) check(node *spec.Node) error {
	switch {
	case (o.Path == "") == (o.Source == "") || (o.Source == "") != (o.Target == ""):
		return node.Errorf("give either path, a file of pairs, or both source and target, two aligned files; name a table's columns with columns: [SOURCE, TARGET]")
	case o.Columns != nil && (len(o.Columns) != 2 || o.Path == ""):
		return node.At("columns").Errorf("columns takes the source's and the target's column of the table at path, by name or by number")
	}
	if err := textfile.CheckEncoding(o.Encoding); err != nil {
		return node.At("encoding").Errorf("%v", err)
	}
	return nil
}

// Name lists the files of the translations, as results may show them.
func (t Text) Name() string {
	names := lists.Map(t, func(part Part) string { return part.Path.Name + part.Target.Name })
	return strings.Join(names, " + ")
}

// Bytes is the size of the files that are on disk already.
func (t Text) Bytes() (size int64) {
	for _, part := range t {
		for _, file := range []input.File{part.Path, part.Source, part.Target} {
			if info, err := os.Stat(file.Path); err == nil {
				size += info.Size()
			}
		}
	}
	return size
}

// Pairs streams the pairs of all parts. An error comes last.
func (t Text) Pairs() iter.Seq2[parallel.Pair, error] {
	return func(yield func(parallel.Pair, error) bool) {
		for _, part := range t {
			for pair, err := range part.text().Pairs() {
				if !yield(pair, err) || err != nil {
					return
				}
			}
		}
	}
}

// CheckOrder refuses tables that seem to have the translation first.
func (t Text) CheckOrder(rules *register.Rules) error {
	for _, part := range t {
		if err := part.text().CheckOrder(rules); err != nil {
			return err
		}
	}
	return nil
}

// Sides returns all sources and translations. Text without a segment is an error.
func (t Text) Sides() (sources, targets []string, err error) {
	for pair, err := range t.Pairs() {
		if err != nil {
			return nil, nil, err
		}
		sources, targets = append(sources, pair.Source), append(targets, pair.Target)
	}
	if targets == nil {
		return nil, nil, fmt.Errorf("%s has no segments", t.Name())
	}
	return sources, targets, nil
}

func (p Part) text() parallel.Text {
	return parallel.Text{
		Path: p.Path.Path, Source: p.Source.Path, Target: p.Target.Path,
		SourceLanguage: p.Languages.Source, TargetLanguage: p.Languages.Target,
		Columns: p.Columns, Member: p.Member, Encoding: p.Encoding,
	}
}
