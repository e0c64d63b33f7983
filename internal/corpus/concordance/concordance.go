// Package concordance shows words and n-grams in their context.
package concordance

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/table/plain"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Passage is a stretch of text that no match leaves, with the items that were counted in it.
type Passage struct {
	Text  string
	Items []string
	// Spans holds each item's start and end in Text, in bytes.
	Spans [][2]int
}

// Add appends an item.
func (p *Passage) Add(item string, start, end int) {
	p.Items, p.Spans = append(p.Items, item), append(p.Spans, [2]int{start, end})
}

// Reader divides a text into passages, each of which the next may overwrite. First is the place of its first sentence in Corpus.Sentences.
type Reader func(text corpus.Text, first int) iter.Seq[Passage]

// Excerpt returns a text with only its sentences from one up to another, for a Reader.
func Excerpt(text corpus.Text, from, to int) corpus.Text {
	text.Sentences = text.Sentences[from:to]
	if text.Lemmas != nil {
		text.Lemmas = text.Lemmas[from:to]
	}
	if text.Tags != nil {
		text.Tags = text.Tags[from:to]
	}
	return text
}

// Words reads each sentence as its folded words.
func Words(tokenizer token.Tokenizer) Reader { return Sentences(tokenizer.Spans, tokenizer.Fold) }

// Spans yields the start and end, in bytes, of each item of a sentence.
type Spans func(sentence string) iter.Seq2[int, int]

// Sentences reads each sentence as some of its stretches, folded.
func Sentences(spans Spans, fold func(string) string) Reader {
	return func(text corpus.Text, _ int) iter.Seq[Passage] {
		return func(yield func(Passage) bool) {
			p := Passage{Items: make([]string, 0, 32), Spans: make([][2]int, 0, 32)}
			for _, sentence := range text.Sentences {
				p = Passage{sentence, p.Items[:0], p.Spans[:0]}
				for start, end := range spans(sentence) {
					p.Add(fold(sentence[start:end]), start, end)
				}
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Query asks for a run of items in one class, or in all if Label is empty.
type Query struct {
	Label string
	Items []string
	// Wildcards makes the items patterns, such as garden*.
	Wildcards bool
}

// Line is one match as it is written, with the text around it.
type Line struct {
	Label, ID          string
	Left, Match, Right string

	order int
}

// Result is the number of matches and some of them, in the corpus's order.
type Result struct {
	Matches int
	Lines   []Line
}

// Find is Search for one word or phrase, as a user types it. It may hold wildcards.
func Find(c *corpus.Corpus, tokenizer token.Tokenizer, label, phrase string, lines int) Result {
	query := Query{label, tokenizer.Patterns(token.Normalise(phrase, c.Language)), true}
	if tokenizer.AtSpaces {
		query = Query{label, tokenizer.Words(phrase), false}
	}
	return Search(c, Words(tokenizer), []Query{query}, lines)[0]
}

// Search answers all queries in one pass over the texts that are not spare. Where a query has more
// matches than lines, it gets a random sample, which is the same each time. With 0 lines it gets all.
func Search(c *corpus.Corpus, read Reader, queries []Query, lines int) []Result {
	samples, byFirst := make([]sample, len(queries)), map[string][]int{}
	var wild []int
	for q, query := range queries {
		if len(query.Items) == 0 {
			continue
		}
		samples[q] = sample{size: lines, random: seed.Stream(0, append([]string{"concordance", query.Label}, query.Items...)...)}
		if first := query.Items[0]; query.Wildcards && strings.Contains(first, token.Wildcard) {
			wild = append(wild, q)
		} else {
			byFirst[first] = append(byFirst[first], q)
		}
	}
	next := 0
	for _, text := range c.Compared() {
		first := next
		next += len(text.Sentences)
		if !slices.ContainsFunc(queries, func(q Query) bool { return q.covers(text) }) {
			continue
		}
		for passage := range read(text, first) {
			for at, item := range passage.Items {
				for _, candidates := range [][]int{byFirst[item], wild} {
					for _, q := range candidates {
						if query := queries[q]; query.covers(text) && query.starts(passage.Items[at:]) {
							samples[q].offer(text, passage.Text, passage.Spans[at][0], passage.Spans[at+len(query.Items)-1][1])
						}
					}
				}
			}
		}
	}
	results := make([]Result, len(queries))
	for q, s := range samples {
		slices.SortFunc(s.Lines, func(a, b Line) int { return cmp.Compare(a.order, b.order) })
		results[q] = s.Result
	}
	return results
}

// In yields the start and end of each match in a passage.
func (q Query) In(p Passage) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := range p.Items {
			if q.starts(p.Items[at:]) && !yield(p.Spans[at][0], p.Spans[at+len(q.Items)-1][1]) {
				return
			}
		}
	}
}

func (q Query) starts(items []string) bool {
	return len(q.Items) > 0 && len(items) >= len(q.Items) && slices.EqualFunc(items[:len(q.Items)], q.Items, q.fits)
}

func (q Query) covers(text corpus.Text) bool { return q.Label == "" || q.Label == text.Label }

func (q Query) fits(item, wanted string) bool {
	return item == wanted || q.Wildcards && token.Fits(wanted, item)
}

// sample is a reservoir of lines.
type sample struct {
	Result
	size   int
	random *rand.Rand
}

func (s *sample) offer(text corpus.Text, passage string, start, end int) {
	s.Matches++
	slot := len(s.Lines)
	if s.size <= 0 || slot < s.size {
		s.Lines = append(s.Lines, Line{})
	} else if slot = s.random.IntN(s.Matches); slot >= s.size {
		return
	}
	s.Lines[slot] = Line{text.Label, text.ID, before(passage, start), plain.OneLine(passage[start:end]), after(passage, end), s.Matches}
}
