package model

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
)

// Default is the kind of model used where a spec names none.
const Default = "logistic"

// Kinds returns the built-in kinds of model.
func Kinds() []Kind {
	return []Kind{
		{Name: Default, Reads: Weighted, Decode: decodeLogistic},
		{Name: "svm", Reads: Weighted, Decode: decodeSVM},
		{Name: "naive-bayes", Reads: Frequencies, Decode: decodeBayes},
		{Name: Closeness, Reads: Weighted, Decode: decodeCloseness, Targets: []design.Target{design.Place}},
		{Name: "delta", Reads: ZScores, Decode: decodeBurrows},
		{Name: "cosine-delta", Reads: ZScores, Decode: decodeCosine},
		{Name: "cnn", Reads: Sequences, Decode: decodeCNN},
		{Name: Ridge, Reads: Weighted, Decode: decodeRidge, Targets: []design.Target{design.Number}},
		givenKind(),
	}
}

// Kind is a sort of model that a spec can name.
type Kind struct {
	Name  string
	Reads Reads
	// Targets lists what the model can learn. The default is classes.
	Targets []design.Target
	// Decode reads the model's options with Declaration.Decode, and checks them.
	Decode func(*Declaration) (Learner, error)
}

// Declaration is a model's entry in a spec while it is decoded.
type Declaration struct {
	Node   *spec.Node
	Inputs *input.Resolver
	common struct {
		// Kind names the sort of model.
		Kind string `yaml:"kind"`
		// Name is what results call the model.
		Name string `yaml:"name,omitempty"`
		// Tune maps options to the values to try. Each fit chooses on the development part,
		// or else by inner folds of its training part.
		Tune *spec.Node `yaml:"tune,omitempty"`
		// SelfTrain lets the model take in the test texts that it is surest of, under its own labels.
		SelfTrain bool `yaml:"self-train,omitempty"`
	}
}

// Decode fills a model's options. An entry that is only a name leaves their defaults.
func (d *Declaration) Decode(options ...any) error {
	if !d.Node.IsMapping() {
		return nil
	}
	return d.Node.Decode(append(options, &d.common)...)
}

// Catalog reads a spec's models.
type Catalog struct {
	Kinds  []Kind
	Inputs *input.Resolver
}

// Read decodes an entry: the name of a kind, or a mapping with the key kind and its options.
// An absent node gives the default.
func (c Catalog) Read(node *spec.Node) (*Model, error) {
	wanted := cmp.Or(node.Text(), node.At("kind").Text(), Default)
	if node.IsList() {
		return nil, node.Errorf("expected one model, not a list")
	}
	var names []string
	for _, k := range c.Kinds {
		if names = append(names, k.Name); k.Name == wanted {
			return c.read(k, node)
		}
	}
	return nil, node.Unknown("model", wanted, names)
}

// ReadAll decodes the list of models under a key, or else gives the key one kind as its default.
func (c Catalog) ReadAll(parent *spec.Node, key, fallback string) (models []*Model, err error) {
	if own, _ := parent.At(key).Entries(); len(own) == 1 && own[0].Key == fallback && own[0].IsMapping() {
		// A path such as models.ridge.alpha, in a sweep or --set, has led into the default.
		if err := parent.Put(key, own[0].Replaced("kind", own[0].With(fallback))); err != nil {
			return nil, err
		}
	}
	entries := parent.At(key).Items()
	if len(entries) == 0 {
		parent.Default(key, fallback)
		entries = append(entries, parent.At(key))
	}
	for _, entry := range entries {
		m, err := c.Read(entry)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(models, func(other *Model) bool { return other.Name == m.Name }) {
			return nil, entry.Errorf("two models are called %s; give one a `name`", m.Name)
		}
		models = append(models, m)
	}
	return models, nil
}

func (c Catalog) read(k Kind, node *spec.Node) (m *Model, err error) {
	d := &Declaration{Node: node, Inputs: c.Inputs}
	d.common.Kind = k.Name
	m = &Model{Name: k.Name, Kind: k.Name, Reads: k.Reads, Targets: k.Targets, Code: task.OutsideCode(k.Decode)}
	if m.Learner, err = k.Decode(d); err != nil {
		return nil, err
	}
	m.SelfTrain = d.common.SelfTrain
	m.Name = cmp.Or(d.common.Name, m.Title())
	m.Candidates, err = c.candidates(k, node)
	return m, err
}
