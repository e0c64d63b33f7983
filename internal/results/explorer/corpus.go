package explorer

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/concordance"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// Corpus is what the page shows of a corpus.
type Corpus struct {
	Name, Title, Language string
	// Classes names the classes, that of the disputed texts last.
	Classes []string
	// Disputed reports whether there are such texts.
	Disputed bool
	Layers   []Layer
	// Dense lists the feature sets that are no counts, and so have no lines.
	Dense []SetName

	// Texts are as the layers' readers number them. Class and Unit have an entry for each.
	Texts []corpus.Text `json:"-"`
	Class []int         `json:"-"`
	Unit  []string      `json:"-"`
}

// Layer is a corpus read as one kind of symbol.
type Layer struct {
	concordance.Notation
	Read concordance.Reader `json:"-"`
	Sets []Set
}

// Set is a feature set, counted in the whole corpus.
type Set struct {
	SetName
	Counts
}

// SetName is what links find a set by.
type SetName struct {
	Name, Title string
	// Experiments are those that count the set so. Another may read it without its accents.
	Experiments []string
	// Words marks the set in which a word is looked up whose set is not known.
	Words bool
}

// Counts is as feature.ClassCounts.
type Counts struct {
	Features     []string
	Counts       [][]int
	Sizes, Range []int
}

// Add gives the corpus a set, and the layer of its symbols unless it has that.
func (c *Corpus) Add(notation concordance.Notation, read concordance.Reader, set Set) {
	at := slices.IndexFunc(c.Layers, func(layer Layer) bool { return layer.Notation == notation })
	if at < 0 {
		at, c.Layers = len(c.Layers), append(c.Layers, Layer{Notation: notation, Read: read})
	}
	c.Layers[at].Sets = append(c.Layers[at].Sets, set)
}

// MostFeatures is the number of a set's features that a plot can show, and whose counts take a small part of some bytes.
func (c Corpus) MostFeatures(budget int) int { return min(5000, 1+budget/20/(len(c.Classes)+4)) }

// head is the part of a corpus that all its layers share.
type head struct {
	Corpus
	// Shares says how much of each class's text the page holds, and Seed which.
	Shares []float64
	Seed   int
	// ID, Class, Unit and each of Fields have an entry for each excerpt. A unit that is its text is empty.
	ID, Unit []string
	Class    []int
	Fields   map[string][]string
}

// Encode returns a corpus as elements of the page, in at most so many bytes unless its feature sets
// alone take more. What does not fit whole is sampled.
func (c Corpus) Encode(ctx context.Context, budget int) (string, error) {
	// English prose takes about this much of the page for each of its bytes.
	const expectedRatio, attempts = 0.38, 4
	room := float64(budget) / expectedRatio / float64(len(c.Layers))
	for attempt := 1; ; attempt++ {
		excerpts, shares, size := c.sample(room)
		encoded, err := c.encode(ctx, excerpts, shares)
		if err != nil || len(encoded) <= budget || attempt == attempts {
			return encoded, err
		}
		room = 0.95 * float64(size) * float64(budget) / float64(len(encoded))
	}
}

func (c Corpus) encode(ctx context.Context, excerpts []excerpt, shares []float64) (string, error) {
	first, err := element("corpus", c.head(excerpts, shares), nil)
	if err != nil {
		return "", err
	}
	elements := []string{first}
	for _, layer := range c.Layers {
		e := newEncoder(layer)
		for _, x := range excerpts {
			if ctx.Err() != nil {
				return "", ctx.Err()
			}
			e.addExcerpt(c.Texts[x.text], x)
		}
		encoded, err := e.element("layer")
		if err != nil {
			return "", err
		}
		elements = append(elements, encoded)
	}
	return strings.Join(elements, ""), nil
}

func (c Corpus) head(excerpts []excerpt, shares []float64) head {
	h := head{Corpus: c, Shares: shares, Seed: sampleSeed, Fields: map[string][]string{}}
	for i, x := range excerpts {
		text, unit := &c.Texts[x.text], c.Unit[x.text]
		if unit == text.ID {
			unit = ""
		}
		h.ID, h.Unit, h.Class = append(h.ID, text.ID), append(h.Unit, unit), append(h.Class, c.Class[x.text])
		set := func(name, value string) {
			if value != "" && h.Fields[name] == nil {
				h.Fields[name] = make([]string, len(excerpts))
			}
			if value != "" {
				h.Fields[name][i] = value
			}
		}
		set("part", string(text.Part))
		for k, name := range text.Fields.Names {
			set(name, text.Fields.Values[k])
		}
	}
	return h
}

// NewCorpus takes a corpus's compared texts and their units. Texts past the last unit are the disputed ones.
func NewCorpus(name, title string, texts *corpus.Corpus, units []string) Corpus {
	c := Corpus{Name: name, Title: title, Language: texts.Language, Texts: texts.Compared(), Unit: units}
	known := c.Texts[:len(units)]
	c.Disputed = len(known) < len(c.Texts)
	numbers := map[string]int{}
	for i := range known {
		numbers[known[i].Label] = 0
	}
	c.Classes = slices.Sorted(maps.Keys(numbers))
	for number, label := range c.Classes {
		numbers[label] = number
	}
	for i := range known {
		c.Class = append(c.Class, numbers[known[i].Label])
	}
	for _, text := range c.Texts[len(known):] {
		c.Class, c.Unit = append(c.Class, len(numbers)), append(c.Unit, text.ID)
	}
	if c.Disputed {
		c.Classes = append(c.Classes, concordance.Disputed)
	}
	return c
}
