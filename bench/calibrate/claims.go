package main

import (
	"fmt"

	"github.com/isogloss/isogloss/internal/corpus/synthetic"
)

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

// readings judges a claim about two differences in both ways, and the average of three scores against chance.
func (t *trial) readings(texts []text) observed {
	const contrast = "of: {experiment: e, features: words}, above: {features: [many, pairs]}"
	judged := must(t.classify(grouped+"features: {words: {top: 100}, many: {top: 1000}, pairs: {of: chars, ngrams: [2, 2], top: 100}}\n"+
		"experiments: {e: {kind: classify, seeds: [1], show: []}}\n"+
		"claims: [{text: every, "+contrast+"}, {text: average, rows: average, "+contrast+"},\n"+
		"  {text: average above chance, of: {experiment: e}, above: chance, rows: average}]", texts).Table("claims.csv"))
	seen := observed{anyOf: yes(rows(judged, "verdict="+holds) != nil)}
	for _, row := range rows(judged) {
		seen[row["claim"].Text] = yes(row["verdict"].Text == holds)
	}
	return seen
}

// synthetic judges one claim, which no correction makes cautious, on a new synthetic corpus.
func (t *trial) synthetic(strength float64) observed {
	tree := t.study(fmt.Sprintf("corpora: {main: {synthetic: {seed: %d, strength: %v}, language: en}}\n", t.random.Int32(), strength) +
		"features: {words: {lexicon: function-words}}\nexperiments: {e: {kind: classify, classes: [all], seeds: [1], show: []}}\n" +
		"claims: [{text: a, of: {experiment: e}, above: chance}]")
	return observed{holds: yes(read(tree, "claims.csv")[0]["verdict"].Text == holds)}
}

// change sets an experiment against one with another seed and any more keys.
func (t *trial) change(more string) observed {
	tree := t.classify(grouped+"experiments: {e: {kind: classify, seeds: [1], show: []}, f: {kind: classify, seeds: [2], show: []"+more+"},\n"+
		"  c: {kind: compare, experiments: [e, f]}}", t.plant(t.novels(24, perBook), 0.8))
	return observed{significant: yes(number(read(tree, "c/changes.csv")[0], "p_corrected") <= 0.05)}
}

func (t *trial) sweep(texts []text) observed {
	tree := t.classify(grouped+"experiments: {e: {kind: classify, seeds: [1], show: [], sweep: {features.words.top: [1, 30, 100]}}}", texts)
	return observed{significant: anyAtMost(read(tree, "e/sweep-comparisons.csv", "metric=f1"), "p_corrected", 0.05)}
}

func init() {
	register(design{"claims", "synthetic corpus, nothing planted", func(t *trial) observed { return t.synthetic(0) }, []figure{rate(holds).atMost(0.05)}, 3},
		design{"claims", "synthetic corpus, as in the demo", func(t *trial) observed { return t.synthetic(synthetic.Default().Strength) }, []figure{rate(holds).atLeast(0.95)}, 3},
		design{"compare", "two seeds, planted dialect, 24 books", func(t *trial) observed { return t.change("") }, []figure{rate(significant).atMost(0.07)}, 0},
		design{"compare", "all training passages against three a class", func(t *trial) observed { return t.change(", training: 3") }, []figure{rate(significant)}, 0})
	register(design{"claims", "every row and the average, meaningless labels, 10 books", func(t *trial) observed {
		return t.readings(t.novels(10, perBook))
	}, []figure{rate(anyOf).atMost(0.05)}, 0}, design{"claims", "every row and the average, planted dialect, 16 books", func(t *trial) observed {
		return t.readings(t.plant(t.novels(16, perBook), 0.8))
	}, []figure{rate("every"), rate("average"), rate("average above chance")}, 0})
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
