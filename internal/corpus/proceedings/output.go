package proceedings

import (
	"cmp"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/table"
)

// Corpus returns the original or the translated side of the speeches that have a
// variety. Speakers are its groups, and the two sides align sentence by sentence.
func (r *Result) Corpus(translated bool) *corpus.Corpus {
	c := &corpus.Corpus{Warnings: r.Warnings}
	for _, speech := range r.Speeches {
		if speech.Variety == "" {
			continue
		}
		text := corpus.Text{ID: speech.ID, Label: speech.Variety, Group: speech.Person}
		for _, pair := range speech.Pairs {
			if translated {
				text.Sentences = append(text.Sentences, pair.Target)
			} else {
				text.Sentences = append(text.Sentences, pair.Source)
			}
		}
		c.Texts = append(c.Texts, text)
	}
	return c
}

// Aligned returns a row for each pair of sentences, those without a variety too.
func (r *Result) Aligned() *table.Table {
	t := table.New("sitting", "speech", "speaker", "variety", "original", "translation")
	for _, speech := range r.Speeches {
		for _, pair := range speech.Pairs {
			t.Add(speech.Sitting, speech.ID, cmp.Or(speech.Person, speech.Name), speech.Variety, pair.Source, pair.Target)
		}
	}
	return t
}

// Speakers returns what was decided for each name, and on what basis.
func (r *Result) Speakers() *table.Table {
	type decision struct {
		name string
		Speaker
	}
	speeches := map[decision]int{}
	for _, speech := range r.Speeches {
		speeches[decision{speech.Name, *speech.Speaker}]++
	}
	t := table.New("name", "speaker", "birthplace", "region", "variety", "basis", "speeches")
	for _, d := range slices.SortedFunc(maps.Keys(speeches), func(a, b decision) int {
		return slices.Compare([]string{a.name, a.Person, a.Region, a.Basis}, []string{b.name, b.Person, b.Region, b.Basis})
	}) {
		t.Add(d.name, d.Person, d.Birthplace, d.Region, d.Variety, d.Basis, speeches[d])
	}
	return t
}

// Open returns the questions that have no correction, as the review lays them out.
func (r *Result) Open() *table.Table {
	t := table.New(reviewColumns()...)
	for _, question := range r.Questions {
		t.Add(question.cells()...)
	}
	return t
}
