package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

// Titles says what readers see in place of the names that programs look rows up by.
type Titles struct {
	// Corpora and Features have every name of the spec. A corpus that goes unnamed has the title "".
	Corpora, Features map[string]string
	// Classes holds the corpora's labels, sorted.
	Classes []string
	// holds gathers what the tree's tables declare of their columns; see Table.Holds.
	holds map[string]string
}

// declaring returns the titles with what a table says of its columns taken in.
func (t *Titles) declaring(shown Table) Titles {
	if t.holds == nil {
		t.holds = map[string]string{}
	}
	maps.Copy(t.holds, shown.Holds)
	return *t
}

// corpus gives the title of a corpus, of two aligned ones, or of one that is tested on another.
func (t Titles) corpus(text string) (title string, known bool) {
	for _, name := range []string{text, strings.TrimSuffix(text, " (synthetic)")} {
		if title, known = t.Corpora[name]; known {
			return title, true
		}
	}
	for _, joint := range [][2]string{{", tested on ", ", tested on "}, {" ~ ", " and "}, {"~", " and "}} {
		if first, second, cut := strings.Cut(text, joint[0]); cut {
			first, known = t.corpus(first)
			second, _ = t.corpus(second)
			return strings.TrimPrefix(first+joint[1]+second, ", "), known
		}
	}
	return text, false
}

// features gives the title of a feature set, which a model or a variant may follow.
func (t Titles) features(text string) (title string, known bool) {
	for end := len(text); end > 0; end = max(strings.LastIndex(text[:end], ", "), strings.LastIndex(text[:end], " [")) {
		if title, known = t.Features[text[:end]]; known {
			return title + text[end:], true
		}
	}
	return text, false
}

// Labels returns the classes that a comparison's name joins, or nil if it is not made of classes.
// A label may have a plus of its own, as "60+" has.
func (t Titles) Labels(name string) []string {
	for end := range len(name) {
		if name[end] != '+' || !slices.Contains(t.Classes, name[:end]) {
			continue
		}
		if rest := t.Labels(name[end+1:]); rest != nil {
			return append([]string{name[:end]}, rest...)
		}
	}
	if slices.Contains(t.Classes, name) {
		return []string{name}
	}
	return nil
}

// Compared returns the number of classes in a comparison, which its name spells out or spans.
func (t Titles) Compared(name string) (count int) {
	if labels := t.Labels(name); labels != nil {
		return len(labels)
	}
	if _, err := fmt.Sscanf(name[strings.LastIndex(name, "(")+1:], "%d classes)", &count); err == nil {
		return count
	}
	return 1 + strings.Count(name, "+")
}

// ClassSets shortens the names of more than three classes, as far as they stay distinct.
func (t Titles) ClassSets(names ...string) []string {
	const mostSpelled = 3
	titles, owner := slices.Clone(names), map[string]string{}
	for i, name := range names {
		labels := t.Labels(name)
		if len(labels) <= mostSpelled {
			continue
		}
		titles[i] = spanOf(labels)
		if first, last := labels[0], labels[len(labels)-1]; strings.Contains(first+last, " ") {
			titles[i] = fmt.Sprintf("%d classes (%s … %s)", len(labels), first, last) // "to" would run on with names of several words
		}
		if owner[titles[i]] = cmp.Or(owner[titles[i]], name); owner[titles[i]] != name {
			return names
		}
	}
	return titles
}

// Of returns the title of a value in a column of the results.
func (t Titles) Of(column, text string) string {
	switch column {
	case "corpus":
		text, _ = t.corpus(text)
	case "features":
		text, _ = t.features(text)
	case "classes":
		text = t.ClassSets(text)[0]
	}
	return text
}

// Name joins the titles of a condition's parts.
func (t Titles) Name(c Condition) string {
	parts := []string{t.Of("corpus", c.Corpus), t.Of("features", c.Features), c.Model, t.Of("classes", c.Classes)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Table returns a table with titles in each column that holds nothing but names of corpora or
// of feature sets. An empty column, such as that of an unnamed corpus, is left out.
func (t Titles) Table(named *table.Table) *table.Table {
	titled := &table.Table{Rows: make([][]table.Cell, len(named.Rows))}
	for column, heading := range t.ClassSets(named.Columns...) {
		texts := lists.Map(named.Rows, func(row []table.Cell) string { return row[column].Text })
		titles := t.column(cmp.Or(t.holds[heading], heading), texts)
		if strings.Join(titles, "") == "" && len(texts) > 0 && len(named.Columns) > 1 {
			continue
		}
		titled.Columns = append(titled.Columns, heading)
		for i, row := range named.Rows {
			titled.Rows[i] = append(titled.Rows[i], table.Cell{Text: titles[i], Number: row[column].Number})
		}
	}
	return titled
}

func (t Titles) column(heading string, texts []string) []string {
	title := t.features
	switch heading {
	case "corpus":
		title = t.corpus
	case "features":
	case "classes":
		return t.ClassSets(texts...)
	default:
		return texts
	}
	titles := make([]string, len(texts))
	for i, text := range texts {
		var known bool
		if titles[i], known = title(text); !known {
			return texts
		}
	}
	return titles
}
