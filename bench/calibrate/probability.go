package main

import "fmt"

// probabilities classifies some texts, and observes how sure and how right the predictions are.
func (t *trial) probabilities(texts []text, words int) observed {
	spec := fmt.Sprintf("features: {words: {top: %d}}\nexperiments: {e: {kind: classify, classes: [all], seeds: [1], show: []}}", words)
	tree := t.classify(map[bool]string{true: ungrouped, false: grouped}[texts[0].group == ""]+spec, texts)
	var sure, right float64
	predictions := read(tree, "e/predictions.csv.gz")
	for _, row := range predictions {
		sure, right = sure+number(row, "probability"), right+yes(row["predicted"].Text == row["label"].Text)
	}
	return observed{"right": right / float64(len(predictions)), excess: (sure - right) / float64(len(predictions))}
}

const excess = "probability less accuracy"

func init() {
	add := func(name string, draw func(*trial) []text) {
		for _, words := range []int{30, 1000} {
			register(design{"probability", fmt.Sprintf("%s, %d words", name, words),
				func(t *trial) observed { return t.probabilities(draw(t), words) }, []figure{rate("right"), mean(excess).atMost(0.05)}, 0})
		}
	}
	add("meaningless labels, 200 news texts", func(t *trial) []text { return meaningless(t.news(200)) })
	add("meaningless labels, 10 books", func(t *trial) []text { return t.novels(10, perBook) })
	add("British against American news, 200 texts", func(t *trial) []text { return t.news(200) })
	add("planted dialect, 10 books", func(t *trial) []text { return t.plant(t.novels(10, perBook), 0.8) })
	add("four authors, 8 books", func(t *trial) (texts []text) {
		for _, books := range t.authors(2)[:4] {
			texts = append(append(texts, t.passages(books[0], books[0].author, perBook, 200)...),
				t.passages(books[1], books[1].author, perBook, 200)...)
		}
		return texts
	})
}
