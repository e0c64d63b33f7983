package usage

import (
	"slices"

	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// text is a corpus as numbered words.
type text struct {
	words   []string
	index   *token.Index
	classes map[string]class
	// rests holds the sample that is set against a class. An experiment has one for each.
	rests memo.Map[string, class]
	// notes say which texts were joined into units.
	notes []string
}

type class struct {
	kind   corpus.UnitKind
	units  []shift.Unit
	tokens int
}

func tokenise(c *corpus.Corpus) *text {
	t := &text{index: &token.Index{}, classes: map[string]class{}}
	tokenizer := c.Tokenizer()
	number, numbered := tokenizer.Numbering(t.index), [][]int32{}
	var words []int32
	for _, sentence := range c.Sentences() {
		words = words[:0]
		for start, end := range tokenizer.Spans(sentence) {
			words = append(words, number(sentence, start, end))
		}
		numbered = append(numbered, slices.Clone(words))
	}
	units := corpus.FindUnits(c)
	t.words, t.notes = t.index.Strings, units.Notes()
	for label, divided := range units.Divide() {
		class := class{kind: divided.Kind}
		for _, positions := range divided.Units {
			sentences := make(shift.Unit, len(positions))
			for i, position := range positions {
				sentences[i] = numbered[position]
			}
			if size := sentences.Size(); size > 0 {
				class.units, class.tokens = append(class.units, sentences), class.tokens+size
			}
		}
		t.classes[label] = class
	}
	return t
}

func (t *text) units(sides [2]variety) [2][]shift.Unit {
	return [2][]shift.Unit{t.class(sides[0]).units, t.class(sides[1]).units}
}

// mapped returns the side that the paper's method maps onto the other.
func (p *pair) mapped(t *text) int {
	if secondIsSmaller := t.class(p.sides[1]).tokens < t.class(p.sides[0]).tokens; secondIsSmaller == (p.Map == "smaller") {
		return 1
	}
	return 0
}
