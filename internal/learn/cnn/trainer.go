package cnn

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A small corpus gets small batches, so that an epoch still has about stepsPerEpoch steps.
const smallestBatch, largestBatch, stepsPerEpoch = 8, 128, 30

// trainer changes a network by one batch after another.
type trainer struct {
	pass      *pass
	gradient  *gradient
	optimizer *adam
	dropout   float64
	random    *rand.Rand
	shown     []int32
}

func newTrainer(net *network, settings Settings, random *rand.Rand) *trainer {
	return &trainer{
		pass: newPass(net), gradient: newGradient(net), dropout: settings.Dropout, random: random,
		optimizer: &adam{rate: settings.Rate, mean: net.zeros(), square: net.zeros()},
	}
}

func (t *trainer) epoch(ctx context.Context, examples []example) error {
	size := max(smallestBatch, min(largestBatch, len(examples)/stepsPerEpoch))
	// Equal batches spare the last one from being a few examples with a full step.
	size = (len(examples)-1)/((len(examples)+size-1)/size) + 1
	for batch := range slices.Chunk(examples, size) {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.shown = t.shown[:0]
		for _, e := range batch {
			t.show(e.words)
		}
		t.pass.project(t.shown) // all at once is quicker
		shown := t.shown
		for _, e := range batch {
			t.gradient.add(t.pass, shown[:len(e.words)], e.label, float32(e.weight)/float32(len(batch)))
			shown = shown[len(e.words):]
		}
		t.optimizer.step(t.pass.network, t.gradient)
		t.gradient.reset()
		t.pass.reset()
	}
	return nil
}

// show adds a passage to those shown. It makes some words unknown wherever they occur, so that others get to win a filter.
func (t *trainer) show(words []int32) {
	salt, threshold := t.random.Uint64()|1, uint64(t.dropout*math.MaxUint32)
	t.shown = append(t.shown, words...)
	shown := t.shown[len(t.shown)-len(words):][:len(words)]
	for i, row := range words {
		h := uint64(row) * salt
		draw := (h ^ h>>32) * 0x9e3779b97f4a7c15 >> 32
		shown[i] = row &^ int32((draw-threshold)>>32) // a branch here could not be predicted
	}
}

// loss returns the summed cross-entropy of whole documents.
func (t *trainer) loss(documents []example, pool int) float64 {
	sum := 0.0
	for _, document := range documents {
		sum -= document.weight * t.pass.score(document.words, pool)[document.label]
	}
	return sum
}
