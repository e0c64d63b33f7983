package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// threeKinds has a kind for each thing that diff tests: numbers, scores with weights, and key words.
	threeKinds = "quotations: false\nexperiments: {numbers: {kind: describe}, e: {kind: classify, show: []}, keys: {kind: keyness}}\n"
	exits      = "status 1"
)

// differ runs a spec on two samples, and says what diff finds changed.
func (t *trial) differ(spec string, a, b []text) observed {
	status, out, _ := t.command("diff", "--format", "csv", t.classify(spec, a).Dir, t.classify(spec, b).Dir)
	cells := must(table.ReadCSV(strings.NewReader(out)))
	changed := func(condition string) float64 { return yes(rows(cells, condition, "verdict=changed") != nil) }
	return observed{exits: float64(status), "F1": changed("metric=f1"), "weights": changed("metric=weights overlap"),
		"key words": changed("experiment=keys"), "sizes and lengths": changed("experiment=numbers")}
}

// twoSamples draws so many books twice, and no book for both.
func (t *trial) twoSamples(books int) (a, b []text) {
	drawn := t.novels(2*books, perBook)
	return slices.Clip(drawn[:len(drawn)/2]), drawn[len(drawn)/2:]
}

func init() {
	null := []figure{rate(exits).atMost(0.03)}
	for _, books := range []int{6, 10, 24} {
		register(design{"diff", fmt.Sprintf("two samples of %d books", books), func(t *trial) observed {
			a, b := t.twoSamples(books)
			return t.differ(grouped+threeKinds, a, b)
		}, null, map[int]int{6: 4}[books]})
	}
	register(design{"diff", "one sample of 10 books with a dialect, under other seeds", func(t *trial) observed {
		texts := t.plant(t.novels(10, perBook), 0.8)
		under := func(seeds string) string {
			return t.classify(grouped+"experiments: {e: {kind: classify, show: [], seeds: "+seeds+"}}\n", texts).Dir
		}
		status, _, _ := t.command("diff", under("[1, 2, 3]"), under("[4, 5, 6]"))
		return observed{exits: float64(status)}
	}, null, 0})
	register(design{"diff", "two samples of 10 books, a dialect planted in both", func(t *trial) observed {
		a, b := t.twoSamples(10)
		return t.differ(grouped+threeKinds, t.plant(a, 0.8), t.plant(b, 0.8))
	}, null, 0}, design{"diff", "two samples of British and American news, 450 texts each", func(t *trial) observed {
		drawn := t.news(900)
		return t.differ(ungrouped+"features: {words: {top: 300}}\n"+threeKinds, drawn[:len(drawn)/2], drawn[len(drawn)/2:])
	}, null, 0}, design{"diff", "two samples of 160 news texts, one seed", func(t *trial) observed {
		drawn := meaningless(t.news(320))
		return t.differ(ungrouped+"experiments: {e: {kind: classify, show: [], seeds: [1]}}\n", drawn[:160], drawn[160:])
	}, null, 0}, design{"diff", "two samples of 24 books, a dialect planted in 12 of one", func(t *trial) observed {
		a, b := t.twoSamples(24)
		return t.differ(grouped+threeKinds, a, t.plant(b, 1))
	}, []figure{rate(exits).atLeast(0.7), rate("F1"), rate("weights"), rate("key words")}, 2})
}
