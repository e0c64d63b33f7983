package main

import (
	"fmt"
	"slices"
	"strings"
)

const (
	anySignificant   = "any p, corrected, ≤ 0.05"
	changedRatio     = "ttr of the changed class: p ≤ 0.05"
	changedCorrected = "ttr of the changed class: p, corrected, ≤ 0.05"
	otherRatios      = "ttr of an unchanged class: p ≤ 0.05"
)

func (t *trial) describe(corpus string, texts []text) observed {
	seen := observed{anySignificant: 0}
	for _, row := range rows(must(t.classify(corpus+"experiments: {e: {kind: describe}}", texts).Table("e/tests.csv"))) {
		seen[row["metric"].Text+": "+significant] = yes(row["p"].Float() <= 0.05)
		seen[anySignificant] = max(seen[anySignificant], yes(row["p_corrected"].Float() <= 0.05))
	}
	return seen
}

// relabelled gives each of some texts the label that its place calls for.
func relabelled(texts []text, label func(i int) string) []text {
	for i := range texts {
		texts[i].label = label(i)
	}
	return texts
}

// unequalBooks labels a few books A and the others B. A book gives 2 to 40 passages.
func (t *trial) unequalBooks(few, all int) (texts []text) {
	for i, b := range t.books(all) {
		texts = append(texts, t.passages(b, either(int(yes(i >= few))), 2+t.random.IntN(39), 200)...)
	}
	return texts
}

// manyClasses has so many classes, and so few texts in each, that the type–token ratio of a rest is a sample's.
// The words of class 0 are changed. It observes that class's ratio apart from the others'.
func (t *trial) manyClasses(change func(words string) string) observed {
	const classes, each = 100, 8
	texts := relabelled(t.news(classes*each), func(i int) string { return fmt.Sprint(i % classes) })
	for i := 0; i < len(texts); i += classes {
		texts[i].words = change(texts[i].words)
	}
	seen := observed{anySignificant: 0}
	for _, row := range rows(must(t.classify(ungrouped+"experiments: {e: {kind: describe}}", texts).Table("e/tests.csv"))) {
		found, corrected := yes(row["p"].Float() <= 0.05), yes(row["p_corrected"].Float() <= 0.05)
		seen[anySignificant] = max(seen[anySignificant], corrected)
		switch {
		case row["metric"].Text != "ttr":
		case strings.HasPrefix(row["classes"].Text, "0 "):
			seen[changedRatio], seen[changedCorrected] = found, corrected
		default:
			seen[otherRatios] += found / (classes - 1)
		}
	}
	return seen
}

// things replaces every so-manyth word by one and the same.
func things(text string, every int) string {
	words := strings.Fields(text)
	for at := 0; at < len(words); at += every {
		words[at] = "thing"
	}
	return strings.Join(words, " ")
}

func init() {
	each := []figure{rate("mean: " + significant).atMost(0.07), rate("ttr: " + significant).atMost(0.07)}
	for _, books := range [][2]int{{5, 10}, {4, 24}, {12, 24}} {
		register(design{"describe", fmt.Sprintf("meaningless labels, %d books against %d", books[0], books[1]-books[0]), func(t *trial) observed {
			return t.describe(grouped, t.unequalBooks(books[0], books[1]))
		}, each, map[int]int{4: 10}[books[0]]})
	}
	register(design{"describe", "meaningless labels, 30 news texts against 300", func(t *trial) observed {
		return t.describe(ungrouped, relabelled(t.news(330), func(i int) string { return either(int(yes(i >= 30))) }))
	}, each, 0}, design{"describe", "6 news texts, each copied 20 times", func(t *trial) observed {
		return t.describe(ungrouped, slices.Repeat(meaningless(t.news(6)), 20))
	}, each, 5})
	for _, classes := range []int{8, 40} {
		register(design{"describe", fmt.Sprintf("meaningless labels, %d classes of 15 news texts", classes), func(t *trial) observed {
			return t.describe(ungrouped, relabelled(t.news(15*classes), func(i int) string { return fmt.Sprint(i % classes) }))
		}, []figure{rate(anySignificant).atMost(0.07)}, 0})
	}
	register(design{"describe", "meaningless labels, 100 classes of 8 news texts", func(t *trial) observed {
		return t.manyClasses(func(words string) string { return words })
	}, []figure{rate(anySignificant).atMost(0.07), rate(otherRatios).atMost(0.07)}, 0})
	register(design{"describe", "100 classes of 8 news texts, a fifth of one's words replaced by `thing`", func(t *trial) observed {
		return t.manyClasses(func(words string) string { return things(words, 5) })
	}, []figure{rate(changedRatio), rate(changedCorrected), rate(otherRatios).atMost(0.07)}, 0})
	register(design{"describe", "8 classes of 15 news texts, one with a full stop at each comma, `and` and `of`", func(t *trial) observed {
		texts := relabelled(t.news(120), func(i int) string { return fmt.Sprint(i % 8) })
		for i := 0; i < len(texts); i += 8 {
			texts[i].words = strings.NewReplacer(", ", ". So ", " and ", ". And ", " of ", ". Of ").Replace(texts[i].words)
		}
		return t.describe(ungrouped, texts)
	}, []figure{rate(anySignificant)}, 0}, design{"describe", "24 books, a tenth of one class's words replaced by `thing`", func(t *trial) observed {
		texts := t.novels(24, perBook)
		for i, each := range texts {
			if each.label == "A" {
				texts[i].words = things(each.words, 10)
			}
		}
		return t.describe(grouped, texts)
	}, []figure{rate("ttr: " + significant)}, 0})
}
