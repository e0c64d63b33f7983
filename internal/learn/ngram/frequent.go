package ngram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// Frequent says which n-grams CountFrequent keeps.
type Frequent struct {
	Shortest, Longest int
	// Top is the number that a training part will pick.
	Top int
	// Share sets the floor, as a share of the total of the corpus's Top-th n-gram.
	Share float64
}

// CountFrequent counts the n-grams that reach the floor. It grows them a symbol at a time,
// and only from those that reach it: no n-gram is more frequent than its parts. It uses up the text's documents.
func CountFrequent(text Text, wanted Frequent) *Counts {
	g := newGrower(text, wanted)
	for length := 2; length <= wanted.Longest; length++ {
		g.grow(length)
	}
	return g.counts()
}

type gram struct {
	prefix int32 // the gram without its last symbol, or -1
	symbol int32
	length int32
	total  int32
}

type grower struct {
	text   Text
	wanted Frequent
	grams  []gram
	// single maps a symbol to its gram; singles is how many have one.
	single  []int32
	singles int
	// longest holds, for each position, the longest gram that starts there, or -1. It takes the documents' place.
	longest [][]int32
	// last is the first of the grams that the last step made.
	last  int32
	floor int32
	// leading holds the Top highest totals so far.
	leading []int32
}

func newGrower(text Text, wanted Frequent) *grower {
	g := &grower{text: text, wanted: wanted, floor: 1, single: make([]int32, len(text.Symbols))}
	for _, document := range text.Documents {
		for _, symbol := range document {
			if symbol != Break {
				g.single[symbol]++
			}
		}
	}
	if gap := slices.Index(text.Symbols, Gap); gap >= 0 {
		g.single[gap] = 0
	}
	g.raiseFloor(1, g.single)
	for symbol, total := range g.single {
		g.single[symbol] = g.admit(gram{-1, int32(symbol), 1, total})
	}
	g.singles = len(g.grams)
	g.longest = text.Documents
	for _, longest := range g.longest {
		for i, symbol := range longest {
			if symbol != Break {
				longest[i] = g.single[symbol]
			}
		}
	}
	return g
}

func (g *grower) admit(candidate gram) int32 {
	if candidate.total < g.floor {
		return -1
	}
	g.grams = append(g.grams, candidate)
	return int32(len(g.grams) - 1)
}

func (g *grower) raiseFloor(length int, totals []int32) {
	if length < g.wanted.Shortest {
		return
	}
	for _, total := range totals {
		if total >= g.floor {
			g.leading = append(g.leading, total)
		}
	}
	if extra := len(g.leading) - g.wanted.Top; extra >= 0 {
		slices.Sort(g.leading)
		g.leading = g.leading[extra:]
		g.floor = max(g.floor, int32(float64(g.leading[0])*g.wanted.Share))
	}
}

// grow makes the grams of a length out of those that are one shorter.
func (g *grower) grow(length int) {
	var places, keys [64]int
	var found [len(keys)]int32
	first := g.last
	g.last = int32(len(g.grams))
	slots := newSlots(int(g.last-first) * g.singles)
	var candidates []gram
	var totals []int32
	// The gram at the next position ends in the symbol that makes this one longer.
	endings := make([]int32, g.last-first)
	for i := range endings {
		endings[i] = g.single[g.grams[int(first)+i].symbol]
	}
	// While it is counted, a candidate stands in longest under the numbers from g.last on.
	for _, longest := range g.longest {
		for from := 0; from+1 < len(longest); from += len(places) {
			growing := growingAt(places[:], longest[from:min(from+len(places)+1, len(longest))], first)
			for j, i := range growing {
				keys[j] = int(longest[from+i]-first)*g.singles + int(endings[longest[from+i+1]-first])
			}
			slots.number(keys[:len(growing)], found[:])
			for j, i := range growing {
				slot := found[j]
				if int(slot) == len(candidates) {
					if len(candidates) == cap(candidates) {
						candidates = slices.Grow(candidates, len(candidates)) // append would copy them five times over
					}
					candidates = append(candidates, gram{longest[from+i], g.grams[longest[from+i+1]].symbol, int32(length), 0})
					totals = append(totals, 0)
				}
				totals[slot]++
				longest[from+i] = g.last + slot
			}
		}
	}
	g.raiseFloor(length, totals)
	// settled gives each number's final one, from -1 on.
	settled := make([]int32, 1+int(g.last)+len(candidates))
	for i := range 1 + g.last {
		settled[i] = i - 1
	}
	for slot, candidate := range candidates {
		candidate.total = totals[slot]
		settled[1+int(g.last)+slot] = max(g.admit(candidate), candidate.prefix)
	}
	for _, longest := range g.longest {
		for i, id := range longest {
			longest[i] = settled[id+1]
		}
	}
}

// growingAt lists the positions where a gram from first on stands before another. Branches there could not be predicted.
func growingAt(places []int, longest []int32, first int32) []int {
	count := 0
	for i, next := range longest[1:] {
		places[count] = i
		count += int(uint32(^((longest[i] - first) | (next - first))) >> 31)
	}
	return places[:count]
}

func (g *grower) counts() *Counts {
	names, columns := make([]string, len(g.grams)), make([]int32, len(g.grams))
	var kept []int
	for id, each := range g.grams {
		if names[id], columns[id] = g.text.Symbols[each.symbol], -1; each.prefix >= 0 {
			names[id] = names[each.prefix] + g.text.Spacer + names[id]
		}
		if each.total >= g.floor && int(each.length) >= g.wanted.Shortest {
			kept = append(kept, id)
		}
	}
	slices.SortFunc(kept, func(a, b int) int { return cmp.Or(strings.Compare(names[a], names[b]), a-b) })
	counts := &Counts{Matrix: &matrix.Matrix{Columns: len(kept), Rows: make([]matrix.Row, len(g.text.Documents))}, Floor: int(g.floor)}
	for column, id := range kept {
		columns[id], counts.Names = int32(column), append(counts.Names, names[id])
	}
	// From here on, a gram that is not kept has the column of its longest prefix that is.
	shorter := make([]int32, len(kept))
	for id, each := range g.grams {
		before := int32(-1)
		if each.prefix >= 0 {
			before = columns[each.prefix]
		}
		if columns[id] < 0 {
			columns[id] = before
		} else {
			shorter[columns[id]] = before
		}
	}
	g.fill(counts.Rows, columns, shorter)
	return counts
}

// fill counts the longest gram at each position, and then gives each one's count to its prefixes too.
func (g *grower) fill(rows []matrix.Row, columns, shorter []int32) {
	builder := newRowBuilder(len(shorter))
	own := matrix.Row{Columns: make([]int32, len(shorter)), Values: make([]float32, len(shorter))}
	for d, longest := range g.longest {
		for _, id := range longest {
			if id >= 0 && columns[id] >= 0 {
				builder.add(columns[id], 1)
			}
		}
		if g.wanted.Shortest < g.wanted.Longest {
			for k, column := range builder.take(own.Columns, own.Values).Columns {
				for ; column >= 0; column = shorter[column] {
					builder.add(column, own.Values[k])
				}
			}
		}
		rows[d], g.longest[d] = builder.finish(), nil // the rows need its room
	}
}
