package study

import (
	"fmt"
	"slices"
	"strings"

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
	valid := make([]string, len(items))
	for i, item := range items {
		valid[i] = name(item)
	}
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
	return Pick(e, "corpora", "corpus", names, e.Corpora, func(c *source.Corpus) string { return c.Name })
}

// PickFeatures is Pick for the key features.
func (e *Experiment) PickFeatures(names *[]string) ([]*feature.Set, error) {
	return Pick(e, "features", "feature set", names, e.Features.Sets, func(s *feature.Set) string { return s.Name })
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

// Classes is a sorted set of labels to compare.
type Classes []string

// String returns the form that results use, such as England+Ireland. It stands in every
// row of every file, so a long set is given by its ends and its size.
func (c Classes) String() string {
	const mostSpelled = 12
	if len(c) > mostSpelled {
		return fmt.Sprintf("%s to %s (%d classes)", c[0], c[len(c)-1], len(c))
	}
	return strings.Join(c, "+")
}

// Comparisons is the type to decode the key classes into. Its items are "pairs", "all"
// or lists of labels; ClassSets reads them.
type Comparisons []any

// ClassSets expands the experiment's key classes, or else the default, over the labels
// that are offered. Lists in the spec may name any valid label.
func (e *Experiment) ClassSets(defaults Comparisons, offered, valid []string) ([]Classes, error) {
	node := e.Node.At("classes")
	var sets []Classes
	for i, item := range defaults {
		word, _ := item.(string)
		switch at := node.Item(i); {
		case at.IsList():
			set, err := spelledOut(at, valid)
			if err != nil {
				return nil, err
			}
			sets = append(sets, set)
		case word != "pairs" && word != "all":
			return nil, at.Errorf("%s; to name classes, use two brackets: [[A, B]]", spec.Unknown("comparison", word, []string{"pairs", "all"}))
		case len(offered) < 2:
			return nil, at.Errorf("%s needs two classes to compare, and has %q; check the corpus's label", e.Name, offered)
		case word == "all":
			sets = append(sets, offered)
		default:
			if err := e.CheckGrid(len(offered) * (len(offered) - 1) / 2); err != nil {
				return nil, err
			}
			sets = append(sets, pairs(offered)...)
		}
	}
	return distinctSets(node, sets)
}

func spelledOut(node *spec.Node, valid []string) (Classes, error) {
	var set Classes
	for _, item := range node.Items() {
		if !slices.Contains(valid, item.Text()) {
			return nil, item.Unknown("class", item.Text(), valid)
		}
		set = append(set, item.Text())
	}
	slices.Sort(set)
	if set = slices.Compact(set); len(set) < 2 {
		return nil, node.Errorf("a comparison needs two different classes")
	}
	return set, nil
}

func pairs(labels []string) []Classes {
	var sets []Classes
	for i, first := range labels {
		for _, second := range labels[i+1:] {
			sets = append(sets, Classes{first, second})
		}
	}
	return sets
}

func distinctSets(node *spec.Node, sets []Classes) ([]Classes, error) {
	var distinct []Classes
	seen := map[string]Classes{}
	for _, set := range sets {
		if earlier := seen[set.String()]; earlier == nil {
			seen[set.String()], distinct = set, append(distinct, set)
		} else if !slices.Equal(earlier, set) {
			return nil, node.Errorf("%q and %q would both be called %s; compare them in separate experiments",
				[]string(earlier), []string(set), set)
		}
	}
	if distinct == nil {
		return nil, node.Errorf("classes is empty")
	}
	return distinct, nil
}
