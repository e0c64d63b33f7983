package feature

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/design"
)

// richnessWindow is the number of words over which the type–token ratio moves (Covington and McFall 2010).
const richnessWindow = 50

// profile is one document's symbols, of each alphabet that the corpus has.
type profile struct {
	words []int32
	// counts maps an alphabet to the tally of its symbols.
	counts map[string]map[string]float64
}

// A measure needs the words, and perhaps another alphabet.
type measure struct {
	name, needs string
	of          func(profile) float64
}

// measures are those of translationese (Volansky et al. 2015) and of register (Biber 1988).
func measures() []measure {
	perWord := func(tags ...string) func(profile) float64 {
		return func(p profile) float64 { return ratio(p.count("pos", tags...), p.taggedWords()) }
	}
	return []measure{
		{"sentence-length", "words", func(p profile) float64 { return ratio(p.sum("words", one), p.sentences()) }},
		{"word-length", "words", func(p profile) float64 { return p.mean("words", letters) }},
		{"long-words", "words", func(p profile) float64 { return p.mean("words", isLong) }},
		{"type-token-ratio", "words", profile.richness},
		{"punctuation", "punctuation", func(p profile) float64 { return ratio(p.sum("punctuation", one), p.sum("words", one)) }},
		{"lexical-density", "pos", perWord("NOUN", "PROPN", "VERB", "ADJ", "ADV")},
		{"nominality", "pos", func(p profile) float64 { return ratio(p.count("pos", "NOUN"), p.count("pos", "NOUN", "VERB")) }},
		{"pronouns", "pos", perWord("PRON")},
		{"coordinators", "pos", perWord("CCONJ")},
		{"subordinators", "pos", perWord("SCONJ")},
		// The F-score of Heylighen and Dewaele (2002).
		{"formality", "pos", func(p profile) float64 {
			return 50 * (1 + perWord("NOUN", "PROPN", "ADJ", "ADP", "DET")(p) - perWord("PRON", "VERB", "AUX", "ADV", "INTJ")(p))
		}},
		{"finite-verbs", "morphology", func(p profile) float64 { return ratio(p.count("morphology", "VerbForm=Fin"), p.sentences()) }},
		{"past-tense", "morphology", func(p profile) float64 { return p.share("Tense=", "Tense=Past", "Tense=Imp", "Tense=Pqp") }},
		{"first-and-second-person", "morphology", func(p profile) float64 { return p.share("Person=", "Person=1", "Person=2") }},
		{"dependency-distance", "distances", func(p profile) float64 { return p.mean("distances", distance) }},
		{"head-final", "distances", func(p profile) float64 { return p.mean("distances", headFollows) }},
	}
}

func one(string) float64          { return 1 }
func letters(word string) float64 { return float64(utf8.RuneCountInString(word)) }

// isLong takes the limit of the readability index LIX.
func isLong(word string) float64 { return indicator(letters(word) > 6) }

func distance(symbol string) float64 {
	signed, _ := strconv.Atoi(symbol) // readDistances wrote it
	return math.Abs(float64(signed))
}

func headFollows(symbol string) float64 { return indicator(symbol[0] != '-') }

func indicator(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// sum adds whole numbers only, so the map's order cannot change it.
func (p profile) sum(alphabet string, value func(symbol string) float64) (sum float64) {
	for symbol, count := range p.counts[alphabet] {
		sum += count * value(symbol)
	}
	return sum
}

func (p profile) mean(alphabet string, value func(string) float64) float64 {
	return ratio(p.sum(alphabet, value), p.sum(alphabet, one))
}

func (p profile) count(alphabet string, symbols ...string) (sum float64) {
	for _, symbol := range symbols {
		sum += p.counts[alphabet][symbol]
	}
	return sum
}

// share returns that of some values among the words that have a morphological feature.
func (p profile) share(feature string, values ...string) float64 {
	having := p.sum("morphology", func(symbol string) float64 { return indicator(strings.HasPrefix(symbol, feature)) })
	return ratio(p.count("morphology", values...), having)
}

func (p profile) taggedWords() float64 {
	return p.sum("pos", one) - p.count("pos", "PUNCT", SentenceEnd)
}

func (p profile) sentences() float64 { return float64(len(p.words)) - p.sum("words", one) + 1 }

// richness is the mean type–token ratio of all windows, which unlike the plain ratio does not fall with length.
func (p profile) richness() float64 {
	var words []int32
	inWindow, types, windows := map[int32]int{}, 0, 0
	for _, word := range p.words {
		if word == ngram.Break {
			continue
		}
		words = append(words, word)
		inWindow[word]++
		if len(words) > richnessWindow {
			gone := words[len(words)-1-richnessWindow]
			if inWindow[gone]--; inWindow[gone] == 0 {
				delete(inWindow, gone)
			}
		}
		if len(words) >= richnessWindow {
			types, windows = types+len(inWindow), windows+1
		}
	}
	if windows == 0 {
		return ratio(float64(len(inWindow)), float64(len(words)))
	}
	return float64(types) / float64(windows*richnessWindow)
}

// measureStyle gives the measures that the corpus's annotation allows.
func measureStyle(ctx context.Context, x *Extractor, documents []design.Document) (names []string, rows [][]float64, err error) {
	texts := map[string]ngram.Text{}
	var taken []measure
	for _, m := range measures() {
		layer := *x
		layer.Recipe, layer.Reading = Recipe{Of: m.needs}, Reading{}
		if _, read := texts[m.needs]; !read && (x.tags != nil || !layer.alphabet().tagged) {
			text, err := layer.Text(ctx, documents)
			if errors.Is(err, errUnannotated) {
				continue
			} else if err != nil {
				return nil, nil, err
			}
			texts[m.needs] = text
		}
		if _, read := texts[m.needs]; read {
			taken, names = append(taken, m), append(names, m.name)
		}
	}
	for i := range documents {
		p := profileOf(texts, i)
		row := lists.Map(taken, func(m measure) float64 { return m.of(p) })
		rows = append(rows, row)
	}
	return names, rows, nil
}

func profileOf(texts map[string]ngram.Text, document int) profile {
	p := profile{words: texts["words"].Documents[document], counts: map[string]map[string]float64{}}
	for alphabet, text := range texts {
		counts := map[string]float64{}
		for _, symbol := range text.Documents[document] {
			if symbol != ngram.Break {
				counts[text.Symbols[symbol]]++
			}
		}
		p.counts[alphabet] = counts
	}
	return p
}

// readDistances fills a stream with how far each word's head follows it, punctuation and roots aside.
func readDistances(ctx context.Context, x *Extractor, s *stream) error {
	all, err := x.tags.load(ctx)
	if err != nil {
		return err
	}
	for _, sentence := range all.sentences {
		for i, t := range sentence.tokens() {
			if t.Head == "" {
				return errUnannotated
			}
			if distance := at(sentence.Distances, int(sentence.first)+i); distance != 0 && t.UPOS != "PUNCT" {
				s.add(s.ID(strconv.Itoa(int(distance))))
			}
		}
		s.endSentence()
	}
	return nil
}
