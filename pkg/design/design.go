// Package design says what is asked of a corpus, and which of its texts are independent.
//
// A [Design] holds a corpus's texts with their target, units, pairs and covariates. It owns what follows from those:
//
//  1. [Design.Arrange] gives the units their folds, and only then cuts documents.
//  2. From that [Layout], Splits draws the training and test parts of one comparison.
//  3. [Design.Divide] gives tests that fit no model their units.
//  4. A [Null] permutes the target: between units, within pairs, and within the covariates' levels.
package design

import (
	"sync"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// Target is what is asked of a text.
type Target string

// The targets. The zero value is Class.
const (
	Class Target = ""
	// MultiLabel reads a label as a list of classes.
	MultiLabel Target = "labels"
	Number     Target = "number"
	Place      Target = "place"
)

// Numeric reports whether the target is a corpus.Value, and not a label.
func (t Target) Numeric() bool { return t == Number || t == Place }

// of returns the part of a value that is asked for.
func (t Target) of(v corpus.Value) corpus.Value {
	if t == Number {
		return corpus.Value{Number: v.Number}
	}
	return corpus.Value{Place: v.Place}
}

// Design is a corpus and its aligned translations, as a study sees them. No method changes it.
type Design struct {
	Target Target
	// Notes say which texts and groups were joined into units, for a report.
	Notes []string

	texts           []text
	grouped, paired bool
	// assignments keeps the folds of the units, for each protocol and seed.
	assignments *sync.Map
	// numbers counts through the sentences. Documents hold stretches of it.
	numbers []int32
	// tokens returns the length of each sentence of the original.
	tokens func() []int
}

type text struct {
	*corpus.Text
	// Label and value stand in for the text's own, so that they can be permuted. Only the target's is set.
	Label string
	value *corpus.Value
	unit  string
	// corpus.Sentences numbers the text's sentences from from up to to.
	from, to int32
	// These, like unit, are as corpus.Units gives them.
	first, start, words int32
	// version counts the earlier texts of its pair and class.
	version int32
	// alone marks a text without a group that is a unit by itself.
	alone   bool
	partial *partial
}

// New returns the design that asks for the classes of a corpus. Sizes are the original's.
func New(original *corpus.Corpus, translations ...*corpus.Corpus) *Design {
	units, texts := corpus.FindUnits(original, translations...), original.Compared()
	d := &Design{texts: make([]text, len(texts)), assignments: &sync.Map{}, grouped: original.Grouped() && !units.Crossed, Notes: units.Notes()}
	var from int32
	versions := map[[2]string]int32{}
	for i := range texts {
		to := from + int32(len(texts[i].Sentences))
		d.texts[i] = text{Text: &texts[i], Label: texts[i].Label, unit: units.Of[i], from: from, to: to,
			first: int32(units.First[i]), start: int32(units.Start[i]), words: int32(units.Words[i])}
		if key := [2]string{texts[i].Pair, texts[i].Label}; texts[i].Pair != "" {
			d.texts[i].version, d.paired = versions[key], true
			versions[key]++
		}
		d.texts[i].alone = texts[i].Group == ""
		if start := units.Start[i]; start != i {
			d.texts[i].alone, d.texts[start].alone = false, false
		}
		from = to
	}
	if d.paired {
		d.markPartial()
	}
	d.numbers = make([]int32, from)
	for i := range d.numbers {
		d.numbers[i] = int32(i)
	}
	d.tokens = sync.OnceValue(original.Lengths)
	return d
}

// For returns the design with another target. Under a numeric one all texts have the label "".
func (d *Design) For(target Target) *Design {
	asked := *d
	asked.Target, asked.assignments = target, &sync.Map{}
	if !target.Numeric() {
		return &asked
	}
	asked.texts = make([]text, len(d.texts))
	values := map[corpus.Value]*corpus.Value{} // so that equal values have equal pointers
	for i, t := range d.texts {
		value := target.of(t.Value)
		if values[value] == nil {
			values[value] = &value
		}
		t.Label, t.value, t.partial = "", values[value], nil
		asked.texts[i] = t
	}
	return &asked
}
