package mtscore

import "slices"

const (
	chrfOrders = 6
	// chrfBetaSquared makes recall count twice as much as precision.
	chrfBetaSquared = 4
)

// ChrF counts for chrF (Popović 2015): character 1- to 6-grams without spaces, β = 2.
// Each segment is counted against the reference that suits it best.
func ChrF(hypotheses []string, references ...[]string) (Counts, error) {
	if err := checkAligned(hypotheses, references...); err != nil {
		return Counts{}, err
	}
	rows := newRows(len(hypotheses), 3*chrfOrders)
	trie, candidate := ngramTrie{orders: chrfOrders}, make([]int, 3*chrfOrders)
	var hypothesis, reference []rune
	for i, row := range rows {
		hypothesis = appendCharacters(hypothesis[:0], hypotheses[i])
		trie.load(hypothesis)
		best := -1.0
		for _, segments := range references {
			reference = appendCharacters(reference[:0], segments[i])
			trie.observe(reference)
			trie.collect(candidate[:chrfOrders])
			fillTotals(candidate, len(hypothesis), len(reference))
			if score := chrfScore(candidate); score > best {
				best = score
				copy(row, candidate)
			}
		}
	}
	return Counts{Metric: MetricChrF, References: len(references), Rows: rows}, nil
}

func appendCharacters(characters []rune, segment string) []rune {
	for _, character := range segment {
		if !isSpace(character) {
			characters = append(characters, character)
		}
	}
	return characters
}

// fillTotals leaves out the hypothesis's n-grams of an order that the reference is too short for.
func fillTotals(row []int, hypothesisLength, referenceLength int) {
	for order := range chrfOrders {
		row[chrfOrders+order] = 0
		row[2*chrfOrders+order] = ngramCount(referenceLength, order)
		if order < referenceLength {
			row[chrfOrders+order] = ngramCount(hypothesisLength, order)
		}
	}
}

func chrfScore(sums []int) float64 {
	var precision, recall, orders float64
	for order := range chrfOrders {
		matches, total, referenceTotal := sums[order], sums[chrfOrders+order], sums[2*chrfOrders+order]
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

func chrfColumns() []string {
	return slices.Concat(numbered("matches", chrfOrders), numbered("total", chrfOrders), numbered("reference-total", chrfOrders))
}
