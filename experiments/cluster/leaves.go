package cluster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
)

const (
	minLeaves = 3
	maxLeaves = 1000
)

// leafSettings says how a corpus is made into the leaves of a tree.
type leafSettings struct {
	By      string
	Samples design.DocumentSettings
	// Inherited marks samples that the spec asks for and not the experiment. They may be meant
	// for a classifier, so texts stay whole where there would be too many to read.
	Inherited bool
	// Disputed is the number of disputed texts at the corpus's end.
	Disputed int
}

// leaves are documents whose Unit names what they were cut from. The disputed ones come last.
type leaves struct {
	documents []design.Document
	known     int
	// units names the independent unit, such as the group, of what they were cut from.
	units map[string]string
}

func (l leafSettings) cut(c *corpus.Corpus, tokens []int, units *design.Design, output *results.Output) (leaves, error) {
	made := l.wholes(c, units)
	if l.Samples.Size() > 0 {
		if samples := l.samples(tokens, made); l.Inherited && len(samples.documents) > chart.MaxLabels && made.known >= minLeaves {
			output.Note(fmt.Sprintf("Texts stay whole, since the spec's documents would make %d leaves. "+
				"For samples, give the experiment `documents` of its own.", len(samples.documents)))
		} else {
			made = samples
		}
	}
	switch {
	case made.known < minLeaves:
		return made, fmt.Errorf("a tree needs %d leaves that are not disputed, and there are %d; add texts, "+
			"or cut them into samples with `documents: {tokens: 5000}`", minLeaves, made.known)
	case len(made.documents) > maxLeaves:
		return made, fmt.Errorf("%d leaves are past the limit of %d; join the texts with `by: group` or `by: class`, "+
			"take larger `documents`, or choose some texts with `where`", len(made.documents), maxLeaves)
	}
	return made, nil
}

// wholes returns the texts, or their groups or classes. A disputed text always stands alone.
func (l leafSettings) wholes(c *corpus.Corpus, units *design.Design) (made leaves) {
	made.units = map[string]string{}
	texts, next := c.Compared(), int32(0)
	names, at := corpus.ShortNames(texts), map[string]int{}
	for i, name := range names {
		text, known := &texts[i], i < len(texts)-l.Disputed
		if known && l.By == "group" {
			name = cmp.Or(text.Group, name)
		} else if known && l.By == "class" {
			name = cmp.Or(text.Label, name)
		}
		leaf, met := at[name]
		if !met || !known {
			leaf, at[name] = len(made.documents), len(made.documents)
			made.documents = append(made.documents, design.Document{ID: name, Unit: name, Label: text.Label})
			if known {
				made.units[name] = units.UnitOf(i)
			}
		}
		d := &made.documents[leaf]
		if d.Label != text.Label || !known {
			d.Label = ""
		}
		for range text.Sentences {
			d.Sentences, next = append(d.Sentences, next), next+1
		}
		if known {
			made.known = len(made.documents)
		}
	}
	return made
}

// samples leaves whole what is too short for two samples.
func (l leafSettings) samples(tokens []int, wholes leaves) (made leaves) {
	made.units = wholes.units
	cutter := design.Cutter{DocumentSettings: l.Samples, Tokens: tokens, Seed: 1}
	for i, whole := range wholes.documents {
		pieces, _ := cutter.Cut([]design.Document{whole})
		for n := range pieces {
			pieces[n].ID, pieces[n].Unit = fmt.Sprintf("%s#%d", whole.ID, n+1), whole.Unit
		}
		if len(pieces) < 2 {
			pieces = []design.Document{whole}
		}
		if made.documents = append(made.documents, pieces...); i < wholes.known {
			made.known = len(made.documents)
		}
	}
	return made
}

func (l leaves) names() (names []string) {
	return lists.Map(l.documents, func(d design.Document) string { return d.ID })
}

func (l leaves) unitNames() (units []string) {
	return lists.Map(l.documents, func(d design.Document) string { return l.units[d.Unit] })
}

func (l leaves) labels() (labels []string) {
	return lists.Map(l.documents, func(d design.Document) string { return d.Label })
}

// classes returns the sorted labels, or none if all leaves have the same, or each its own.
func (l leaves) classes() []string {
	classes := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(l.labels()))), func(label string) bool { return label == "" })
	if len(classes) < 2 || len(classes) == l.known {
		return nil
	}
	return classes
}
