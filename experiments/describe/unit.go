package describe

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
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
	// group is the name that the unit has in every class that it is part of, if it has one.
	group string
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
	kind corpus.UnitKind
	// spare holds the texts that are counted and not compared.
	units, spare []*unit
}

// reader makes units of sentences.
type reader struct {
	words func(sentence string) []string
	types token.Index
	// last holds the latest unit that had each type.
	last []*unit
}

func (r *reader) add(u *unit, sentence string) {
	words := r.words(sentence)
	for i, word := range words {
		id := r.types.ID(word)
		if int(id) == len(r.last) {
			r.last = append(r.last, nil)
		}
		if r.last[id] != u {
			r.last[id], u.types, u.starts = u, append(u.types, id), append(u.starts, int32(u.tokens)+int32(i))
		}
	}
	length := float64(len(words))
	u.sums = u.plus(sums{1, length, length * length}, 1)
}

// tokenised is a corpus as units of numbered words.
type tokenised struct {
	classes map[string]*class
	types   int
	notes   []string
}

func (t tokenised) labels() []string { return slices.Sorted(maps.Keys(t.classes)) }

func tokenise(c *corpus.Corpus, atSpaces bool) tokenised {
	r := &reader{words: c.Tokenizer().Words}
	if atSpaces {
		r.words = func(sentence string) []string { return strings.Fields(strings.ToLower(sentence)) }
	}
	found, sentences := corpus.FindUnits(c), c.Sentences()
	var names []string
	for i, text := range c.Compared() {
		for range text.Sentences {
			names = append(names, found.Of[i])
		}
	}
	classes := map[string]*class{}
	for label, divided := range found.Divide() {
		classes[label] = &class{kind: divided.Kind}
		for _, positions := range divided.Units {
			u := &unit{}
			for _, position := range positions {
				if r.add(u, sentences[position]); divided.Kind == corpus.Groups {
					u.group = names[position]
				}
			}
			if u.tokens > 0 {
				classes[label].units = append(classes[label].units, u)
			} else {
				classes[label].spare = append(classes[label].spare, u)
			}
		}
	}
	r.addSpare(c, classes)
	return tokenised{classes, len(r.last), found.Notes()}
}

func (r *reader) addSpare(c *corpus.Corpus, classes map[string]*class) {
	for _, text := range c.Texts {
		if text.Part != corpus.Spare {
			continue
		}
		u := &unit{}
		for _, sentence := range text.Sentences {
			r.add(u, sentence)
		}
		if classes[text.Label] == nil {
			classes[text.Label] = &class{}
		}
		classes[text.Label].spare = append(classes[text.Label].spare, u)
	}
}
