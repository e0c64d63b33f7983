package usage

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/run/memo"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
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
	kind   design.UnitKind
	units  []unit
	tokens int
}

type unit struct {
	design.Member
	sentences shift.Unit
}

func sentencesOf(units []unit) []shift.Unit {
	return lists.Map(units, func(u unit) shift.Unit { return u.sentences })
}

func tokenise(c *corpus.Corpus, d *design.Design) *text {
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
	t.words, t.notes = t.index.Strings, d.Notes
	for label, divided := range d.Divide() {
		class := class{kind: divided.Kind}
		for _, each := range divided.Units {
			sentences := make(shift.Unit, len(each.Sentences))
			for i, position := range each.Sentences {
				sentences[i] = numbered[position]
			}
			if size := sentences.Size(); size > 0 {
				class.units, class.tokens = append(class.units, unit{each.Member, sentences}), class.tokens+size
			}
		}
		t.classes[label] = class
	}
	return t
}

func (t *text) units(sides [2]variety) [2][]shift.Unit {
	return [2][]shift.Unit{sentencesOf(t.class(sides[0]).units), sentencesOf(t.class(sides[1]).units)}
}

// permuted returns the sides under one of the null's permutations, if the units allow so many.
func (t *text) permuted(sides [2]variety, number int, random *rand.Rand) (units [2][]shift.Unit, made bool) {
	var members []design.Member
	var sizes []int
	for side, v := range sides {
		for _, u := range t.class(v).units {
			u.Label = strconv.Itoa(side)
			members, sizes = append(members, u.Member), append(sizes, u.sentences.Size())
		}
	}
	ways, observed := design.NewNull(members).Matched("0", sizes, number+1, random), t.units(sides)
	if len(ways) <= number {
		return units, false
	}
	return design.Pick(ways[number], slices.Concat(observed[:]...)), true
}

// mapped returns the side that the paper's method maps onto the other.
func (p *pair) mapped(t *text) int {
	if secondIsSmaller := t.class(p.sides[1]).tokens < t.class(p.sides[0]).tokens; secondIsSmaller == (p.Map == "smaller") {
		return 1
	}
	return 0
}
