package study

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// MaxGrid limits the tasks of one experiment.
const MaxGrid = 100_000

// CheckGrid refuses an experiment whose dimensions multiply to more than MaxGrid tasks.
func (e *Experiment) CheckGrid(dimensions ...int) error {
	size := 1.0
	for _, dimension := range dimensions {
		size *= float64(dimension)
	}
	if size > MaxGrid {
		return e.Node.Errorf("%s expands to %.0f tasks, past the limit of %d; take fewer classes, feature sets or seeds, "+
			"or `classes: [all]` in place of pairs", e.Name, size, MaxGrid)
	}
	return nil
}

// Pick returns the items that a key of the experiment names, which it has decoded into
// names. Where the key is left out it returns all, and notes their names.
func Pick[T any](e *Experiment, key, what string, names *[]string, items []T, name func(T) string) ([]T, error) {
	valid := lists.Map(items, name)
	if !e.Node.At(key).Given() {
		*names = valid
		e.Node.Note(key, valid)
	}
	if len(*names) == 0 {
		return nil, e.Node.At(key).Errorf("%s needs a %s; declare one under %s", e.Name, what, key)
	}
	picked := make([]T, len(*names))
	for i, wanted := range *names {
		at := slices.Index(valid, wanted)
		if at < 0 {
			return nil, e.Node.At(key).Item(i).Unknown(what, wanted, valid)
		}
		picked[i] = items[at]
	}
	return picked, Distinct(e.Node.At(key), *names)
}

// PickCorpora is Pick for the key corpora.
func (e *Experiment) PickCorpora(names *[]string) ([]*source.Corpus, error) {
	picked, err := Pick(e, "corpora", "corpus", names, e.Corpora, func(c *source.Corpus) string { return c.Name })
	for _, c := range picked {
		if kind := e.Node.At("kind").Text(); c.Frequencies != nil && kind != "classify" && kind != "cluster" {
			return nil, e.Node.Errorf("corpus %s is a table of frequencies, which can be classified and clustered; %s needs texts", c.Name, kind)
		}
	}
	return picked, err
}

// PickFeatures is Pick for the key features.
func (e *Experiment) PickFeatures(names *[]string) ([]*feature.Set, error) {
	return Pick(e, "features", "feature set", names, e.Features.Sets, func(s *feature.Set) string { return s.Name })
}

// PickCounted is PickFeatures for a kind that tests one feature at a time. Unless the key names them, it leaves out unions,
// whose members have their turn, and dense features, which are no counts. Where the spec has no features, it takes so many words.
func (e *Experiment) PickCounted(names *[]string, words feature.Top) (counted []*feature.Set, err error) {
	sets, err := e.PickFeatures(names)
	for _, set := range sets {
		own := *set
		if !e.Features.Given {
			own.Top = words
		}
		if e.Node.At("features").Given() || set.Union == nil && !set.Dense() {
			counted = append(counted, &own)
		}
	}
	return counted, err
}

// Distinct refuses a list that is empty or has a value twice.
func Distinct[T comparable](node *spec.Node, values []T) error {
	if len(values) == 0 {
		return node.Errorf("%s is empty", node.Key)
	}
	seen := map[T]bool{}
	for i, value := range values {
		if seen[value] {
			return node.Item(i).Errorf("%s has %v twice", node.Key, value)
		}
		seen[value] = true
	}
	return nil
}
