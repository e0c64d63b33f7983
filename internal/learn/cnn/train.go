package cnn

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// example is a document or a passage with its class.
type example struct {
	words  []int32
	label  int
	weight float64
}

// Train fits a network to documents of word ids below vocabulary, whose labels run
// from 0 to classes-1. Ids below 0 are unknown words.
func Train(ctx context.Context, documents [][]int32, labels []int, classes, vocabulary int, settings Settings, random *rand.Rand) (*Model, error) {
	if len(documents) == 0 || len(documents) != len(labels) || slices.Min(labels) < 0 || slices.Max(labels) >= classes {
		return nil, fmt.Errorf("%d documents and %d labels: each document needs a label from 0 to %d", len(documents), len(labels), classes-1)
	}
	fitted, held := holdOut(documents, labels, classes, settings, random)
	m := &Model{pool: passageLength(fitted, settings.Pool)}
	rows := m.chooseWords(fitted, vocabulary, settings.MinCount)
	if rows == unknown+1 {
		return nil, fmt.Errorf("no word occurs %d times in the training documents; add text or lower min-count", settings.MinCount)
	}
	net := newNetwork(rows, settings.Dimensions, settings.Filters, classes)
	net.randomize(random)
	net.startFrom(settings.Start, m.rows)
	m.net = net.zeros()
	for _, part := range [][]example{fitted, held} {
		for i := range part {
			part[i].words = m.encode(part[i].words)
		}
	}
	if err := m.fit(ctx, newTrainer(net, settings, random), fitted, held, settings); err != nil {
		return nil, err
	}
	return m, nil
}

// fit keeps the parameters of the epoch with the lowest loss on the held-out documents.
func (m *Model) fit(ctx context.Context, t *trainer, fitted, held []example, settings Settings) error {
	// The loss often idles for some epochs first, so patience counts only below this.
	learning := 0.9 * float64(len(held)) * math.Log(float64(m.net.classes))
	lowest := math.Inf(1)
	for epoch := 1; epoch <= settings.Epochs; epoch++ {
		if err := t.epoch(ctx, passages(fitted, m.pool, t.random)); err != nil {
			return err
		}
		if loss := t.loss(held, m.pool); loss <= lowest {
			lowest, m.Epoch = loss, epoch
			m.net.copyFrom(t.pass.network)
		}
		if lowest < learning && epoch >= m.Epoch+settings.Patience {
			break
		}
	}
	if m.Epoch == 0 {
		return fmt.Errorf("training diverged at the rate %g; lower it", settings.Rate)
	}
	return nil
}

// holdOut sets a share of each class aside, rounded up, but never a class's only document.
func holdOut(documents [][]int32, labels []int, classes int, settings Settings, random *rand.Rand) (fitted, held []example) {
	sizes, taken := make([]int, classes), make([]int, classes)
	for _, label := range labels {
		sizes[label]++
	}
	for _, i := range random.Perm(len(documents)) {
		e := example{documents[i], labels[i], 1}
		if settings.Weights != nil {
			e.weight = settings.Weights[i]
		}
		if size := sizes[e.label]; size > 1 && float64(taken[e.label]) < settings.Validation*float64(size) {
			held = append(held, e)
			taken[e.label]++
		} else {
			fitted = append(fitted, e)
		}
	}
	return fitted, held
}

// chooseWords gives each frequent word a row, and returns the number of rows.
func (m *Model) chooseWords(documents []example, vocabulary, minCount int) int {
	counts := make([]int, vocabulary)
	for _, document := range documents {
		for _, id := range document.words {
			if id >= 0 && int(id) < vocabulary {
				counts[id]++
			}
		}
	}
	m.rows = make([]int32, vocabulary)
	rows := unknown + 1
	for id, count := range counts {
		if count >= minCount {
			m.rows[id] = int32(rows)
			rows++
		}
	}
	return rows
}
