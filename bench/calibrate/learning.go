package main

import "fmt"

// withModel is an experiment e of one seed.
func withModel(model, more string) string {
	return fmt.Sprintf("experiments: {e: {kind: classify, seeds: [1], show: [], models: %s%s}}\n", model, more)
}

const manyPenalties = "{kind: svm, tune: {c: [0.001, 0.01, 0.1, 1, 10]}}"

// threeParts writes 200 news texts with meaningless labels in each part.
func (t *trial) threeParts() string {
	texts := meaningless(t.news(600))
	for i, part := range []string{"train", "dev", "test"} {
		t.writeTexts(part+".csv", texts[200*i:][:200])
	}
	return "corpora: {main: {train: train.csv, dev: dev.csv, test: test.csv, language: en}}\n"
}

// sharedBooks gives two corpora of 20 books, of which 10 are in both, with other passages.
func (t *trial) sharedBooks() observed {
	const each = 10
	texts := t.novels(30, each)
	var first, second []text
	for i, passage := range texts {
		if book := i / each; book < 10 || book < 20 && i%2 == 0 {
			first = append(first, passage)
		} else {
			second = append(second, passage)
		}
	}
	t.writeTexts("first.csv", first)
	t.writeTexts("second.csv", second)
	return scored(t.study("corpora: {first: {path: first.csv, language: en}, second: {path: second.csv, language: en}}\n"+
		withModel("logistic", ", test-on: second")), "e")
}

func init() {
	atChance("`tune` by inner folds, 20 books", 2, func(t *trial) observed {
		return scored(t.classify(grouped+withModel(manyPenalties, ", folds: 4"), t.novels(20, 5)), "e")
	})
	atChance("`tune` on dev, 200 news texts in each part", 5, func(t *trial) observed {
		return scored(t.study(t.threeParts()+withModel(manyPenalties, ", train-on: [train, dev]")), "e")
	})
	atChance("`self-train`, 200 news texts in each part", 5, func(t *trial) observed {
		return scored(t.study(t.threeParts()+withModel("{kind: naive-bayes, self-train: true}", ", sampling: all")), "e")
	})
	atChance("`self-train`, 20 books", 2, func(t *trial) observed {
		return scored(t.classify(grouped+withModel("{kind: naive-bayes, self-train: true}", ", folds: 4"), t.novels(20, 5)), "e")
	})
	atChance("`test-on` a corpus that shares 10 of its 20 books", 5, (*trial).sharedBooks)
}
