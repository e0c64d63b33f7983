// Package corpus holds labelled texts in memory, whatever format they came from.
package corpus

import (
	"maps"
	"slices"
)

// Part is the side of a given split that a text belongs to.
type Part string

// The parts that a corpus may come with.
const (
	Unassigned Part = ""
	Train      Part = "train"
	Test       Part = "test"
	// Spare texts are counted in corpus statistics and are never compared.
	Spare Part = "spare"
)

// Text is one row, file, speech or released document.
type Text struct {
	// ID is unique in its corpus, equal across aligned translations, and no absolute path.
	ID    string
	Label string
	// Group names the author, speaker or book. It is empty where there are no groups.
	Group string
	Part  Part
	// Sentences may hold empty strings, which keep translations aligned.
	Sentences []string
	// Positions gives each sentence's place among its class's sentences before they
	// were shuffled. It is nil where the texts stand in their original order.
	Positions []int
	// Tags has one entry for each sentence. It is nil unless the files came tagged.
	Tags []Tagged
}

// Tagged is a sentence's tokens with their parts of speech and entity types.
type Tagged struct {
	Tokens []string
	UPOS   []string
	// Entities holds a type such as ORG, or "" outside entities.
	Entities []string
}

// Corpus is a list of texts in one language.
type Corpus struct {
	Language string
	Texts    []Text
	// Warnings count what the reader left out, and say why.
	Warnings []string
}

// Classes returns the sorted labels of the texts that can be compared.
func (c *Corpus) Classes() []string {
	labels := map[string]bool{}
	for _, text := range c.Texts {
		if text.Part != Spare {
			labels[text.Label] = true
		}
	}
	return slices.Sorted(maps.Keys(labels))
}

// Grouped reports whether any text names a group.
func (c *Corpus) Grouped() bool {
	return slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Group != "" })
}

// Presplit reports whether the corpus came with a test part.
func (c *Corpus) Presplit() bool {
	return slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Part == Test })
}

// AlignedWith reports whether two corpora have the same texts, sentence for sentence.
func (c *Corpus) AlignedWith(other *Corpus) bool {
	return slices.EqualFunc(c.Texts, other.Texts, func(a, b Text) bool {
		return a.ID == b.ID && a.Label == b.Label && a.Part == b.Part && len(a.Sentences) == len(b.Sentences)
	})
}
