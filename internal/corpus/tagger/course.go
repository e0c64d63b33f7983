package tagger

import (
	"context"
	"math"
	"math/rand/v2"
)

// course shows a perceptron the sentences of some sources several times, in a new order each time.
type course struct {
	sources [][][]slot
	epochs  int
	random  *rand.Rand
}

func (c course) run(ctx context.Context, labels int, lesson func(*perceptron, []slot)) (*classifier, error) {
	p := newPerceptron(labels, c.random)
	var slots []slot
	for range c.epochs {
		for _, truth := range c.epoch() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			slots = append(slots[:0], truth...)
			lesson(p, slots)
		}
	}
	return p.average(), nil
}

// A source n times smaller than the largest is shown n^repeatPower times, which was chosen
// on the treebanks' dev files. maxRepeats keeps a tiny one from being learned by heart.
const repeatPower, maxRepeats = 2.0 / 3, 4

// epoch repeats the smaller sources, so that a large file of one genre does not drown the others.
func (c course) epoch() (truths [][]slot) {
	sizes, largest := make([]float64, len(c.sources)), 0.0
	for i, source := range c.sources {
		for _, truth := range source {
			sizes[i] += float64(len(truth) - 2*margin)
		}
		largest = max(largest, sizes[i])
	}
	for i, source := range c.sources {
		for range int(math.Round(min(math.Pow(largest/max(sizes[i], 1), repeatPower), maxRepeats))) {
			truths = append(truths, source...)
		}
	}
	c.random.Shuffle(len(truths), func(i, j int) { truths[i], truths[j] = truths[j], truths[i] })
	return truths
}
