package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	aboveChance = "above chance"
	belowChance = "below chance"
	// together makes one comparison of all classes.
	together = "experiments: {e: {kind: classify, classes: [all], show: []}}\n"
)

// realAuthors labels passages of three books each with their real authors.
func (t *trial) realAuthors(n, words int) (drawn []text) {
	authors := t.authors(3)
	if authors == nil { // the practice texts have one book an author
		for _, b := range t.books(n) {
			authors = append(authors, b.stretches(3))
		}
	}
	for _, own := range authors[:n] {
		for _, b := range own[:3] {
			drawn = append(drawn, t.passages(b, b.author, perBook, words)...)
		}
	}
	return drawn
}

// periods sets a book each of four early authors against one each of four late ones.
func (t *trial) periods() (drawn []text) {
	early := []string{"Fielding", "Richardson", "Sterne", "Austen", "Carroll", "Jenkins", "Lyall", "Yeats"}
	taken := map[string]int{}
	for _, own := range t.authors(1) {
		period := map[bool]string{true: "early", false: "late"}[slices.Contains(early, own[0].author)]
		taken[period]++
		if taken[period] <= 4 {
			drawn = append(drawn, t.passages(own[0], period, 9, 1000)...)
		}
	}
	return drawn
}

// arbitrary gives each class so many random books, and each book so many passages.
func (t *trial) arbitrary(books []int, passages func(class, book int) int, words int) (drawn []text) {
	total := 0
	for _, n := range books {
		total += n
	}
	left := t.books(total)
	for class, n := range books {
		for i, b := range left[:n] {
			drawn = append(drawn, t.passages(b, string(rune('A'+class)), passages(class, i), words)...)
		}
		left = left[n:]
	}
	return drawn
}

func always(passages int) func(class, book int) int { return func(int, int) int { return passages } }

// lopsided has 8 books a class, of which one gives 80 passages and the others 3.
func (t *trial) lopsided() []text {
	return t.arbitrary([]int{8, 8}, func(_, book int) int { return map[bool]int{true: 80, false: 3}[book == 0] }, 200)
}

// mixed draws both classes from each of eight books, which lean to one class or the other.
func (t *trial) mixed() (drawn []text) {
	for _, b := range t.books(8) {
		own := t.passages(b, "A", 12, 200)
		for i := range 2 + t.random.IntN(9) {
			own[i].label = "B"
		}
		drawn = append(drawn, own...)
	}
	return drawn
}

// multiLabel gives each of 15 books the label A, B or both.
func (t *trial) multiLabel(dialect float64) observed {
	texts := t.plant(t.arbitrary([]int{5, 5, 5}, always(6), 200), dialect)
	for i := range texts {
		texts[i].label = strings.Replace(texts[i].label, "C", "A,B", 1)
	}
	return scored(t.classify("corpora: {main: {path: texts.csv, language: en, group: group, multi-label: keep}}\n"+classify, texts))
}

// givenParts trains on ten books, and tests on eight others.
func (t *trial) givenParts(dialect float64) observed {
	texts := t.plant(t.novels(18, perBook), dialect)
	t.writeTexts("train.csv", texts[:10*perBook])
	t.writeTexts("test.csv", texts[10*perBook:])
	return scored(t.study("corpora: {main: {train: train.csv, test: test.csv, language: en, group: group}}\n" + classify))
}

func init() {
	null, found := []figure{rate(aboveChance).atMost(0.07), rate(belowChance).atMost(0.07)}, rate(aboveChance)
	add := func(name string, quick int, draw func(*trial) []text, figures ...figure) {
		run := func(t *trial) observed { return scored(t.classify(grouped+together, draw(t))) }
		register(design{"chance", name, run, figures, quick})
	}
	add("two authors, three books each", 5, func(t *trial) []text { return t.realAuthors(2, 1000) }, found.atLeast(0.7), coverage())
	add("three authors, three books each", 0, func(t *trial) []text { return t.realAuthors(3, 200) }, found, coverage())
	add("four early authors against four late ones", 0, (*trial).periods, found, coverage())
	for _, books := range [][]int{{2, 2}, {3, 3}, {4, 4}} {
		name := fmt.Sprintf("meaningless labels, %d books against %d, passages of 1,000 words", books[0], books[1])
		add(name, 0, func(t *trial) []text { return t.arbitrary(books, always(perBook), 1000) }, null...)
	}
	for _, c := range []struct {
		name string
		draw func(*trial) []text
	}{
		{"three classes of 4 books", func(t *trial) []text { return t.arbitrary([]int{4, 4, 4}, always(6), 200) }},
		{"ten classes of 2 books", func(t *trial) []text { return t.arbitrary(slices.Repeat([]int{2}, 10), always(4), 200) }},
		{"4 books against 20", func(t *trial) []text { return t.arbitrary([]int{4, 20}, always(perBook), 200) }},
		{"8 books against 8, one of 80 passages and seven of 3", (*trial).lopsided},
		{"4 books of 20 passages against 20 of 2", func(t *trial) []text {
			return t.arbitrary([]int{4, 20}, func(class, _ int) int { return []int{20, 2}[class] }, 200)
		}},
		{"8 books that each hold both classes", (*trial).mixed},
	} {
		add("meaningless labels, "+c.name, 0, c.draw, append(null, coverage())...)
		add("planted dialect, "+c.name, 0, func(t *trial) []text { return t.plant(c.draw(t), 0.8) }, found, coverage(), mean("width"))
	}
	for _, c := range []struct {
		name string
		run  func(*trial, float64) observed
	}{{"15 books of one label or two", (*trial).multiLabel}, {"a given test part of 8 books", (*trial).givenParts}} {
		register(design{"chance", "meaningless labels, " + c.name, func(t *trial) observed { return c.run(t, 0) }, null, 0},
			design{"chance", "planted dialect, " + c.name, func(t *trial) observed { return c.run(t, 0.8) }, []figure{found}, 0})
	}
}
