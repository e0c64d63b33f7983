package main

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// These designs have more units than keyness keeps apart, so that it joins some.
func init() {
	add := func(name, key string, draw func(*trial) []stratified) {
		register(design{"covariates", name + ", meaningless labels", func(t *trial) observed { return t.keysWithin(key, draw(t), 0) },
			[]figure{rate(anyKey).atMost(0.05), rate(smallP).atMost(0.06)}, 0})
		planted := func(share float64, found figure) {
			register(design{"covariates", fmt.Sprintf("%s, a word planted in %v%%", name, 100*share),
				func(t *trial) observed { return t.keysWithin(key, draw(t), share) }, []figure{found}, 0})
		}
		planted(0.02, rate(plantedWord))
		planted(0.05, rate(plantedWord).atLeast(0.8))
	}
	add("four classes, 800 groups in two genres", "group: group, covariates: [stratum]", (*trial).fourInGenres)
	add("three classes, 600 items", "group: none, pair: stratum", (*trial).threeVersions)
}

const (
	anyKey = "classes with a significant word"
	smallP = "words with p ≤ 0.05"
)

// stratified is a text with its genre or item.
type stratified struct {
	text
	stratum string
}

// fourInGenres has groups of one to three passages. Class A is verse three times as often as the others, and verse has the dialect.
func (t *trial) fourInGenres() (texts []stratified) {
	for i, b := range t.books(800) {
		label, genre, verse := "ABCD"[i%4:i%4+1], "prose", 0.25
		if label == "A" {
			verse = 0.75
		}
		if t.random.Float64() < verse {
			genre = "verse"
		}
		for _, passage := range t.passages(b, label, 1+t.random.IntN(3), 50) {
			passage.words = t.respelled(passage.words, yes(genre == "verse"), scots...)
			texts = append(texts, stratified{passage, genre})
		}
	}
	return texts
}

// threeVersions takes three passages from one stretch of a book for the versions of an item.
func (t *trial) threeVersions() (texts []stratified) {
	for _, b := range t.books(600) {
		for i, passage := range t.passages(b, "", 3, 50) {
			passage.label = "ABC"[i : i+1]
			texts = append(texts, stratified{passage, b.name})
		}
	}
	return seed.Shuffled(t.random, texts)
}

// keysWithin sets each class against the rest, after class A has respelled a share of one word.
func (t *trial) keysWithin(key string, texts []stratified, share float64) observed {
	file := table.New("text", "label", "group", "stratum")
	for _, each := range texts {
		file.Add(t.respelled(each.words, share*yes(each.label == "A"), "the", "thon"), each.label, each.group, each.stratum)
	}
	t.write("texts.csv", string(file.CSV()))
	tree := t.study(fmt.Sprintf(`corpora: {main: {path: texts.csv, language: en, label: label, %s}}
features: {words: {top: 1000}}
experiments: {e: {kind: keyness, classes: [all]}}`, key))
	keys, found, seen := read(tree, "e/keyness.csv"), map[string]float64{}, observed{plantedWord: 0}
	for _, row := range keys {
		class, significant := row["first"].Text, yes(row["significant"].Text == "true")
		found[class] = max(found[class], significant)
		seen[smallP] += yes(number(row, "p") <= 0.05) / float64(len(keys))
		seen[plantedWord] += significant * yes(class == "A" && row["feature"].Text == "thon")
	}
	for _, some := range found {
		seen[anyKey] += some / float64(len(found))
	}
	return seen
}
