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
	return scored(t.study("corpora: {first: {path: first.csv, language: en}, second: {path: second.csv, language: en}}\n" +
		withModel("logistic", ", test-on: second")))
}

// selfTrained returns the F1 of a model on a given test part, and what self-training adds to it.
func (t *trial) selfTrained(model string, training, test []text) observed {
	t.writeTexts("train.csv", named("", training))
	t.writeTexts("test.csv", named("", test))
	tree := t.study("corpora: {main: {train: train.csv, test: test.csv, language: en}}\n" +
		withModel(fmt.Sprintf("[%s, {kind: %[1]s, self-train: true}]", model), ", classes: [all]"))
	f1 := read(tree, "e/summary.csv", "metric=f1")
	return observed{"F1": number(f1[0], "mean"), "gain": number(f1[1], "mean") - number(f1[0], "mean")}
}

// fewPassages trains on 30 passages of each of three authors, and tests on so many from another book of theirs,
// or from the other half of the same. The practice texts have one book an author.
func (t *trial) fewPassages(model string, sameBook bool, tested ...int) observed {
	var training, test []text
	needed := 2
	if sameBook || t.texts.practice {
		needed = 1
	}
	for i, books := range t.authors(needed)[:len(tested)] {
		if needed == 1 {
			books = books[0].stretches(2)
		}
		training = append(training, t.passages(books[0], books[0].author, 30, 200)...)
		test = append(test, t.passages(books[1], books[0].author, tested[i], 200)...)
	}
	return t.selfTrained(model, training, test)
}

// fewNews trains on 25 news texts of each class, and tests on 200.
func (t *trial) fewNews(model string) observed {
	var training, test []text
	taken := map[string]int{}
	for _, each := range t.news(500) {
		taken[each.label]++
		if taken[each.label] <= 25 {
			training = append(training, each)
		} else if len(test) < 200 {
			test = append(test, each)
		}
	}
	return t.selfTrained(model, training, test)
}

func init() {
	costs := []figure{mean("F1"), mean("gain").atLeast(-0.03)}
	for _, model := range []string{"logistic", "naive-bayes"} {
		register(
			design{"self-train", model + ", three authors", func(t *trial) observed { return t.fewPassages(model, false, 40, 40, 40) }, costs, 0},
			design{"self-train", model + ", three authors, tested on 100, 15 and 5",
				func(t *trial) observed { return t.fewPassages(model, false, 100, 15, 5) }, costs, 0},
			design{"self-train", model + ", the same books, tested on 100, 15 and 5",
				func(t *trial) observed { return t.fewPassages(model, true, 100, 15, 5) }, costs, 0},
			design{"self-train", model + ", 25 news texts a class", func(t *trial) observed { return t.fewNews(model) }, costs, 0})
	}
	atChance("`tune` by inner folds, 20 books", 2, func(t *trial) observed {
		return scored(t.classify(grouped+withModel(manyPenalties, ", folds: 4"), t.novels(20, 5)))
	})
	atChance("`tune` on dev, 200 news texts in each part", 5, func(t *trial) observed {
		return scored(t.study(t.threeParts() + withModel(manyPenalties, ", train-on: [train, dev]")))
	})
	atChance("`self-train`, 200 news texts in each part", 5, func(t *trial) observed {
		return scored(t.study(t.threeParts() + withModel("{kind: naive-bayes, self-train: true}", ", sampling: all")))
	})
	atChance("`self-train`, 20 books", 2, func(t *trial) observed {
		return scored(t.classify(grouped+withModel("{kind: naive-bayes, self-train: true}", ", folds: 4"), t.novels(20, 5)))
	})
	atChance("`test-on` a corpus that shares 10 of its 20 books", 5, (*trial).sharedBooks)
}
