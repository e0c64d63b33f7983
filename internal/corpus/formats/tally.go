package formats

import (
	"fmt"
	"slices"
	"strings"
)

// Tally counts what was left out or changed, by reason, in order of first occurrence.
type Tally struct{ entries []*tallyEntry }

type tallyEntry struct {
	reason   string
	count    int
	examples []string
}

// Add counts one case.
func (t *Tally) Add(reason, example string) { t.AddUpTo(3, reason, example) }

// AddUpTo counts one case, and keeps so many examples.
func (t *Tally) AddUpTo(shown int, reason, example string) {
	i := slices.IndexFunc(t.entries, func(e *tallyEntry) bool { return e.reason == reason })
	if i < 0 {
		i, t.entries = len(t.entries), append(t.entries, &tallyEntry{reason: reason})
	}
	entry := t.entries[i]
	if entry.count++; entry.count <= shown {
		entry.examples = append(entry.examples, example)
	} else if entry.count == shown+1 {
		entry.examples = append(entry.examples, "…")
	}
}

// Warnings returns a line for each reason.
func (t *Tally) Warnings() []string {
	var lines []string
	for _, entry := range t.entries {
		lines = append(lines, fmt.Sprintf("%s: %d (%s)", entry.reason, entry.count, strings.Join(entry.examples, "; ")))
	}
	return lines
}

// Summary returns the warnings as the tail of an error message.
func (t *Tally) Summary() string {
	return strings.Join(append([]string{""}, t.Warnings()...), "\n  ")
}
