package mtscore

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

const bleuOrders = 4

// BLEU counts for corpus BLEU (Papineni et al. 2002) with mixed case and exponential
// smoothing. Each reference has one segment for each hypothesis. The tokens are 13a's,
// unless the text has no spaces between its words.
func BLEU(hypotheses []string, references ...[]string) (Counts, error) {
	return TestSet{}.bleu(hypotheses, references)
}

func (t TestSet) bleu(hypotheses []string, references [][]string) (Counts, error) {
	if err := checkAligned(hypotheses, references...); err != nil {
		return Counts{}, err
	}
	tokenizer, err := t.tokenizer(references[0], hypotheses)
	if err != nil {
		return Counts{}, err
	}
	return countBLEU(tokenizer, hypotheses, references), nil
}

func countBLEU(tokenizer Tokenizer, hypotheses []string, references [][]string) Counts {
	rows := newRows(len(hypotheses), 2+2*bleuOrders)
	trie, words := ngramTrie{orders: bleuOrders}, wordIDs{}
	for i, row := range rows {
		hypothesis := words.of(tokenizer.words(hypotheses[i]))
		trie.load(hypothesis)
		length, closest := len(hypothesis), math.MaxInt32
		for _, reference := range references {
			symbols := words.of(tokenizer.words(reference[i]))
			trie.observe(symbols)
			closest = closerLength(length, closest, len(symbols))
		}
		row[0], row[1] = length, closest
		trie.collect(row[2 : 2+bleuOrders])
		for order := range bleuOrders {
			row[2+bleuOrders+order] = ngramCount(length, order)
		}
	}
	return Counts{Metric: MetricBLEU, References: len(references), Tokenizer: tokenizer, Rows: rows}
}

// closerLength picks the length nearer to the target, and the shorter on a tie.
func closerLength(target, a, b int) int {
	shorter, longer := min(a, b), max(a, b)
	if longer-target < target-shorter {
		return longer
	}
	return shorter
}

func bleuScore(sums []int) float64 {
	matches, totals := sums[2:2+bleuOrders], sums[2+bleuOrders:]
	if slices.Max(matches) == 0 || slices.Min(totals) == 0 {
		return 0
	}
	logPrecision, smoothed := 0.0, 1.0
	for order, total := range totals {
		matched := float64(matches[order])
		if matched == 0 {
			smoothed /= 2
			matched = smoothed
		}
		logPrecision += math.Log(matched / float64(total))
	}
	logBrevity := min(0, 1-float64(sums[1])/float64(sums[0]))
	return 100 * math.Exp(logBrevity+logPrecision/bleuOrders)
}

var bleuColumns = slices.Concat([]string{"length", "reference-length"}, numbered("matches", bleuOrders), numbered("total", bleuOrders))

func numbered(name string, orders int) []string {
	names := make([]string, orders)
	for order := range names {
		names[order] = fmt.Sprintf("%s-%d", name, order+1)
	}
	return names
}

// wordIDs numbers words as they come.
type wordIDs map[string]rune

func (ids wordIDs) of(words iter.Seq[string]) (symbols []rune) {
	for word := range words {
		id, known := ids[word]
		if !known {
			id = rune(len(ids))
			ids[strings.Clone(word)] = id
		}
		symbols = append(symbols, id)
	}
	return symbols
}
