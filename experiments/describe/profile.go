package describe

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// A unit is a group, or a text where there are no groups.
type unit struct {
	group   string
	tokens  []int32
	lengths []float64
}

type class struct {
	label string
	units []*unit
	spare unit
	// types is the size of the corpus's vocabulary.
	types int
}

type profile struct {
	Label             string
	Sentences, Tokens int
	Mean, SD, TTR     float64
}

// tokenise returns the classes in the order of their labels.
func tokenise(c *corpus.Corpus, atSpaces bool) []*class {
	tokenizer := token.For(c.Language)
	words := tokenizer.Words
	if atSpaces {
		words = func(sentence string) []string { return strings.Fields(strings.ToLower(sentence)) }
	}
	types, classes, units := map[string]int32{}, map[string]*class{}, map[[2]string]*unit{}
	for _, text := range c.Texts {
		classes[text.Label] = cmp.Or(classes[text.Label], &class{label: text.Label})
		owner, key := classes[text.Label], [2]string{text.Label, cmp.Or(text.Group, "\x00"+text.ID)}
		if text.Part == corpus.Spare {
			units[key] = &owner.spare
		} else if units[key] == nil {
			units[key] = &unit{group: key[1]}
			owner.units = append(owner.units, units[key])
		}
		for _, sentence := range text.Sentences {
			units[key].add(words(sentence), types)
		}
	}
	sorted := slices.SortedFunc(maps.Values(classes), func(a, b *class) int { return cmp.Compare(a.label, b.label) })
	for _, class := range sorted {
		class.types = len(types)
	}
	return sorted
}

func (u *unit) add(words []string, types map[string]int32) {
	for _, word := range words {
		id, known := types[word]
		if !known {
			id = int32(len(types))
			types[word] = id
		}
		u.tokens = append(u.tokens, id)
	}
	u.lengths = append(u.lengths, float64(len(words)))
}

func (c *class) profile() profile {
	units := append(slices.Clone(c.units), &c.spare)
	var lengths []float64
	for _, u := range units {
		lengths = append(lengths, u.lengths...)
	}
	p := profile{Label: c.label, Sentences: len(lengths), Tokens: size(units)}
	p.Mean, p.SD = stat.PopMeanStdDev(lengths, nil)
	p.TTR = typeTokenRatio(units, p.Tokens, make([]bool, c.types))
	return p
}

func size(units []*unit) int {
	tokens := 0
	for _, u := range units {
		tokens += len(u.tokens)
	}
	return tokens
}

// typeTokenRatio gives the types per 100 among the units' first tokens.
func typeTokenRatio(units []*unit, tokens int, seen []bool) float64 {
	clear(seen)
	left := tokens
	for _, u := range units {
		taken := u.tokens[:min(left, len(u.tokens))]
		for _, id := range taken {
			seen[id] = true
		}
		left -= len(taken)
	}
	types := 0
	for _, is := range seen {
		if is {
			types++
		}
	}
	return 100 * float64(types) / float64(tokens)
}
