package cluster

import (
	"math"

	"github.com/isogloss/isogloss/internal/learn/tree"
)

// neighbour returns the nearest known leaf that is cut from another text, or -1.
func (l leaves) neighbour(i int, distances []float64) int {
	nearest := -1
	for k, d := range l.documents[:l.known] {
		if d.Unit != l.documents[i].Unit && (nearest < 0 || distances[k] < distances[nearest]) {
			nearest = k
		}
	}
	return nearest
}

// agreement says how well trees and distances agree with the labels. It counts only the classes
// that have several texts, since the others can have neither a neighbour nor a branch.
type agreement struct {
	texts, neighbours         int
	classes, ward, consensual int
	rand                      float64
}

func (l leaves) agreement(m measured) agreement {
	a, labels, classes := agreement{rand: math.NaN()}, l.labels(), l.classes()
	if classes != nil {
		a.rand = tree.AdjustedRand(m.ward.Cut(len(classes)), labels)
	}
	for _, class := range classes {
		units, leaves, own := map[string]bool{}, 0, 0
		for i, d := range l.documents {
			if d.Label != class {
				continue
			}
			units[d.Unit], leaves = true, leaves+1
			if labels[l.neighbour(i, m.distances[i])] == class {
				own++
			}
		}
		if len(units) < 2 {
			continue
		}
		a.texts, a.neighbours, a.classes = a.texts+leaves, a.neighbours+own, a.classes+1
		if m.ward.Holds(labels, class) {
			a.ward++
		}
		if m.consensus.Holds(labels, class) {
			a.consensual++
		}
	}
	return a
}
