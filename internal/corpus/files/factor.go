package files

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// factor is a field as its distinct values. The level "" stands for none.
type factor struct {
	name   string
	levels []string
	// of has each record's level, numbered in the order that they first occur.
	of []int32
}

func (f factor) level(record int) string { return f.levels[f.of[record]] }

func (r *reading) collect(value func(*record) string) []string {
	values := make([]string, len(r.records))
	for i := range r.records {
		values[i] = value(&r.records[i])
	}
	return values
}

// factor gives values that differ only in spacing, Unicode form, letter case, leading zeros or a last full stop
// their most frequent spelling. Otherwise one slip of the hand would make a class of its own, or
// put one speaker on both sides of a split. It warns of that under a name, unless that is empty.
func (r *reading) factor(what string, values []string) factor {
	var written, levels token.Index
	var cleaned []string
	var counts []int
	f := factor{of: make([]int32, len(values))}
	for i, value := range values {
		if f.of[i] = written.ID(value); int(f.of[i]) == len(cleaned) {
			cleaned, counts = append(cleaned, strings.Join(strings.Fields(norm.NFC.String(value)), " ")), append(counts, 0)
		}
		counts[f.of[i]]++
	}
	// So many values are names of texts, in which nobody looks for a slip.
	const mostCompared = 10_000
	if r.MatchCase {
		r.noteNumbersApart(what, cleaned)
	} else if what != "" || len(cleaned) <= mostCompared {
		r.respell(what, cleaned, counts)
	}
	ids := lists.Map(cleaned, levels.ID)
	for i, id := range f.of {
		f.of[i] = ids[id]
	}
	f.levels = levels.Strings
	return f
}

func (r *reading) respell(what string, spellings []string, counts []int) {
	totals := map[string]int{}
	for id := range spellings {
		spellings[id] = plainNumber(spellings[id])
		totals[spellings[id]] += counts[id]
	}
	sorted, usual := slices.Sorted(maps.Keys(totals)), map[string]string{}
	for _, spelling := range sorted {
		if best, seen := usual[FoldValue(spelling)]; !seen || totals[spelling] > totals[best] {
			usual[FoldValue(spelling)] = spelling
		}
	}
	for _, spelling := range sorted {
		if best := usual[FoldValue(spelling)]; best != spelling && what != "" {
			r.losses.Add(what+" read as another spelling of theirs (`match-case: true` keeps them apart)", fmt.Sprintf("%q as %q", spelling, best))
		}
	}
	for id, spelling := range spellings {
		spellings[id] = usual[FoldValue(spelling)]
	}
}

// noteNumbersApart names the spellings of one number, which a user who cares for letter case may not mean to keep apart.
func (r *reading) noteNumbersApart(what string, spellings []string) {
	first := map[string]string{}
	for _, spelling := range spellings {
		number := withoutZeros(plainNumber(spelling))
		first[number] = cmp.Or(first[number], spelling)
		if first[number] != spelling && what != "" {
			r.losses.Add(what+" that are one number, and that `match-case` keeps apart", fmt.Sprintf("%q and %q", first[number], spelling))
		}
	}
}

// equals reports whether two factors sort the records alike.
func (f factor) equals(other factor) bool { return slices.Equal(f.of, other.of) }

func (f factor) distinct() int {
	if slices.Contains(f.levels, "") {
		return len(f.levels) - 1
	}
	return len(f.levels)
}

func (f factor) sizes() []int {
	sizes := make([]int, len(f.levels))
	for _, level := range f.of {
		sizes[level]++
	}
	return sizes
}

func (f factor) count(level string) int {
	if at := slices.Index(f.levels, level); at >= 0 {
		return f.sizes()[at]
	}
	return 0
}

// crossed counts the records by their levels of two factors, but for those that lack the first.
func (f factor) crossed(other factor) map[[2]int32]int {
	counts := map[[2]int32]int{}
	for i, level := range f.of {
		if f.levels[level] != "" {
			counts[[2]int32{level, other.of[i]}]++
		}
	}
	return counts
}

// liesIn reports whether each level goes with one level of another factor.
func (f factor) liesIn(other factor) bool { return len(f.crossed(other)) == f.distinct() }

// agreement is the chance that two records have the same level.
func (f factor) agreement() float64 {
	sum := 0.0
	for _, size := range f.sizes() {
		sum += float64(size) * float64(size-1)
	}
	return sum / float64(len(f.of)) / float64(len(f.of)-1)
}

// disagreement is the chance that a record is of another class than a second one of its level.
func (f factor) disagreement(classes factor) float64 {
	sizes, apart := f.sizes(), make([]int, len(f.levels))
	for cell, count := range f.crossed(classes) {
		apart[cell[0]] += count * (sizes[cell[0]] - count)
	}
	sum, records := 0.0, 0
	for level, size := range sizes {
		if size > 1 && f.levels[level] != "" {
			sum, records = sum+float64(apart[level])/float64(size-1), records+size
		}
	}
	return sum / float64(records)
}

// subdivides reports whether at least two classes, and half of them, have several levels.
func (f factor) subdivides(classes factor) bool {
	levels, divided := make([]int, len(classes.levels)), 0
	for cell := range f.crossed(classes) {
		if levels[cell[1]]++; levels[cell[1]] == 2 {
			divided++
		}
	}
	return divided >= 2 && 2*divided >= len(levels) && f.distinct() > len(levels)
}
