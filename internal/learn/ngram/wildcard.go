package ngram

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/text/token"
)

// patterns counts the entries of a list that have wildcards.
type patterns struct {
	// starting lists, for each symbol, the patterns that may start with it.
	starting [][]*pattern
}

type pattern struct {
	column int32
	// rest holds the symbols that fit each place after the first, in rising order.
	rest [][]int32
}

// newPatterns returns nil unless the text allows wildcards and an entry has one.
func newPatterns(text Text, entries [][]string) *patterns {
	var p *patterns
	var fitting func(string) []int32
	for column, entry := range entries {
		if !text.Wildcards || !slices.ContainsFunc(entry, isPattern) {
			continue
		}
		if p == nil {
			p, fitting = &patterns{make([][]*pattern, len(text.Symbols))}, fitter(text.Symbols)
		}
		added := &pattern{column: int32(column)}
		for _, symbol := range entry[1:] {
			added.rest = append(added.rest, fitting(symbol))
		}
		for _, id := range fitting(entry[0]) {
			p.starting[id] = append(p.starting[id], added)
		}
	}
	return p
}

// isPattern reports whether a symbol has a wildcard. The star of an emoticon, as in :*, is none.
func isPattern(symbol string) bool {
	return strings.Contains(symbol, token.Wildcard) && !token.IsSign(symbol)
}

// fitter returns a function that lists the symbols which fit a pattern. It tries only those
// that start as the pattern does.
func fitter(symbols []string) func(string) []int32 {
	sorted, known := make([]int32, len(symbols)), map[string][]int32{}
	for id := range sorted {
		sorted[id] = int32(id)
	}
	slices.SortFunc(sorted, func(a, b int32) int { return strings.Compare(symbols[a], symbols[b]) })
	return func(pattern string) []int32 {
		ids, met := known[pattern]
		if met {
			return ids
		}
		prefix, _, _ := strings.Cut(pattern, token.Wildcard)
		prefix = strings.TrimRight(prefix, "σς") // Fits takes either for the other
		at, _ := slices.BinarySearchFunc(sorted, prefix, func(id int32, prefix string) int { return strings.Compare(symbols[id], prefix) })
		for ; at < len(sorted) && strings.HasPrefix(symbols[sorted[at]], prefix); at++ {
			if token.Fits(pattern, symbols[sorted[at]]) {
				ids = append(ids, sorted[at])
			}
		}
		slices.Sort(ids)
		known[pattern] = ids
		return ids
	}
}

// count passes on the column of each match in a document. It accepts nil patterns.
func (p *patterns) count(document []int32, add func(column int32, count float32)) {
	for start := 0; p != nil && start < len(document); start++ {
		if document[start] == Break {
			continue
		}
		for _, candidate := range p.starting[document[start]] {
			if candidate.goesOn(document[start+1:]) {
				add(candidate.column, 1)
			}
		}
	}
}

func (p *pattern) goesOn(rest []int32) bool {
	if len(rest) < len(p.rest) {
		return false
	}
	for i, fitting := range p.rest {
		if _, fits := slices.BinarySearch(fitting, rest[i]); !fits {
			return false
		}
	}
	return true
}
