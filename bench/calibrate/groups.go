package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// In these designs the spec does not name the authors, whose labels are drawn at random. The
// runs with `only` show what is at stake, and those with a dialect what grouping leaves.
func init() {
	null, found := []figure{rate(aboveChance).atMost(0.05)}, []figure{rate(aboveChance)}
	register(
		design{"groups", "meaningless labels by author, files Author_Title.txt", byFiles(0), null, 0},
		design{"groups", "meaningless labels by author, a table grouped by book", byBooks("book"), null, 0},
		design{"groups", "the table with group: {only: book}", byBooks("{only: book}"), found, 0},
		design{"groups", "planted dialect by author, files Author_Title.txt", byFiles(1), []figure{rate(aboveChance).atLeast(0.8)}, 2},
	)
}

// authorsWorks draws four works of each author, as passages of 500 words from stretches of their books. A text's
// group is Author_Title. The authors of class A have the dialect with a probability.
func (t *trial) authorsWorks(dialect float64) (drawn []text) {
	const works, passages = 4, 3
	books := map[string][]book{}
	for _, b := range t.texts.books() {
		books[b.author] = append(books[b.author], b.stretches(2)...)
	}
	for i, author := range seed.Shuffled(t.random, slices.Sorted(maps.Keys(books))) {
		for title, b := range seed.Shuffled(t.random, books[author])[:min(works, len(books[author]))] {
			b.name = fmt.Sprintf("Author%d_Title%d%c", i, i, 'a'+title)
			drawn = append(drawn, t.passages(b, either(i), passages, 500)...)
		}
	}
	return t.plant(drawn, dialect)
}

func byFiles(dialect float64) func(*trial) observed {
	return func(t *trial) observed {
		list, content := table.New("file", "label"), map[string]string{}
		for _, each := range t.authorsWorks(dialect) {
			if content[each.group] == "" {
				list.Add(each.group, each.label)
			}
			content[each.group] += each.words + "\n\n"
		}
		for name, words := range content {
			t.write("texts/"+name+".txt", words)
		}
		t.write("list.csv", string(list.CSV()))
		return scored(t.study("corpora: {main: {path: texts, language: en, metadata: list.csv}}\nexplorer: false\n" + classify))
	}
}

func byBooks(group string) func(*trial) observed {
	return func(t *trial) observed {
		file := table.New("text", "label", "book", "author")
		for _, each := range t.authorsWorks(0) {
			author, _, _ := strings.Cut(each.group, "_")
			file.Add(each.words, each.label, each.group, author)
		}
		t.write("texts.csv", string(file.CSV()))
		return scored(t.study("corpora: {main: {path: texts.csv, language: en, group: " + group + "}}\nexplorer: false\n" + classify))
	}
}
