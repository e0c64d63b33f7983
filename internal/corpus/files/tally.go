package files

import (
	"fmt"
	"slices"
	"strings"
)

// tally counts what was left out or changed, by reason, in order of first occurrence.
type tally struct{ entries []*tallyEntry }

type tallyEntry struct {
	reason   string
	count    int
	examples []string
}

func (t *tally) add(reason, example string) { t.addUpTo(3, reason, example) }

// addUpTo counts one case, and keeps so many examples.
func (t *tally) addUpTo(shown int, reason, example string) {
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

func (t *tally) warnings() []string {
	var lines []string
	for _, entry := range t.entries {
		lines = append(lines, fmt.Sprintf("%s: %d (%s)", entry.reason, entry.count, strings.Join(entry.examples, "; ")))
	}
	return lines
}

// summary returns the warnings as the tail of an error message.
func (t *tally) summary() string {
	return strings.Join(append([]string{""}, t.warnings()...), "\n  ")
}

// place names a record for a reader of the results, without an absolute path.
func (rec *record) place() string { return rec.file.place(rec.line) }

func (f *file) place(line int) string {
	if line == 0 {
		return f.name
	}
	return fmt.Sprintf("%s line %d", f.name, line)
}
