package tagger

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// These were chosen on a held-out eighth of the built-in taggers' training files.
const (
	winningMargin = 8
	// unit is one update in stored weights. A model of more than smallModel features
	// drops those whose weights all lie below weakest.
	unit, weakest, smallModel = 8, 12, 50_000
)

// perceptron learns a classifier. It updates until the right label wins by a margin,
// and its result is the average of the weights over all steps.
type perceptron struct {
	labels  int
	rows    map[uint32]int32 // by key; row 0 stays zero
	weights []int32
	// timed sums each update multiplied by its step, from which the average follows.
	timed  []int64
	step   int64
	random *rand.Rand
}

func newPerceptron(labels int, random *rand.Rand) *perceptron {
	return &perceptron{
		labels: labels, rows: map[uint32]int32{}, random: random,
		weights: make([]int32, labels), timed: make([]int64, labels),
	}
}

// learn takes one step and returns the label that it would have chosen. The choice,
// and not the truth, is the next word's context, as it will be in use.
func (p *perceptron) learn(f *features, truth uint8, allowed labelSet) uint8 {
	p.step++
	var kept, all [maxTags]int32
	var keys [maxFeatures]uint32
	var rows [maxFeatures]int32
	for i, key := range f.keys[:f.count] {
		rows[i] = p.rows[key]
	}
	// Hiding one feature in eight makes the others learn what unknown words will need.
	count, hidden := 0, p.random.Uint32()&p.random.Uint32()&p.random.Uint32()
	for i, key := range f.keys[:f.count] {
		scores := all[:p.labels]
		if hidden>>i&1 == 0 {
			keys[count], scores = key, kept[:p.labels]
			count++
		}
		if rows[i] == 0 {
			continue
		}
		row := p.weights[int(rows[i])*p.labels:][:len(scores)]
		for label, w := range row {
			scores[label] += w
		}
	}
	if rival := highest(kept[:p.labels], anyLabel&^(1<<truth)); kept[truth] < kept[rival]+winningMargin && rival != truth {
		p.update(keys[:count], truth, rival)
	}
	for label, score := range kept[:p.labels] {
		all[label] += score
	}
	return highest(all[:p.labels], allowed)
}

func highest(scores []int32, allowed labelSet) uint8 {
	best, top := 0, int32(math.MinInt32)
	for label, score := range scores {
		if allowed>>label&1 == 1 && score > top {
			best, top = label, score
		}
	}
	return uint8(best)
}

func (p *perceptron) update(keys []uint32, truth, rival uint8) {
	for _, key := range keys {
		row := int(p.rows[key])
		if row == 0 {
			row = len(p.rows) + 1
			p.rows[key] = int32(row)
			p.weights = append(p.weights, make([]int32, p.labels)...)
			p.timed = append(p.timed, make([]int64, p.labels)...)
		}
		up, down := row*p.labels+int(truth), row*p.labels+int(rival)
		p.weights[up]++
		p.weights[down]--
		p.timed[up] += p.step
		p.timed[down] -= p.step
	}
}

// average returns the averaged weights as integers, without the features that say little.
func (p *perceptron) average() *classifier {
	kept := map[uint32][]weight{}
	for key, row := range p.rows {
		var weights []weight
		strongest := int64(0)
		for label := range p.labels {
			at := int(row)*p.labels + label
			value := unit * (int64(p.weights[at])*(p.step+1) - p.timed[at]) / p.step
			if value != 0 {
				weights = append(weights, weight{uint8(label), int16(max(-maxWeight, min(value, maxWeight)))})
				strongest = max(strongest, value, -value)
			}
		}
		if strongest >= weakest || strongest > 0 && len(p.rows) <= smallModel {
			kept[key] = weights
		}
	}
	c := newClassifier(p.labels, len(kept))
	for _, key := range slices.Sorted(maps.Keys(kept)) {
		c.add(key, kept[key])
	}
	return c
}
