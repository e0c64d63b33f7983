package main

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// atChance registers a design in which the labels say nothing of the language.
func atChance(name string, quick int, run func(*trial) observed) {
	register(design{"meaningless labels", name, run, []figure{rate("above chance").atMost(0.05)}, quick})
}

func (t *trial) retweeted(texts []text) []text {
	for _, original := range slices.Clone(texts[:len(texts)/10]) {
		for range 3 {
			texts = append(texts, text{words: fmt.Sprintf("RT @name%d: %s", t.random.IntN(1000), original.words), label: original.label})
		}
	}
	return texts
}

// threads makes 30 threads, in which three replies quote the opening text.
func (t *trial) threads() (texts []text) {
	for thread := range slices.Chunk(t.news(120), 4) {
		opening := text{words: thread[0].words, label: either(len(texts) / 4 % 2)}
		texts = append(texts, opening)
		for _, reply := range thread[1:] {
			texts = append(texts, text{words: "> " + opening.words + " " + reply.words, label: opening.label})
		}
	}
	return texts
}

// twoLengths draws both classes from the same ten books.
func (t *trial) twoLengths(short, long int) (texts []text) {
	for _, b := range t.books(10) {
		texts = append(texts, slices.Concat(t.passages(b, "short", 10, short), t.passages(b, "long", 10, long))...)
	}
	return texts
}

// skewedTest trains on news, and tests on 900 and 100 passages of novels.
func (t *trial) skewedTest() observed {
	var test []text
	for _, b := range t.books(10) {
		test = append(test, t.passages(b, "", 100, 30)...)
	}
	test = meaningless(seed.Shuffled(t.random, test))
	for i := range test {
		test[i].label = either(int(yes(i < 100)))
	}
	t.writeTexts("train.csv", meaningless(t.news(200)))
	t.writeTexts("test.csv", test)
	return scored(t.study("corpora: {main: {train: train.csv, test: test.csv, language: en}}\n" + classify))
}

func init() {
	atChance("200 news texts, a tenth retweeted three times", 5, func(t *trial) observed {
		return scored(t.classify(ungrouped+classify, t.retweeted(meaningless(t.news(200)))))
	})
	atChance("30 threads of four news texts, whose replies quote the first", 0, func(t *trial) observed {
		return scored(t.classify(ungrouped+classify, t.threads()))
	})
	for _, words := range [][2]int{{20, 150}, {5, 12}} {
		atChance(fmt.Sprintf("passages of %d against %d words", words[0], words[1]), 5, func(t *trial) observed {
			return scored(t.classify(grouped+classify, t.twoLengths(words[0], words[1])))
		})
	}
	atChance("20 books, in a column `group` that the spec does not name", 0, func(t *trial) observed {
		return scored(t.classify(ungrouped+classify, t.novels(20, perBook)))
	})
	atChance("a test part of 900 against 100 texts, from another genre", 10, (*trial).skewedTest)
}
