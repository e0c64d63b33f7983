package study

import (
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// mostPaired is the number of classes up to which a default compares every pair.
const mostPaired = 10

// Rest is what results call all the classes of a large set but one.
const Rest = "the rest"

// Classes is a sorted set of labels to compare.
type Classes []string

// String returns the form that results use.
func (c Classes) String() string { return results.NameClasses(c) }

// Many says that the classes are too many for every pair to be compared.
func (c Classes) Many() bool { return len(c) > mostPaired }

// Comparisons is the type to decode the key classes into. Its items are "pairs", "all"
// or lists of labels; ClassSets reads them.
type Comparisons []any

// Scaled returns a kind's default comparisons or, where a corpus has too many classes to
// compare every pair, all together.
func (e *Experiment) Scaled(defaults ...any) Comparisons {
	if slices.ContainsFunc(e.Corpora, func(c *source.Corpus) bool { return Classes(c.Classes).Many() }) {
		return Comparisons{"all"}
	}
	return defaults
}

// Contrast sets one class against the others of a set.
type Contrast struct {
	Classes Classes
	First   string
}

// Contrasts gives a pair one contrast, and a larger set one for each of its classes.
func (c Classes) Contrasts() (all []Contrast) {
	firsts := c
	if len(c) == 2 {
		firsts = c[:1]
	}
	return lists.Map(firsts, func(first string) Contrast { return Contrast{c, first} })
}

// Sides returns the first class, and the others.
func (c Contrast) Sides() [2]Classes {
	return [2]Classes{{c.First}, slices.DeleteFunc(slices.Clone(c.Classes), func(label string) bool { return label == c.First })}
}

// Names returns what results call the sides.
func (c Contrast) Names() [2]string {
	if c.Classes.Many() {
		return [2]string{c.First, Rest}
	}
	return [2]string{c.First, c.Sides()[1].String()}
}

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
