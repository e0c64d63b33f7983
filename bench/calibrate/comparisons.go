package main

import (
	"fmt"
	"slices"
	"strings"
)

const significant = "p ≤ 0.05"

func (t *trial) compare(features string, texts []text) observed {
	tree := t.classify(grouped+"features: "+features+"\n"+classify, texts)
	row := read(tree, "e/comparisons.csv")[0]
	return observed{significant: yes(number(row, "p") <= 0.05)}.stated("value", row, "difference")
}

func (t *trial) permute(texts []text) observed {
	tree := t.classify(grouped+"experiments: {e: {kind: classify, seeds: [1], folds: 5, permutations: 19, show: []}}", texts)
	return observed{significant: yes(read(tree, "e/summary.csv", "metric=permutation-p")[0]["mean"].Float() <= 0.05)}
}

// agree sets a corpus against a version of it that lacks every third word.
func (t *trial) agree(texts []text) observed {
	thinned := slices.Clone(texts)
	for i, each := range texts {
		var kept []string
		for at, word := range strings.Fields(each.words) {
			if at%3 != 0 {
				kept = append(kept, word)
			}
		}
		thinned[i].words = strings.Join(kept, " ")
	}
	t.writeTexts("thinned.csv", thinned)
	tree := t.classify("corpora: {main: {path: texts.csv, language: en}, thinned: {path: thinned.csv, language: en, aligned: main}}\n"+
		"features: {words: {top: 100}}\n"+classify, texts)
	return observed{}.stated("value", read(tree, "e/agreement.csv")[0], "agreement")
}

func init() {
	register(design{"comparisons", "agreement of two versions, planted dialect, 10 books", func(t *trial) observed {
		return t.agree(t.plant(t.novels(10, perBook), 0.8))
	}, []figure{coverage()}, 0})
	null := []figure{rate(significant).atMost(0.07)}
	for _, books := range []int{6, 20} {
		register(design{"comparisons", fmt.Sprintf("words against letter pairs, both at chance, %d books", books), func(t *trial) observed {
			return t.compare("{words: {top: 100}, pairs: {of: chars, ngrams: [2, 2], top: 100}}", t.novels(books, perBook))
		}, null, map[int]int{6: 10}[books]})
	}
	register(design{"comparisons", "words against letter pairs, both at chance, 300 news texts", func(t *trial) observed {
		texts := meaningless(t.news(300))
		for i := range texts {
			texts[i].group = fmt.Sprint(i)
		}
		return t.compare("{words: {top: 100}, pairs: {of: chars, ngrams: [2, 2], top: 100}}", texts)
	}, null, 0})
	register(design{"comparisons", "100 words against one, planted dialect, 24 books", func(t *trial) observed {
		return t.compare("{words: {top: 100}, one: {top: 1}}", t.plant(t.novels(24, perBook), 0.8))
	}, []figure{rate(significant)}, 0}, design{"comparisons", "permutation test, meaningless labels, 10 books", func(t *trial) observed {
		return t.permute(t.novels(10, 4))
	}, null, 0}, design{"comparisons", "permutation test, planted dialect, 10 books", func(t *trial) observed {
		return t.permute(t.plant(t.novels(10, 4), 1))
	}, []figure{rate(significant)}, 0})
	unequal := func(t *trial) []text { return t.arbitrary([]int{4, 20}, always(perBook), 200) }
	register(design{"comparisons", "words against letter pairs, both at chance, 4 books against 20", func(t *trial) observed {
		return t.compare("{words: {top: 100}, pairs: {of: chars, ngrams: [2, 2], top: 100}}", unequal(t))
	}, append(null, mean("value"), coverage()), 0},
		design{"comparisons", "100 words against one, planted dialect, 4 books against 20", func(t *trial) observed {
			return t.compare("{words: {top: 100}, one: {top: 1}}", t.plant(unequal(t), 0.8))
		}, []figure{rate(significant), mean("value"), coverage()}, 0})
}
