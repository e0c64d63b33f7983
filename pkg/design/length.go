package design

import (
	"math"
	"slices"
	"sort"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats"
)

// leastTrim is the share of a class's words below which evening out is not worth a recount.
const leastTrim = 0.03

// EvenLengths returns the layout in which to cross-validate some classes, and the share of
// their words that it keeps.
//
// No weighting hides a document's length from a model, since short documents have more
// zeros and wilder shares. So where the classes differ in length, documents lose their
// ends: each keeps as many words as the shortest class has at the same quantile. A given
// test part stays whole; see ByLength. Under a number, its fifths stand in for classes.
func (l *Layout) EvenLengths(classes []string) (even *Layout, kept float64) {
	members, _ := l.members(classes)
	if l.Target == Number {
		members = l.fifths()
	}
	if l.Split == Given || l.WholeLengths || len(members) < 2 || smallest(members) == 0 {
		return l, 1
	}
	lengths := lists.Map(members, l.sortByLength)
	if !differ(lengths) {
		return l, 1
	}
	var before, after, worst float64
	words := make([][]int, len(members))
	for class, own := range lengths {
		var had, has float64
		words[class], had, has = evened(own, lengths)
		before, after, worst = before+had, after+has, max(worst, 1-has/had)
	}
	if worst < leastTrim {
		return l, 1
	}
	trimmed := *l
	trimmed.Documents = slices.Clone(l.Documents)
	for class, documents := range members {
		for rank, i := range documents {
			if d, kept := &trimmed.Documents[i], words[class][rank]; kept < d.Words {
				d.To, d.Words = (float64(kept)+0.5)/float64(d.Words), kept // the half survives rounding down
			}
		}
	}
	return &trimmed, after / before
}

// fifths divides the documents by their numbers. Equal numbers stay together, so there may be fewer parts.
func (l *Layout) fifths() [][]int {
	parts := make([][]int, 5)
	numbers := lists.Map(l.Documents, func(d Document) float64 { return d.Value.Number })
	slices.Sort(numbers)
	for i, d := range l.Documents {
		below, _ := slices.BinarySearch(numbers, d.Value.Number)
		part := below * len(parts) / len(numbers)
		parts[part] = append(parts[part], i)
	}
	return slices.DeleteFunc(parts, func(part []int) bool { return part == nil })
}

// sortByLength orders some rising documents by their lengths, which it returns.
func (l *Layout) sortByLength(documents []int) (lengths []int) {
	keyed := lists.Map(documents, func(i int) uint64 { return uint64(l.Documents[i].Words)<<32 | uint64(i) })
	lengths = make([]int, len(documents))
	for rank, entry := range stats.SortByUpper(keyed) {
		lengths[rank], documents[rank] = int(entry>>32), int(uint32(entry))
	}
	return lengths
}

// evened returns what is left of each of a class's sorted lengths, and the sums before and after.
func evened(own []int, lengths [][]int) (words []int, had, has float64) {
	words = slices.Clone(own)
	for rank, length := range own {
		for _, other := range lengths {
			words[rank] = min(words[rank], other[(2*rank+1)*len(other)/(2*len(own))])
		}
		had, has = had+float64(length), has+float64(words[rank])
	}
	return words, had, has
}

// differ reports whether any class's sorted lengths differ from the others', by Kolmogorov and
// Smirnov's test at 5%. What that test misses is too small to lift a score past its interval.
func differ(lengths [][]int) bool {
	all := slices.Concat(lengths...)
	slices.Sort(all)
	level := 0.05 / float64(len(lengths)-1)
	for _, own := range lengths {
		n, m, gap := float64(len(own)), float64(len(all)-len(own)), 0.0
		for _, length := range slices.Compact(slices.Clone(own)) {
			for _, bound := range []int{length, length + 1} {
				below := sort.SearchInts(own, bound)
				gap = max(gap, math.Abs(float64(below)/n-float64(sort.SearchInts(all, bound)-below)/m))
			}
		}
		if gap*gap > -math.Log(level/2)/2*(n+m)/(n*m) {
			return true
		}
	}
	return false
}

// ByLength returns the class that each test document of a split gets from its length alone:
// the class with the largest share of its training documents in the same band of lengths.
func (l *Layout) ByLength(s Split, classes []string) (guesses []int) {
	const mostBands = 20
	var lengths, bounds []int
	for _, i := range s.Train {
		lengths = append(lengths, l.Documents[i].Words)
	}
	slices.Sort(lengths)
	bands := min(mostBands, max(len(classes), int(math.Cbrt(float64(len(lengths))))))
	for band := 1; band < bands; band++ {
		at := band * len(lengths) / bands
		bounds = append(bounds, (lengths[max(0, at-1)]+lengths[at]+1)/2)
	}
	bandOf := func(i int) int { return sort.SearchInts(bounds, l.Documents[i].Words+1) }
	counts, sizes := make([]map[string]float64, bands), map[string]float64{}
	for band := range counts {
		counts[band] = map[string]float64{}
	}
	for _, i := range s.Train {
		counts[bandOf(i)][l.Documents[i].Label]++
		sizes[l.Documents[i].Label]++
	}
	best := make([]int, bands)
	for band, count := range counts {
		for class, label := range classes {
			if leader := classes[best[band]]; count[label]/sizes[label] > count[leader]/sizes[leader] {
				best[band] = class
			}
		}
	}
	return lists.Map(s.Test, func(i int) int { return best[bandOf(i)] })
}
