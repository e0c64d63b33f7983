package design

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// loneStretches is the number of parts that a single text or group is cut into.
const loneStretches = 20

// UnitKind says what a class's units are.
type UnitKind string

// The kinds of unit.
const (
	Groups UnitKind = "groups"
	Texts  UnitKind = "texts"
	Pairs  UnitKind = "pairs"
	// Restored units replace shuffled documents, which share every speech among them.
	Restored UnitKind = "stretches of the text in its original order"
	// Lone units are all there is where a class has one text or group. They say
	// nothing of how much that class's authors or texts would differ.
	Lone UnitKind = "stretches of a single text or group"
)

// Unit is all that an independent unit has of one class and one stratum, or else one version of a pair.
type Unit struct {
	Member
	// Value is what a numeric target asks for. A unit of several values comes once for each.
	Value corpus.Value
	// Sentences lists positions in Corpus.Sentences.
	Sentences []int32
}

// ClassUnits is a label's units.
type ClassUnits struct {
	Kind  UnitKind
	Units []Unit
}

// Divide returns the units of each label, for tests that go unit by unit. A text that several groups
// of a class have copied goes to the first of them. A class of one unit is cut into stretches, and so
// is one whose sentences were shuffled among its texts. Under a numeric target the only label is "".
func (d *Design) Divide() map[string]ClassUnits {
	type copyOf struct {
		label string
		first int32
	}
	members, owners := map[string][]*text{}, map[copyOf]string{}
	for i := range d.texts {
		t := &d.texts[i]
		if key := (copyOf{t.Label, t.first}); t.Group != "" && t.Pair == "" && t.words >= corpus.FormulaWords {
			if owners[key] = cmp.Or(owners[key], t.unit); owners[key] != t.unit {
				given := *t
				given.unit, t = owners[key], &given
			}
		}
		members[t.Label] = append(members[t.Label], t)
	}
	classes := map[string]ClassUnits{}
	for label, texts := range members {
		classes[label] = d.divide(texts)
	}
	return classes
}

func (d *Design) divide(texts []*text) ClassUnits {
	type key struct {
		unit, stratum, pair string
		version             int32
		value               *corpus.Value
	}
	class, at := ClassUnits{Kind: Texts}, map[key]int{}
	shuffled := true
	for _, t := range texts {
		k, sentences := key{t.unit, t.Stratum, t.Pair, t.version, t.value}, d.numbers[t.from:t.to:t.to]
		place, met := 0, false
		if !t.alone {
			place, met = at[k]
		}
		if met {
			class.Units[place].Sentences = append(class.Units[place].Sentences, sentences...)
		} else {
			if !t.alone {
				at[k] = len(class.Units)
			} else if class.Units == nil {
				class.Units = make([]Unit, 0, len(texts))
			}
			member := Member{Unit: t.unit, Label: t.Label, Pair: t.Pair, Stratum: t.Stratum}
			class.Units = append(class.Units, Unit{Member: member, Value: d.Target.of(t.Value), Sentences: sentences})
		}
		if t.Group != "" && d.grouped {
			class.Kind = Groups
		} else if t.Pair != "" && class.Kind == Texts {
			class.Kind = Pairs
		}
		shuffled = shuffled && len(t.Positions) == len(sentences)
	}
	switch {
	case len(class.Units) == 1:
		return ClassUnits{Lone, cut(class.Units[0], d.inOrder(texts, shuffled), loneStretches)}
	case shuffled && class.Kind == Texts:
		return ClassUnits{Restored, cut(class.Units[0], d.inOrder(texts, shuffled), len(texts))}
	}
	return class
}

// inOrder returns the sentences of some texts as they were written.
func (d *Design) inOrder(texts []*text, shuffled bool) (all []int32) {
	original := map[int32]int{}
	for _, t := range texts {
		all = append(all, d.numbers[t.from:t.to]...)
		for i, position := range t.Positions {
			original[t.from+int32(i)] = position
		}
	}
	if shuffled {
		slices.SortStableFunc(all, func(a, b int32) int { return cmp.Compare(original[a], original[b]) })
	}
	return all
}

// cut returns n stretches of some sentences, each a unit by itself and otherwise like a given one.
func cut(like Unit, sentences []int32, n int) []Unit {
	like.Unit = ""
	stretches := slices.Repeat([]Unit{like}, min(n, len(sentences)))
	for i := range stretches {
		stretches[i].Sentences = sentences[i*len(sentences)/len(stretches) : (i+1)*len(sentences)/len(stretches)]
	}
	return stretches
}

// Caveat says what a test across units of this kind cannot show, if there is such a thing.
func (k UnitKind) Caveat() string {
	switch k {
	case Lone:
		return "is a single text or group, so a finding holds for that one and may not for its variety; add others"
	case Restored:
		return "names no speakers, so a finding may be the habit or the subject of a few of them"
	}
	return ""
}
