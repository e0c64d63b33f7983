package mtscore

import (
	"iter"
	"slices"
	"strings"
)

const (
	chrfOrders, chrfWordOrders = 6, 2
	// chrfBetaSquared makes recall count twice as much as precision.
	chrfBetaSquared = 4
)

// chrF counts for chrF (Popović 2015), of character 1- to 6-grams without spaces, and for chrF++ (Popović 2017),
// which adds word 1- and 2-grams. In each, a segment is counted against the reference that suits it best.
func chrF(hypotheses []string, references ...[]string) (plain, plus Counts) {
	const all = chrfOrders + chrfWordOrders
	plain = Counts{Metric: MetricChrF, References: len(references), Rows: newRows(len(hypotheses), 3*chrfOrders)}
	plus = Counts{Metric: metricChrFPlus, References: len(references), Rows: newRows(len(hypotheses), 3*all)}
	characters, words, ids := ngramTrie{orders: chrfOrders}, ngramTrie{orders: chrfWordOrders}, wordIDs{}
	row := make([]int, 3*all)
	matches, totals, referenceTotals := row[:all], row[all:2*all], row[2*all:]
	for i, hypothesis := range hypotheses {
		characters.load(charactersOf(hypothesis))
		words.load(ids.of(chrfWords(hypothesis)))
		for r, reference := range references {
			characters.compare(charactersOf(reference[i]), matches, totals, referenceTotals)
			words.compare(ids.of(chrfWords(reference[i])), matches[chrfOrders:], totals[chrfOrders:], referenceTotals[chrfOrders:])
			keep := func(best, candidate []int) {
				if r == 0 || chrfScore(candidate) > chrfScore(best) {
					copy(best, candidate)
				}
			}
			keep(plain.Rows[i], slices.Concat(matches[:chrfOrders], totals[:chrfOrders], referenceTotals[:chrfOrders]))
			keep(plus.Rows[i], row)
		}
	}
	return plain, plus
}

// compare leaves out the hypothesis's n-grams of an order that the reference is too short for.
func (t *ngramTrie) compare(reference []rune, matches, totals, referenceTotals []int) {
	t.observe(reference)
	t.collect(matches[:t.orders])
	for order := range t.orders {
		totals[order], referenceTotals[order] = 0, ngramCount(len(reference), order)
		if order < len(reference) {
			totals[order] = ngramCount(t.length, order)
		}
	}
}

func charactersOf(segment string) []rune { return slices.DeleteFunc([]rune(segment), isSpace) }

// chrfWords takes one ASCII mark off a word: from its end, or else from its start.
func chrfWords(segment string) iter.Seq[string] {
	isMark := func(c byte) bool { return isSymbol(rune(c)) || strings.IndexByte(".,-'", c) >= 0 }
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(segment, isSpace) {
			cut := 0
			if isMark(word[len(word)-1]) {
				cut = len(word) - 1
			} else if isMark(word[0]) {
				cut = 1
			}
			if cut > 0 && !yield(word[:cut]) || !yield(word[cut:]) {
				return
			}
		}
	}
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
