package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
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
	seen := observed{}
	for what, answers := range t.ask("corpora: {main: {path: known, language: en}}\n"+attribute, asked) {
		seen.note(what, answers)
	}
	return seen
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

func init() {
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
