package main

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/results"
)

// Specs keep the defaults, but for drawing no figures.
const (
	grouped   = "corpora: {main: {path: texts.csv, language: en, group: group}}\n"
	ungrouped = "corpora: {main: {path: texts.csv, language: en}}\n"
	classify  = "experiments: {e: {kind: classify, show: []}}\n"
	// perBook is the number of passages that a book gives.
	perBook = 10
)

func (t *trial) classify(spec string, texts []text) *results.Tree {
	t.writeTexts("texts.csv", texts)
	return t.study(spec)
}

func init() {
	null := []figure{coverage(), rate(aboveChance).atMost(0.07), rate(belowChance), mean("width")}
	for _, books := range []int{4, 6, 10, 20, 50} {
		register(design{"intervals", fmt.Sprintf("meaningless labels, %d books", books), func(t *trial) observed {
			return scored(t.classify(grouped+classify, t.novels(books, perBook)))
		}, null, map[int]int{6: 20}[books]})
	}
	for _, texts := range []int{100, 600} {
		register(design{"intervals", fmt.Sprintf("meaningless labels, %d news texts", texts), func(t *trial) observed {
			return scored(t.classify(ungrouped+classify, meaningless(t.news(texts))))
		}, null, 0})
	}
	for _, books := range []int{4, 6, 10, 20, 24} {
		found := rate(aboveChance)
		if least, has := map[int]float64{10: 0.6, 24: 0.8}[books]; has {
			found = found.atLeast(least)
		}
		register(design{"intervals", fmt.Sprintf("planted dialect, %d books", books), func(t *trial) observed {
			return scored(t.classify(grouped+classify, t.plant(t.novels(books, perBook), 0.8)))
		}, []figure{coverage(), found, mean("width")}, map[int]int{24: 4}[books]})
	}
	register(design{"intervals", "British against American news, 200 texts", func(t *trial) observed {
		return scored(t.classify(ungrouped+classify, t.news(200)))
	}, []figure{coverage(), rate("above chance"), mean("width")}, 0})
}
