package corpus

import (
	"cmp"
	"slices"
)

// loneStretches is the number of parts that a single text or group is cut into.
const loneStretches = 20

// UnitKind says what a class's units are.
type UnitKind string

// The kinds of unit.
const (
	Groups UnitKind = "groups"
	Texts  UnitKind = "texts"
	// Restored units replace shuffled documents, which share every speech among them.
	Restored UnitKind = "stretches of the text in its original order"
	// Lone units are all there is where a class has one text or group. They say
	// nothing of how much that class's authors or texts would differ.
	Lone UnitKind = "stretches of a single text or group"
)

// ClassUnits is a label's units. Each lists positions in Corpus.Sentences.
type ClassUnits struct {
	Kind  UnitKind
	Units [][]int
}

// Divide returns the units of each label, for tests that compare classes unit by unit. A
// text that several groups of a class have copied goes to the first of them. A class of one
// unit is cut into stretches, and so is one whose sentences were shuffled among its texts.
func (u Units) Divide() map[string]ClassUnits {
	type copyOf struct {
		label string
		first int
	}
	members, owners, first := map[string][]member{}, map[copyOf]string{}, 0
	for i, text := range u.texts {
		unit := u.Of[i]
		if key := (copyOf{text.Label, u.First[i]}); text.Group != "" && u.Words[i] >= formulaWords {
			unit = cmp.Or(owners[key], unit)
			owners[key] = unit
		}
		members[text.Label] = append(members[text.Label], member{&u.texts[i], unit, first})
		first += len(text.Sentences)
	}
	classes := map[string]ClassUnits{}
	for label, texts := range members {
		classes[label] = divide(texts)
	}
	return classes
}

// member is a text with its unit and the position of its first sentence.
type member struct {
	*Text
	unit  string
	first int
}

func divide(texts []member) ClassUnits {
	class, byUnit := ClassUnits{Kind: Texts}, make(map[string]int, len(texts))
	var all []int
	original := map[int]int{}
	for _, text := range texts {
		at, known := byUnit[text.unit]
		if !known {
			at, class.Units = len(class.Units), append(class.Units, nil)
			byUnit[text.unit] = at
		}
		if text.Group != "" {
			class.Kind = Groups
		}
		for i := range text.Sentences {
			class.Units[at], all = append(class.Units[at], text.first+i), append(all, text.first+i)
			if text.Positions != nil {
				original[text.first+i] = text.Positions[i]
			}
		}
	}
	shuffled := len(original) == len(all)
	if shuffled {
		slices.SortStableFunc(all, func(a, b int) int { return cmp.Compare(original[a], original[b]) })
	}
	switch {
	case len(class.Units) == 1:
		return ClassUnits{Lone, cut(all, loneStretches)}
	case shuffled && class.Kind == Texts:
		return ClassUnits{Restored, cut(all, len(texts))}
	}
	return class
}

func cut(sentences []int, n int) [][]int {
	stretches := make([][]int, min(n, len(sentences)))
	for i := range stretches {
		stretches[i] = sentences[i*len(sentences)/len(stretches) : (i+1)*len(sentences)/len(stretches)]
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
