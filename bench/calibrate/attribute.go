package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const (
	knownWords = 30_000
	attribute  = "features: {words: {top: 1000, cull: 0.5}}\nexperiments: {e: {kind: attribute, rounds: 0}}\n"
)

// library writes a stretch of each book that is not left out into the folder known.
func (t *trial) library(leftOut ...book) {
	for _, b := range t.texts.books() {
		if !slices.ContainsFunc(leftOut, func(other book) bool { return other.name == b.name }) {
			t.write("known/"+b.author+"/"+b.name+".txt", strings.Join(t.stretch(b, knownWords), " "))
		}
	}
}

var verifiedLengths = []int{2000, 5000, 30_000}

// noneOfThese leaves out one author, and one book by each of two others.
func (t *trial) noneOfThese() observed {
	present := t.authors(2)[:2]
	absent := slices.DeleteFunc(t.authors(1), func(books []book) bool {
		return books[0].author == present[0][0].author || books[0].author == present[1][0].author
	})[0]
	t.library(append(slices.Clone(absent), present[0][0], present[1][0])...)
	var asked []text
	for _, words := range verifiedLengths {
		for i, b := range []book{absent[0], present[0][0], present[1][0]} {
			what := fmt.Sprintf("%d words, author %s", words, []string{"absent", "present"}[min(i, 1)])
			asked = append(asked, named(what, t.passages(b, b.author, 2, min(words, len(b.words))))...)
		}
	}
	return t.ask("corpora: {main: {path: known, language: en}}\n"+attribute, asked)
}

// spliced puts 20,000 words by one author into 60,000 by another, and also asks about those alone.
func (t *trial) spliced() observed {
	const inserted, window = 20_000, 5000
	authors := t.authors(2)
	t.library(authors[0][0], authors[1][0])
	host := t.stretch(authors[0][0], 60_000)
	at := len(host)/4 + t.random.IntN(len(host)/2)
	t.write("disputed/plain.txt", strings.Join(host, " "))
	t.write("disputed/spliced.txt", strings.Join(slices.Concat(host[:at], t.stretch(authors[1][0], inserted), host[at:]), " "))
	stretches := must(t.study("corpora: {main: {path: known, disputed: disputed, language: en}}\n" + attribute).Table("e/stretches.csv"))
	seams := map[bool][]float64{}
	for _, row := range rows(stretches) {
		if isSpliced := strings.Contains(row["file"].Text, "spliced"); row["from"].Float() > 1 {
			seams[isSpliced] = append(seams[isSpliced], row["from"].Float())
		}
	}
	found := func(place int) bool {
		return slices.ContainsFunc(seams[true], func(seam float64) bool { return math.Abs(seam-float64(place)) <= window })
	}
	return observed{"both seams within a window": yes(found(at) && found(at+inserted)), "a seam where nothing is spliced": yes(seams[false] != nil)}
}

var impostorLengths = []int{120, 500, 2000, 5000}

// outsideAuthors has two or three candidates, and asks about another book of each and about two absent authors.
// The impostors are drawn from the other authors of both collections.
func (t *trial) outsideAuthors(count int) observed {
	const words = 10_000
	var known, outside, asked []text
	var absent []book
	whole := func(b book) text { return text{strings.Join(t.stretch(b, words), " "), b.author, b.name} }
	ask := func(b book, who string) {
		for _, length := range impostorLengths {
			asked = append(asked, named(fmt.Sprintf("%d words, author %s", length, who), t.passages(b, b.author, 1, length))...)
		}
	}
	taken := map[string]bool{}
	for _, books := range t.authors(2)[:2+t.random.IntN(2)] {
		taken[books[0].author] = true
		ask(books[0], "present")
		for _, b := range books[1:] {
			known = append(known, whole(b))
		}
	}
	for _, b := range slices.Concat(seed.Shuffled(t.random, t.texts.books()), seed.Shuffled(t.random, t.otherBooks())) {
		switch {
		case taken[b.author]:
		case len(absent) < 2:
			absent = append(absent, b)
			ask(b, "absent")
		default:
			outside = append(outside, whole(b))
		}
		taken[b.author] = true
	}
	t.writeTexts("known.csv", known)
	t.writeTexts("others.csv", seed.Shuffled(t.random, outside)[:count])
	return t.ask("corpora: {main: {path: known.csv, group: group, language: en}, others: {path: others.csv, language: en}}\n"+
		"features: {words: {top: 1000, cull: 0.5}}\nexperiments: {e: {kind: attribute, impostors: others}}\n", asked)
}

var eltec struct {
	sync.Once
	books []book
}

// otherBooks returns ELTeC's novels, none of whose authors is in the British collection.
func (t *trial) otherBooks() []book {
	eltec.Do(func() { eltec.books = newTexts(t.ctx, true).books() })
	return eltec.books
}

// firmBranches returns the leaves of each branch that has a support of 0.9 or more.
func (t *trial) firmBranches(texts []text) (branches [][]string) {
	for i, each := range texts {
		t.write(fmt.Sprintf("leaves/%s_%d.txt", each.label, i), each.words)
	}
	tree := t.study("corpora: {main: {path: leaves, language: en}}\nexperiments: {e: {kind: cluster, show: []}}\n")
	for _, row := range read(tree, "e/branches.csv") {
		if number(row, "support") >= 0.9 {
			branches = append(branches, strings.Split(row["texts"].Text, " | "))
		}
	}
	return branches
}

// samplesOfOneBook deals a book's passages of 20 words into 12 samples, which so differ by chance alone.
func (t *trial) samplesOfOneBook(words int) observed {
	const leaves, passage = 12, 20
	b := t.books(1)[0]
	texts := slices.Repeat([]text{{label: "book"}}, leaves)
	for i, each := range t.passages(b, "", leaves*words/passage, passage) {
		texts[i%leaves].words += each.words + " "
	}
	return observed{"a branch with support of 0.9": yes(t.firmBranches(texts) != nil)}
}

// samplesOfFourAuthors takes three passages of 5,000 words from one book of each.
func (t *trial) samplesOfFourAuthors() observed {
	const authors, each = 4, 3
	var texts []text
	for _, books := range t.authors(1)[:authors] {
		texts = append(texts, t.passages(books[0], books[0].author, each, 5000)...)
	}
	own := 0.0
	for _, leaves := range t.firmBranches(texts) {
		author, _, _ := strings.Cut(leaves[0], "_")
		own += yes(len(leaves) == each && strings.Count(strings.Join(leaves, " "), author+"_") == each)
	}
	return observed{"books with a branch of support 0.9": own / authors}
}

// labelsByAuthor gives the books of each author one meaningless label.
func (t *trial) labelsByAuthor() observed {
	var texts []text
	for i, books := range t.authors(2)[:8] {
		for _, b := range books {
			texts = append(texts, named(b.author, t.passages(b, either(i), 1, 5000))...)
		}
	}
	t.writeTexts("texts.csv", texts)
	tree := t.study("corpora: {main: {path: texts.csv, group: group, language: en}}\nexperiments: {e: {kind: cluster, show: []}}\n")
	row := read(tree, "e/summary.csv")[0]
	return observed{"nearest to their own class": number(row, "own_neighbour") / number(row, "texts")}
}

func init() {
	for _, count := range []int{15, 5} {
		var figures []figure
		for _, words := range impostorLengths {
			what := fmt.Sprint(words, " words, author ")
			absent, found := rate(what+"absent: labelled"), rate(what+"present: found")
			if count == 15 && words == 2000 {
				absent, found = absent.atMost(0.15), found.atLeast(0.5)
			}
			figures = append(figures, absent, found)
		}
		register(design{"attribute", fmt.Sprint(count, " outside authors"), func(t *trial) observed { return t.outsideAuthors(count) }, figures, 0})
	}
	for _, words := range []int{500, 3000} {
		register(design{"cluster", fmt.Sprint("12 samples of one book, ", words, " words each"),
			func(t *trial) observed { return t.samplesOfOneBook(words) }, []figure{rate("a branch with support of 0.9").atMost(0.05)}, 0})
	}
	register(
		design{"cluster", "three passages of each of four books", (*trial).samplesOfFourAuthors, []figure{rate("books with a branch of support 0.9")}, 0},
		design{"cluster", "meaningless labels by author", (*trial).labelsByAuthor, []figure{rate("nearest to their own class").atMost(0.55)}, 0})

	var figures []figure
	for _, words := range verifiedLengths {
		what := fmt.Sprint(words, " words, author ")
		figures = append(figures, rate(what+"present: labelled"), rate(what+"present: right"),
			mean(what+"present: probability less accuracy").atMost(0.05), rate(what+"absent: labelled"))
	}
	register(
		design{"attribute", "none of these", (*trial).noneOfThese, figures, 0},
		design{"attribute", "a spliced novel", (*trial).spliced, []figure{rate("both seams within a window"), rate("a seam where nothing is spliced")}, 0})
}
