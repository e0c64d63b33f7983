package main

import "fmt"

const (
	holds   = "holds"
	anyOf   = "any claim holds"
	claimed = grouped + "features: {words: {top: 100}, pairs: {of: chars, ngrams: [2, 2], top: 100}}\n" +
		"experiments: {e: {kind: classify, seeds: [1], show: []}}\n" +
		"claims: [{text: a, of: {experiment: e, features: words}, above: chance}, {text: b, of: {experiment: e, features: pairs}, above: chance},\n" +
		"  {text: c, of: {experiment: e, features: words}, above: {features: pairs}}]"
)

func (t *trial) claim(texts []text) observed {
	judged := must(t.classify(claimed, texts).Table("claims.csv"))
	return observed{holds: yes(rows(judged)[0]["verdict"].Text == holds), anyOf: yes(len(rows(judged, "verdict="+holds)) > 0)}
}

func (t *trial) sweep(texts []text) observed {
	tree := t.classify(grouped+"experiments: {e: {kind: classify, seeds: [1], show: [], sweep: {features.words.top: [1, 30, 100]}}}", texts)
	least := 1.0
	for _, row := range rows(must(tree.Table("e/sweep-comparisons.csv")), "metric=f1") {
		least = min(least, row["p_corrected"].Float())
	}
	return observed{significant: yes(least <= 0.05)}
}

func init() {
	for _, books := range []int{10, 24} {
		register(design{"claims", fmt.Sprintf("three claims on meaningless labels, %d books", books),
			func(t *trial) observed { return t.claim(t.novels(books, perBook)) }, []figure{rate(anyOf).atMost(0.05)}, 0})
	}
	register(design{"claims", "above chance, planted dialect, 24 books", func(t *trial) observed {
		return t.claim(t.plant(t.novels(24, perBook), 0.8))
	}, []figure{rate(holds)}, 0}, design{"claims", "a sweep of three points, meaningless labels, 10 books", func(t *trial) observed {
		return t.sweep(t.novels(10, perBook))
	}, []figure{rate(significant).atMost(0.07)}, 0}, design{"claims", "a sweep of three points, planted dialect, 24 books", func(t *trial) observed {
		return t.sweep(t.plant(t.novels(24, perBook), 0.8))
	}, []figure{rate(significant)}, 0})
}
