package spec

import (
	"fmt"
	"strings"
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
	nearest, least := "", 0
	for i, candidate := range valid {
		if edits := distance(name, candidate); i == 0 || edits < least {
			nearest, least = candidate, edits
		}
	}
	return nearest
}

// distance is Levenshtein's, over the first 200 characters.
func distance(first, second string) int {
	a, b := []rune(strings.ToLower(first)), []rune(strings.ToLower(second))
	a, b = a[:min(len(a), 200)], b[:min(len(b), 200)]
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
