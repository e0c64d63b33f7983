// Package bitext aligns the sentences of a text with those of its translation.
//
// It follows Gale and Church (1993), "A Program for Aligning Sentences in Bilingual
// Corpora": long sentences have long translations, so the likeliest alignment is
// the cheapest path through a table of length differences.
package bitext

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Pair holds sentences that translate each other. One side may be empty.
type Pair struct{ Source, Target string }

// step is a way to match sentences, with the paper's estimate of how frequent it is.
type step struct {
	source, target int
	prior          float64
}

func steps() []step {
	return []step{{1, 1, 0.89}, {2, 1, 0.089}, {1, 2, 0.089}, {2, 2, 0.011}, {1, 0, 0.0099}, {0, 1, 0.0099}}
}

const (
	// variance is the paper's variance of a translation's length, per character.
	variance = 6.8
	// band is how many sentences a path may stray from the diagonal. It keeps time
	// and memory linear.
	band = 50
)

type cell struct {
	cost float64
	last uint8
}

// Align pairs all sentences of both sides, in order.
func Align(source, target []string) []Pair {
	var pairs []Pair
	for _, way := range cheapestPath(source, target) {
		pairs = append(pairs, Pair{strings.Join(source[:way.source], " "), strings.Join(target[:way.target], " ")})
		source, target = source[way.source:], target[way.target:]
	}
	return pairs
}

// Project returns the target's text in one slot for each source sentence. What
// translates two sentences stands in the first one's slot and leaves the other empty.
// The source must have a sentence.
func Project(source, target []string) []string {
	slots, next := make([]string, len(source)), 0
	for _, way := range cheapestPath(source, target) {
		slot := next
		if way.source == 0 {
			slot = max(0, next-1)
		}
		slots[slot] = strings.TrimSpace(slots[slot] + " " + strings.Join(target[:way.target], " "))
		next, target = next+way.source, target[way.target:]
	}
	return slots
}

func cheapestPath(source, target []string) []step {
	n, m := len(source), len(target)
	sourceEnds, targetEnds := ends(source), ends(target)
	ratio := max(1, targetEnds[m]) / max(1, sourceEnds[n])
	reach := band + m/max(1, n)
	first := func(i int) int { return max(0, i*m/max(1, n)-reach) }

	ways, rows := steps(), make([][]cell, n+1)
	for i := range rows {
		rows[i] = make([]cell, min(m, i*m/max(1, n)+reach)-first(i)+1)
		for k := range rows[i] {
			j, best := first(i)+k, cell{cost: math.Inf(1)}
			if i == 0 && j == 0 {
				continue
			}
			for w, way := range ways {
				pi, pj := i-way.source, j-way.target
				if pi < 0 || pj < first(pi) || pj-first(pi) >= len(rows[pi]) {
					continue
				}
				cost := mismatch(sourceEnds[i]-sourceEnds[pi], (targetEnds[j]-targetEnds[pj])/ratio) - math.Log(way.prior)
				if cost += rows[pi][pj-first(pi)].cost; cost < best.cost {
					best = cell{cost, uint8(w)}
				}
			}
			rows[i][k] = best
		}
	}

	var path []step
	for i, j := n, m; i > 0 || j > 0; {
		way := ways[rows[i][j-first(i)].last]
		path, i, j = append(path, way), i-way.source, j-way.target
	}
	slices.Reverse(path)
	return path
}

// ends returns the number of characters before each sentence and after the last.
func ends(sentences []string) []float64 {
	sums := make([]float64, len(sentences)+1)
	for i, sentence := range sentences {
		sums[i+1] = sums[i] + float64(utf8.RuneCountInString(sentence))
	}
	return sums
}

// mismatch is -log of the probability that two lengths differ at least this much.
func mismatch(a, b float64) float64 {
	z := math.Abs(a-b) / math.Sqrt(variance*max(1, (a+b)/2))
	if z > 25 {
		return z * z / 2 // Erfc would soon underflow
	}
	return -math.Log(math.Erfc(z / math.Sqrt2))
}
