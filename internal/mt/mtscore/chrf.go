package mtscore

import (
	"slices"
	"strings"
)

const (
	chrfOrders, chrfWordOrders = 6, 2
	// chrfBetaSquared makes recall count twice as much as precision.
	chrfBetaSquared = 4
)

// chrF counts for chrF (Popović 2015): character 1- to 6-grams without spaces, β = 2.
// Each segment is counted against the reference that suits it best.
func chrF(hypotheses []string, references ...[]string) (Counts, error) {
	return countChrF(MetricChrF, hypotheses, references, characterGrams())
}

// ChrFPlus counts for chrF++ (Popović 2017), which adds word 1- and 2-grams.
func ChrFPlus(hypotheses []string, references ...[]string) (Counts, error) {
	words := &grams{ngramTrie: ngramTrie{orders: chrfWordOrders}, first: chrfOrders, appendSymbols: wordIDs{}.appendChrFWords}
	return countChrF(metricChrFPlus, hypotheses, references, characterGrams(), words)
}

// grams counts the n-grams of one kind of symbol.
type grams struct {
	ngramTrie
	// first is the place of its unigrams among a row's orders.
	first                 int
	appendSymbols         func([]rune, string) []rune
	hypothesis, reference []rune
}

func characterGrams() *grams {
	return &grams{ngramTrie: ngramTrie{orders: chrfOrders}, appendSymbols: appendCharacters}
}

func countChrF(metric Metric, hypotheses []string, references [][]string, kinds ...*grams) (Counts, error) {
	if err := checkAligned(hypotheses, references...); err != nil {
		return Counts{}, err
	}
	counts := Counts{Metric: metric, References: len(references)}
	candidate := make([]int, len(counts.Columns()))
	counts.Rows = newRows(len(hypotheses), len(candidate))
	for i, row := range counts.Rows {
		for _, g := range kinds {
			g.hypothesis = g.appendSymbols(g.hypothesis[:0], hypotheses[i])
			g.load(g.hypothesis)
		}
		best := -1.0
		for _, segments := range references {
			for _, g := range kinds {
				g.fill(candidate, segments[i])
			}
			if score := chrfScore(candidate); score > best {
				best = score
				copy(row, candidate)
			}
		}
	}
	return counts, nil
}

// fill leaves out the hypothesis's n-grams of an order that the reference is too short for.
func (g *grams) fill(row []int, reference string) {
	all := len(row) / 3
	matches, totals, referenceTotals := row[g.first:], row[all+g.first:], row[2*all+g.first:]
	g.reference = g.appendSymbols(g.reference[:0], reference)
	g.observe(g.reference)
	g.collect(matches[:g.orders])
	for order := range g.orders {
		totals[order], referenceTotals[order] = 0, ngramCount(len(g.reference), order)
		if order < len(g.reference) {
			totals[order] = ngramCount(len(g.hypothesis), order)
		}
	}
}

func appendCharacters(characters []rune, segment string) []rune {
	for _, character := range segment {
		if !isSpace(character) {
			characters = append(characters, character)
		}
	}
	return characters
}

// appendChrFWords takes one ASCII mark off a word: from its end, or else from its start.
func (ids wordIDs) appendChrFWords(symbols []rune, segment string) []rune {
	isMark := func(c byte) bool { return isSymbol(c) || isStop(c) || c == '-' || c == '\'' }
	for word := range strings.FieldsFuncSeq(segment, isSpace) {
		cut := 0
		if isMark(word[len(word)-1]) {
			cut = len(word) - 1
		} else if isMark(word[0]) {
			cut = 1
		}
		if cut > 0 {
			symbols = append(symbols, ids.of([]byte(word[:cut])))
		}
		symbols = append(symbols, ids.of([]byte(word[cut:])))
	}
	return symbols
}

func chrfScore(sums []int) float64 {
	var precision, recall, orders float64
	all := len(sums) / 3
	for order := range all {
		matches, total, referenceTotal := sums[order], sums[all+order], sums[2*all+order]
		if total > 0 && referenceTotal > 0 {
			precision += ratio(matches, total)
			recall += ratio(matches, referenceTotal)
			orders++
		}
	}
	if precision+recall == 0 {
		return 0
	}
	precision, recall = precision/orders, recall/orders
	return 100 * ((1 + chrfBetaSquared) * precision * recall / (chrfBetaSquared*precision + recall))
}

func chrfColumns(wordOrders int) (columns []string) {
	for _, name := range []string{"matches", "total", "reference-total"} {
		columns = slices.Concat(columns, numbered(name, chrfOrders), numbered("word-"+name, wordOrders))
	}
	return columns
}
