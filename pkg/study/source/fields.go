package source

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/corpus/files"
	"github.com/isogloss/isogloss/internal/text/quantity"
	"github.com/isogloss/isogloss/pkg/spec"
)

// fieldOptions are the keys that label and choose texts by their fields.
type fieldOptions struct {
	// Label names the field of the classes, or is none. {field: year, bins: [1870, 1890]}
	// makes classes of a number or a date.
	Label *spec.Node `yaml:"label"`
	// Group names the field of authors, speakers or books, or is none. {only: book} keeps it even where a
	// field of people holds whole books.
	Group *spec.Node `yaml:"group"`
	// Place names the fields of each text's coordinates, as {latitude: lat, longitude: lon}, or one field with both.
	Place *spec.Node `yaml:"place"`
	// Covariates are the fields to hold constant: [gender, {field: age, bins: [30, 60]}].
	Covariates *spec.Node `yaml:"covariates"`
	// Metadata is a table whose columns become fields: a path, or {path: novels.tsv, key: filename}. Of a list
	// of tables, each may be joined by a column of those before it.
	Metadata *spec.Node `yaml:"metadata"`
	// Where keeps the texts whose fields have a value, one of a list, or one in a range:
	// {gender: F, year: {from: 1850, to: 1899}}.
	Where *spec.Node `yaml:"where"`
}

func (f fieldOptions) fill(options *files.Options, env *Environment) error {
	label, err := readBinned(f.Label)
	if err = cmp.Or(err, f.fillGroup(options), f.fillPlace(options), f.fillWhere(options)); err != nil {
		return err
	}
	options.Label, options.Bins, options.BinNames = label.Field, label.Bins, label.Names
	for _, node := range f.Covariates.Items() {
		covariate, err := readBinned(node)
		if err != nil {
			return err
		}
		options.Covariates = append(options.Covariates, covariate)
	}
	for _, node := range f.Metadata.Items() {
		metadata, err := readMetadata(node, env)
		if err != nil {
			return err
		}
		options.Metadata = append(options.Metadata, metadata)
	}
	return nil
}

// readBinned reads a field's name, or a mapping with its bins.
func readBinned(node *spec.Node) (b files.Binned, err error) {
	if !node.Given() {
		return b, nil // decoding would write an empty name into the resolved spec
	}
	if !node.IsMapping() {
		err = node.Decode(&b.Field)
		return b, err
	}
	if err := node.Decode(&b); err != nil {
		return b, err
	}
	if len(b.Bins) == 0 {
		b.Bins = nil
	}
	if b.Field == "" {
		return b, node.Errorf("%s needs a field, as in {field: year, bins: [1870, 1890]}", cmp.Or(node.Key, "a covariate"))
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(b.Names)))
	if b.Names != nil && (len(distinct) != len(b.Bins)+1 || len(b.Names) != len(distinct)) {
		return b, node.At("names").Errorf("%d bins make %d levels; give each a name of its own", len(b.Bins), len(b.Bins)+1)
	}
	if err := quantity.CheckRising(true, b.Bins...); err != nil {
		return b, node.At("bins").Errorf("%w", err)
	}
	return b, nil
}

func (f fieldOptions) fillGroup(options *files.Options) error {
	if !f.Group.Given() {
		return nil
	}
	if !f.Group.IsMapping() {
		return f.Group.Decode(&options.Group)
	}
	var group struct {
		// Only names the field of the groups, which no other overrules.
		Only string `yaml:"only"`
	}
	err := f.Group.Decode(&group)
	options.Group, options.OnlyGroup = group.Only, true
	return err
}

func (f fieldOptions) fillPlace(options *files.Options) error {
	var place struct {
		// Latitude names the field of degrees north.
		Latitude string `yaml:"latitude"`
		// Longitude names the field of degrees east.
		Longitude string `yaml:"longitude"`
	}
	var err error
	switch {
	case !f.Place.Given():
		return nil
	case f.Place.IsMapping():
		err = f.Place.Decode(&place)
		options.Place = []string{place.Latitude, place.Longitude}
	default:
		options.Place = []string{f.Place.Text()}
	}
	if err == nil && slices.Contains(options.Place, "") {
		return f.Place.Errorf("place needs both coordinates by name, as in {latitude: lat, longitude: lon}")
	}
	return err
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
	if err := quantity.CheckRising(false, c.From, c.To); err != nil {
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
