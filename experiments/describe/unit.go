package describe

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// sums are what the mean and the deviation of sentence length follow from.
type sums struct{ sentences, tokens, squares float64 }

func (s sums) plus(other sums, times float64) sums {
	return sums{s.sentences + times*other.sentences, s.tokens + times*other.tokens, s.squares + times*other.squares}
}

func (s sums) mean() float64 { return s.tokens / s.sentences }

func (s sums) sd() float64 { return math.Sqrt(max(0, s.squares/s.sentences-s.mean()*s.mean())) }

type unit struct {
	sums
	label string
	// group is the name that the unit has in every class that it is part of, if it has one.
	group string
	level
	// types lists the unit's words once each, and starts how many tokens come before each's first.
	types, starts []int32
}

// opening returns the types among the unit's first tokens, and how many tokens there are.
func (u *unit) opening(tokens float64) ([]int32, float64) {
	if u.tokens <= tokens {
		return u.types, u.tokens
	}
	count, _ := slices.BinarySearch(u.starts, int32(tokens))
	return u.types[:count], tokens
}

func total(units []*unit) (all sums) {
	for _, u := range units {
		all = all.plus(u.sums, 1)
	}
	return all
}

type class struct {
	kind design.UnitKind
	// spare holds the texts that are counted and not compared.
	units, spare []*unit
}

// reader makes units of sentences.
type reader struct {
	// words appends the numbers of a sentence's words.
	words func(to []int32, sentence string) []int32
	index token.Index
	// last holds the latest unit that had each type, counting from 1.
	last  []int32
	units int32
	// These serve one unit after another.
	ids, types, starts []int32
}

func newReader(tokenizer token.Tokenizer, atSpaces bool) *reader {
	r := &reader{}
	number := tokenizer.Numbering(&r.index)
	r.words = func(to []int32, sentence string) []int32 {
		if atSpaces {
			for word := range strings.FieldsSeq(strings.ToLower(sentence)) {
				to = append(to, r.index.ID(word))
			}
			return to
		}
		for start, end := range tokenizer.Spans(sentence) {
			to = append(to, number(sentence, start, end))
		}
		return to
	}
	return r
}

func (r *reader) unit(sentences []string) *unit {
	u := &unit{}
	r.units, r.types, r.starts = r.units+1, r.types[:0], r.starts[:0]
	for _, sentence := range sentences {
		r.ids = r.words(r.ids[:0], sentence)
		r.last = append(r.last, make([]int32, len(r.index.Strings)-len(r.last))...)
		for i, id := range r.ids {
			if r.last[id] != r.units {
				r.last[id], r.types, r.starts = r.units, append(r.types, id), append(r.starts, int32(u.tokens)+int32(i))
			}
		}
		length := float64(len(r.ids))
		u.sums = u.plus(sums{1, length, length * length}, 1)
	}
	u.types, u.starts = slices.Clone(r.types), slices.Clone(r.starts)
	return u
}

// tokenised is a corpus as units of numbered words.
type tokenised struct {
	classes map[string]*class
	types   int
	notes   []string
}

func (t tokenised) labels() []string { return slices.Sorted(maps.Keys(t.classes)) }

func tokenise(c *corpus.Corpus, d *design.Design, atSpaces bool) tokenised {
	r, sentences := newReader(c.Tokenizer(), atSpaces), c.Sentences()
	classes, own := map[string]*class{}, []string{}
	for label, divided := range d.Divide() {
		classes[label] = &class{kind: divided.Kind}
		for _, each := range divided.Units {
			own = own[:0]
			for _, position := range each.Sentences {
				own = append(own, sentences[position])
			}
			u := r.unit(own)
			u.label, u.level = label, level{each.Stratum, each.Pair}
			if divided.Kind == design.Groups || each.Pair != "" {
				u.group = each.Unit
			}
			if u.tokens > 0 {
				classes[label].units = append(classes[label].units, u)
			} else {
				classes[label].spare = append(classes[label].spare, u)
			}
		}
	}
	r.addSpare(c, classes)
	return tokenised{classes, len(r.last), d.Notes}
}

func (r *reader) addSpare(c *corpus.Corpus, classes map[string]*class) {
	for _, text := range c.Texts {
		if text.Part != corpus.Spare {
			continue
		}
		if classes[text.Label] == nil {
			classes[text.Label] = &class{}
		}
		classes[text.Label].spare = append(classes[text.Label].spare, r.unit(text.Sentences))
	}
}
