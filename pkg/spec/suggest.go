package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown words the message for a wrong name, with the nearest valid one.
func Unknown(what, name string, valid []string) string {
	const mostListed = 20
	message := fmt.Sprintf("unknown %s %q", what, name)
	if len(valid) == 0 {
		return message + "; there are none to choose from"
	}
	message += fmt.Sprintf("; did you mean %q?", Nearest(name, valid))
	if len(valid) > 1 && len(valid) <= mostListed {
		message += " (valid: " + strings.Join(valid, ", ") + ")"
	}
	return message
}

// Nearest returns the valid name that takes the fewest edits to reach, case aside.
func Nearest(name string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	return slices.MinFunc(valid, func(a, b string) int { return distance(name, a) - distance(name, b) })
}

// distance is Levenshtein's, over the first 200 characters.
func distance(first, second string) int {
	a, b := []rune(strings.ToLower(first)), []rune(strings.ToLower(second))
	return levenshtein.ComputeDistance(string(a[:min(len(a), 200)]), string(b[:min(len(b), 200)]))
}
