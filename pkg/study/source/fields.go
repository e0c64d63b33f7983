package source

import (
	"cmp"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/pkg/spec"
)

// fieldOptions are the keys that label and choose texts by their fields.
type fieldOptions struct {
	// Label names the field of the classes, or is none. {field: year, bins: [1870, 1890]}
	// makes classes of a number or a date.
	Label *spec.Node `yaml:"label"`
	// Metadata is a table whose columns become fields: a path, or {path: novels.tsv, key: filename}.
	Metadata *spec.Node `yaml:"metadata"`
	// Where keeps the texts whose fields have a value, one of a list, or one in a range:
	// {gender: F, year: {from: 1850, to: 1899}}.
	Where *spec.Node `yaml:"where"`
}

func (f fieldOptions) fill(options *files.Options, env *Environment) (err error) {
	if err = cmp.Or(f.fillLabel(options), f.fillWhere(options)); err == nil && f.Metadata.Given() {
		options.Metadata, err = readMetadata(f.Metadata, env)
	}
	return err
}

func (f fieldOptions) fillLabel(options *files.Options) error {
	if !f.Label.Given() {
		return nil // decoding would write an empty label into the resolved spec
	}
	if !f.Label.IsMapping() {
		return f.Label.Decode(&options.Label)
	}
	var binned struct {
		// Field names a field that holds numbers or dates.
		Field string `yaml:"field"`
		// Bins are the values at which a new class starts.
		Bins []string `yaml:"bins,omitempty"`
	}
	if err := f.Label.Decode(&binned); err != nil {
		return err
	}
	if options.Label = binned.Field; binned.Field == "" {
		return f.Label.Errorf("label needs a field, as in {field: year, bins: [1870, 1890]}")
	}
	if len(binned.Bins) > 0 {
		options.Bins = binned.Bins
	}
	if err := files.CheckRising(true, binned.Bins...); err != nil {
		return f.Label.At("bins").Errorf("%w", err)
	}
	return nil
}

func (f fieldOptions) fillWhere(options *files.Options) error {
	entries, err := f.Where.Entries()
	for _, node := range entries {
		condition, err := readCondition(node)
		if err != nil {
			return err
		}
		options.Where = append(options.Where, condition)
	}
	return err
}

func readCondition(node *spec.Node) (files.Condition, error) {
	c := files.Condition{Field: node.Key}
	var bounds struct {
		// From is the least number or date that is kept.
		From string `yaml:"from,omitempty"`
		// To is the greatest.
		To string `yaml:"to,omitempty"`
	}
	var target any = &c.Values
	if node.IsMapping() {
		target = &bounds
	}
	if err := node.Decode(target); err != nil {
		return c, err
	}
	if c.From, c.To = bounds.From, bounds.To; len(c.Values) == 0 && c.From+c.To == "" {
		return c, node.Errorf("%s needs a value, a list of values, or a range such as {from: 1850, to: 1899}", node.Key)
	}
	if err := files.CheckRising(false, c.From, c.To); err != nil {
		return c, node.Errorf("%w", err)
	}
	return c, nil
}

func readMetadata(node *spec.Node, env *Environment) (*files.Metadata, error) {
	var metadata files.Metadata
	location := struct {
		// Path names the table.
		Path *spec.Node `yaml:"path"`
	}{node}
	if node.IsMapping() {
		if err := cmp.Or(node.Decode(&location, &metadata), checkTable(node, metadata.Encoding, metadata.Separator)); err != nil {
			return nil, err
		}
	}
	file, err := env.Inputs.Resolve(location.Path)
	metadata.Path = file.Path
	return &metadata, err
}
