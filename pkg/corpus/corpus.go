// Package corpus holds labelled texts in memory, whatever format they came from.
//
// A reader, such as package files, gives a [Corpus] of [Text] values, each a list of
// sentences. All later steps number the sentences as [Corpus.Sentences] does, find words with
// [Corpus.Tokenizer], and take what is independent of what from [FindUnits].
package corpus

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Part is the side of a given split that a text belongs to.
type Part string

// The parts that a corpus may come with.
const (
	Unassigned Part = ""
	Train      Part = "train"
	Test       Part = "test"
	// Dev texts lie beside a test part. They serve to choose a model's settings.
	Dev Part = "dev"
	// Spare texts are counted in corpus statistics and are never compared.
	Spare Part = "spare"
)

// Text is one row, file, speech or released document.
type Text struct {
	// ID is unique in its corpus, equal across aligned translations, and no absolute path.
	ID    string
	Label string
	// Labels is nil unless the text has several labels, which Label then joins with commas.
	Labels []string
	// Group names the author, speaker or book. It is empty where there are no groups.
	Group string
	Part  Part
	// Value is the text's number and place, as far as the corpus has them.
	Value
	// Pair names the item that the text is one version of, such as the segment that it translates.
	Pair string
	// Stratum joins the text's levels of the covariates. It is empty where there are none.
	Stratum string
	Fields  Fields
	// Sentences may hold empty strings, which keep translations aligned.
	Sentences []string
	// Positions gives each sentence's place among its class's sentences before they
	// were shuffled. It is nil where the texts stand in their original order.
	Positions []int
	// Tags has one entry for each sentence. It is nil unless the files came tagged.
	Tags []Tagged
	// Lemmas has each sentence's lemmas, with spaces between them. It is nil unless the
	// files came with lemmas.
	Lemmas []string
}

// Value is what can be asked of a text besides its class.
type Value struct {
	Number float64
	Place  Place
}

// Corpus is a list of texts in one language.
type Corpus struct {
	Language string
	// Words says how the user wants words found and folded.
	Words token.Settings
	Texts []Text
	// Number names what the texts' numbers are, such as year, or is empty. Placed means that they have places.
	Number string
	Placed bool
	// Covariates names the fields that the texts' strata join.
	Covariates []string
	// Disputed texts have no label. They are shown and attributed, and never trained on.
	Disputed []Text
	// Warnings count what the reader left out, and say why.
	Warnings []string
}

// Classes returns the sorted labels of the texts that can be compared.
func (c *Corpus) Classes() []string {
	labels := map[string]bool{}
	for _, text := range c.Texts {
		switch {
		case text.Part == Spare:
		case text.Labels == nil:
			labels[text.Label] = true
		default:
			for _, label := range text.Labels {
				labels[label] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(labels))
}

// Tokenizer returns the tokenizer that finds and folds the corpus's words.
func (c *Corpus) Tokenizer() token.Tokenizer { return c.Words.For(c.Language) }

// MultiLabel reports whether any text has several labels.
func (c *Corpus) MultiLabel() bool {
	return slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Labels != nil })
}

// Lemmatised reports whether every text comes with lemmas.
func (c *Corpus) Lemmatised() bool {
	return !slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Lemmas == nil && len(text.Sentences) > 0 })
}

// Grouped reports whether any text names a group.
func (c *Corpus) Grouped() bool {
	return slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Group != "" })
}

// Presplit reports whether the corpus came with a test part.
func (c *Corpus) Presplit() bool { return c.has(Test) }

func (c *Corpus) has(part Part) bool {
	for i := range c.Texts {
		if c.Texts[i].Part == part {
			return true
		}
	}
	return false
}

// Tagged reports whether every text comes with parts of speech.
func (c *Corpus) Tagged() bool {
	return !slices.ContainsFunc(c.Texts, func(text Text) bool { return text.Tags == nil && len(text.Sentences) > 0 })
}

// Compared returns the texts that are not spare. The list may be the corpus's own, so do not change it.
func (c *Corpus) Compared() []Text {
	if !c.has(Spare) {
		return slices.Clip(c.Texts)
	}
	return slices.DeleteFunc(slices.Clone(c.Texts), func(text Text) bool { return text.Part == Spare })
}

// Sentences returns the sentences of all texts that are not spare, in one list. Aligned
// corpora have translations of each other at the same index.
func (c *Corpus) Sentences() []string {
	texts, count := c.Compared(), 0
	for i := range texts {
		count += len(texts[i].Sentences)
	}
	sentences := make([]string, 0, count)
	for i := range texts {
		sentences = append(sentences, texts[i].Sentences...)
	}
	return sentences
}

// Lengths returns the number of words in each of the [Corpus.Sentences].
func (c *Corpus) Lengths() []int { return lists.Map(c.Sentences(), c.Tokenizer().Count) }

// CheckAligned returns an error unless c has the original's texts, sentence for sentence.
func (c *Corpus) CheckAligned(original *Corpus) error {
	ours, theirs := c.Compared(), original.Compared()
	if len(ours) != len(theirs) {
		return fmt.Errorf("it has %d texts and the original has %d", len(ours), len(theirs))
	}
	for i, text := range ours {
		other := theirs[i]
		if text.Label != other.Label || text.Part != other.Part {
			return fmt.Errorf("text %s has another label or part than the original's %s", text.ID, other.ID)
		}
		if len(text.Sentences) != len(other.Sentences) {
			return fmt.Errorf("text %s has %d sentences and the original's %s has %d",
				text.ID, len(text.Sentences), other.ID, len(other.Sentences))
		}
	}
	return nil
}
