package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	anyWord     = "any significant word"
	anyInAClass = "classes with a significant word"
	pairApart   = "the pair's p ≤ 0.05"
	plantedWord = "planted words found"
)

// found says whether an experiment's list has a significant word, and what share of the given ones are.
func found(tree *results.Tree, file, column string, planted ...string) observed {
	significant := read(tree, "e/"+file, "significant=true")
	seen := observed{anyWord: yes(significant != nil), plantedWord: 0}
	for _, row := range significant {
		if slices.Contains(planted, row[column].Text) {
			seen[plantedWord] += 1 / float64(len(planted))
		}
	}
	return seen
}

func (t *trial) keyness(corpus, options string, texts []text) observed {
	tree := t.classify("quotations: false\n"+corpus+"experiments: {e: {kind: keyness, "+options+"}}", texts)
	return found(tree, "keyness.csv", "feature", "o", "tae", "wi", "nae")
}

func (t *trial) usageTree(method string, texts []text) *results.Tree {
	return t.classify("quotations: false\n"+grouped+"experiments: {e: {kind: usage, seeds: [1, 2], epochs: 5, method: "+method+"}}", texts)
}

func (t *trial) usage(method string, texts []text) observed {
	tree := t.usageTree(method, texts)
	seen := found(tree, "words.csv", "word", "said", "house")
	seen[pairApart] = yes(read(tree, "e/pairs.csv")[0]["p"].Float() <= 0.05)
	return seen
}

// twoNovels makes a class of each, with some of its stretches for groups.
func (t *trial) twoNovels(stretches int) (texts []text) {
	for class, b := range t.books(2) {
		for _, stretch := range b.stretches(stretches) {
			texts = append(texts, t.passages(stretch, either(class), 30, 200)...)
		}
	}
	return texts
}

// swaps has a pair of frequent words for each of more classes than are compared in pairs.
var swaps = [][2]string{{"said", "house"}, {"time", "very"}, {"little", "could"}, {"man", "upon"}, {"know", "good"}, {"much", "them"},
	{"great", "been"}, {"think", "old"}, {"never", "day"}, {"made", "own"}, {"see", "other"}}

// againstTheRest returns the significant words of classes with so many books each. If planted is
// set, each class swaps its own pair.
func (t *trial) againstTheRest(books int, planted bool) []map[string]table.Cell {
	var texts []text
	for i, b := range t.books(books * len(swaps)) {
		class := i % len(swaps)
		passages := t.passages(b, fmt.Sprint("class ", class), 30, 200)
		if planted {
			passages = swapped(passages, swaps[class])
		}
		texts = append(texts, passages...)
	}
	return rows(must(t.usageTree("default", texts).Table("e/words.csv")), "significant=true")
}

func alarmedClasses(t *trial) observed {
	alarmed := map[string]bool{}
	for _, row := range t.againstTheRest(4, false) {
		alarmed[row["classes"].Text] = true
	}
	return observed{anyInAClass: float64(len(alarmed)) / float64(len(swaps))}
}

func swapsOfClasses(t *trial) observed {
	seen := observed{plantedWord: 0}
	for _, row := range t.againstTheRest(12, true) {
		for class, pair := range swaps {
			if row["classes"].Text == (study.Classes{fmt.Sprint("class ", class), study.Rest}).String() && slices.Contains(pair[:], row["word"].Text) {
				seen[plantedWord] += 0.5 / float64(len(swaps))
			}
		}
	}
	return seen
}

// swapped exchanges two words in some texts.
func swapped(texts []text, pair [2]string) []text {
	for i := range texts {
		words := strings.Fields(texts[i].words)
		for j, word := range words {
			bare := strings.TrimRightFunc(word, unicode.IsPunct)
			if at := slices.Index(pair[:], bare); at >= 0 {
				words[j] = pair[1-at] + word[len(bare):]
			}
		}
		texts[i].words = strings.Join(words, " ")
	}
	return texts
}

func init() {
	null := []figure{rate(anyWord).atMost(0.05)}
	for _, measure := range []string{"measure: rate", "measure: zeta, segment: 200"} {
		name := map[bool]string{false: "rates", true: "Zeta"}[strings.Contains(measure, "zeta")]
		for _, books := range [][2]int{{3, 6}, {4, 24}, {12, 24}} {
			register(design{"keyness", fmt.Sprintf("%s, meaningless labels, %d books against %d", name, books[0], books[1]-books[0]), func(t *trial) observed {
				return t.keyness(grouped, measure, t.unequalBooks(books[0], books[1]))
			}, null, map[int]int{4: 3}[books[0]]})
		}
		register(design{"keyness", name + ", planted dialect, 24 books", func(t *trial) observed {
			return t.keyness(grouped, measure, t.plant(t.novels(24, perBook), 1))
		}, []figure{rate(plantedWord)}, 0})
	}
	register(design{"keyness", "400 news texts, one repeated 20 times with another link", func(t *trial) observed {
		texts := meaningless(t.news(400))
		for range 20 {
			texts = append(texts, text{words: fmt.Sprintf("%s https://example.org/%d", texts[0].words, t.random.Int()), label: texts[0].label})
		}
		return t.keyness(ungrouped, "", texts)
	}, null, 3})
	for _, method := range []string{"default", "paper"} {
		figures := []figure{rate(pairApart).atMost(0.07)}
		if method == "default" { // the paper's tests no word
			figures = append(figures, null...)
		}
		register(design{"usage", method + ": meaningless labels, 24 books of 6,000 words", func(t *trial) observed {
			return t.usage(method, t.novels(24, 30))
		}, figures, 0}, design{"usage", method + ": two novels, in 12 stretches each", func(t *trial) observed {
			return t.usage(method, t.twoNovels(12))
		}, []figure{rate(pairApart)}, 0})
	}
	register(design{"usage", "24 books, with `said` and `house` swapped in one class", func(t *trial) observed {
		texts, swap := t.novels(24, 30), strings.NewReplacer(" said", " house", " house", " said")
		for i := range texts {
			if texts[i].label == "A" {
				texts[i].words = swap.Replace(texts[i].words)
			}
		}
		return t.usage("default", texts)
	}, []figure{rate(plantedWord)}, 0}, design{"usage", "meaningless labels, 11 classes of 4 books, each against the rest", alarmedClasses, []figure{rate(anyInAClass).atMost(0.05)}, 0},
		design{"usage", "11 classes of 12 books, each with its own swap, against the rest", swapsOfClasses, []figure{rate(plantedWord)}, 0})
}
