package proceedings

import (
	"regexp"
	"slices"
	"strings"
)

// name is a speaker's name as a tag gives it, in folded words without titles.
type name struct {
	words []string
	// family is how many words stand before a comma, as in "Evans, Robert J", or 0.
	family int
}

var (
	bracketed = regexp.MustCompile(`\([^)]*\)?`)
	// A lone M is a title only with its full stop and before a name: "Smith, M" has an initial.
	titles = regexp.MustCompile(`(?i)^\s*((mr|mrs|ms|miss|mme|mlle|sir|dame|lord|lady|baroness|dr|herr|frau|the earl of|earl of)\.?\s+|m\.\s+)+`)
)

func parseName(text string) name {
	before, after, comma := strings.Cut(bracketed.ReplaceAllString(text, " "), ",")
	n := name{words: words(titles.ReplaceAllString(before, ""))}
	if given := words(titles.ReplaceAllString(after, "")); comma && len(given) > 0 {
		n.family, n.words = len(n.words), append(n.words, given...)
	}
	return n
}

// words folds a name. Mc and Mac are spelled either way for one person.
func words(text string) []string {
	folded := strings.Fields(Fold(text))
	for i, word := range folded {
		if rest, ok := strings.CutPrefix(word, "mc"); ok {
			folded[i] = "mac" + rest
		}
	}
	return folded
}

func (n name) String() string { return strings.Join(n.words, " ") }

// isPerson tells a name from the headings that some tags hold in its place.
func (n name) isPerson() bool {
	const longestName = 10
	return len(n.words) > 0 && len(n.words) <= longestName
}

func (n name) sharesWordWith(other name) bool {
	return slices.ContainsFunc(n.words, func(word string) bool { return len(word) > 1 && slices.Contains(other.words, word) })
}

// fits reports whether the name holds the member's whole family name, and beside it
// nothing that contradicts the given names.
func (n name) fits(m *member) bool {
	rest := len(n.words) - len(m.family)
	if rest < 0 {
		return false
	}
	if slices.Equal(n.words[:len(m.family)], m.family) && (n.family == 0 || n.family == len(m.family)) {
		return givenNamesAgree(n.words[len(m.family):], m.given)
	}
	return n.family == 0 && slices.Equal(n.words[rest:], m.family) && givenNamesAgree(n.words[:rest], m.given)
}

// givenNamesAgree wants the first spoken name, or its initial, among the known ones.
// Further names may be initials that the table lacks.
func givenNamesAgree(spoken, known []string) bool {
	for i, word := range spoken {
		found := slices.ContainsFunc(known, func(other string) bool {
			return word == other || len(word) == 1 && word[0] == other[0] || i > 0 && len(other) == 1 && word[0] == other[0]
		})
		if !found && (i == 0 || len(word) > 1) {
			return false
		}
	}
	return true
}
