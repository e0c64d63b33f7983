package keyness

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/learn/ngram"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/keyness"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// findings is what a survey gave.
type findings struct {
	Corpus, Title, Set string
	Comparisons        []comparison
	Warnings, Notes    []string
}

// counted holds a corpus's units as documents, with their sizes in symbols.
type counted struct {
	*feature.Counter
	documents []split.Document
	sizes     []float64
}

func (s *survey) run(ctx context.Context) (findings, error) {
	source := s.Extractor.Corpus
	f := findings{Corpus: source.Name, Title: source.Title(), Set: s.Set}
	c, err := source.Load(ctx)
	if err != nil {
		return f, err
	}
	units, err := s.count(ctx, s.documents(c, &f))
	if err != nil {
		return f, err
	}
	for _, contrast := range s.Contrasts {
		keys, err := units.compare(ctx, contrast, float64(s.Prior))
		if err != nil {
			return f, err
		}
		if len(keys) == 0 {
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s is left out for %s %s: there is nothing to count.", s.Set, source.Name, contrast.Classes))
			continue
		}
		f.Comparisons = append(f.Comparisons, s.summarise(contrast, keys))
	}
	return f, s.quote(ctx, c, f.Comparisons)
}

// documents makes a document of each unit of the compared classes, and notes what the units are.
func (s *survey) documents(c *corpus.Corpus, f *findings) (documents []split.Document) {
	classes := corpus.Divide(c)
	for _, label := range s.Extractor.Corpus.Classes {
		if !slices.ContainsFunc(s.Contrasts, func(c contrast) bool { return slices.Contains(c.Classes, label) }) {
			continue
		}
		class := classes[label]
		f.Notes = append(f.Notes, fmt.Sprintf("The tests for %s take their variance from %s.", f.Corpus, class.Kind))
		if class.Kind.Caveat() != "" {
			f.Warnings = append(f.Warnings, fmt.Sprintf("A class of %s %s.", f.Corpus, class.Kind.Caveat()))
		}
		for _, sentences := range class.Units {
			d := split.Document{Label: label}
			for _, sentence := range sentences {
				d.Sentences = append(d.Sentences, int32(sentence))
			}
			documents = append(documents, d)
		}
	}
	return documents
}

func (s *survey) count(ctx context.Context, documents []split.Document) (*counted, error) {
	text, err := s.Extractor.Text(ctx, documents)
	c := &counted{s.Extractor.Counter(documents), documents, make([]float64, len(documents))}
	for i, symbols := range text.Documents {
		c.sizes[i] = float64(len(slices.DeleteFunc(symbols, func(symbol int32) bool { return symbol == ngram.Break })))
	}
	return c, err
}

// key is a named feature with its corrected p-value.
type key struct {
	keyness.Key
	Name string
	Q    float64
}

// compare returns the features that are most frequent on both sides together, strongest evidence first.
func (c *counted) compare(ctx context.Context, contrast contrast, prior float64) ([]key, error) {
	var rows [2][]int
	for side, labels := range contrast.sides() {
		for i, d := range c.documents {
			if c.sizes[i] > 0 && slices.Contains(labels, d.Label) {
				rows[side] = append(rows[side], i)
			}
		}
	}
	counts, columns, err := c.Pick(ctx, slices.Concat(rows[:]...))
	if err != nil || rows[0] == nil || rows[1] == nil {
		return nil, err
	}
	keys, p := make([]key, len(columns)), make([]float64, len(columns))
	for i, k := range keyness.Compare(c.units(counts, rows[0], columns), c.units(counts, rows[1], columns), len(columns), prior) {
		keys[i], p[i] = key{Key: k, Name: counts.Names[columns[i]]}, k.P
	}
	for i, q := range stats.BenjaminiHochberg(p) {
		keys[i].Q = q
	}
	slices.SortStableFunc(keys, func(a, b key) int {
		return cmp.Or(cmp.Compare(math.Abs(b.Score), math.Abs(a.Score)), cmp.Compare(b.G2, a.G2))
	})
	return keys, ctx.Err()
}

func (c *counted) units(counts *ngram.Counts, rows, columns []int) []keyness.Unit {
	units := make([]keyness.Unit, len(rows))
	for i, row := range counts.Take(rows, columns).Rows {
		units[i].Size = c.sizes[rows[i]]
		for k, column := range row.Columns {
			units[i].Counts = append(units[i].Counts, keyness.Count{Feature: int(column), Times: float64(row.Values[k])})
		}
	}
	return units
}
