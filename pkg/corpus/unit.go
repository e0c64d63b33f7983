package corpus

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"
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

// Divide returns the units of each label: its groups, and its texts where these have
// none. The copies of a text are one unit.
func Divide(c *Corpus) map[string]ClassUnits {
	members, first := map[string][]member{}, 0
	for _, text := range c.Compared() {
		members[text.Label] = append(members[text.Label], member{text, first})
		first += len(text.Sentences)
	}
	classes := map[string]ClassUnits{}
	for label, texts := range members {
		classes[label] = divide(texts)
	}
	return classes
}

// member is a text with the position of its first sentence.
type member struct {
	Text
	first int
}

func (m member) key() string {
	if m.Group != "" {
		return m.Group
	}
	sum := sha256.Sum256([]byte(strings.Join(m.Sentences, "\n")))
	return string(sum[:])
}

func divide(texts []member) ClassUnits {
	class, byKey := ClassUnits{Kind: Texts}, map[string]int{}
	var all []int
	original := map[int]int{}
	for _, text := range texts {
		key := text.key()
		at, known := byKey[key]
		if !known {
			at, class.Units = len(class.Units), append(class.Units, nil)
			byKey[key] = at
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
