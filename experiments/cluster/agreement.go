package cluster

import (
	"math"

	"github.com/isogloss/isogloss/internal/learn/tree"
)

// nearest returns the nearest known leaf that is not skipped, or -1.
func (l leaves) nearest(distances []float64, skip func(leaf int) bool) int {
	nearest := -1
	for k := range l.known {
		if (nearest < 0 || distances[k] < distances[nearest]) && !skip(k) {
			nearest = k
		}
	}
	return nearest
}

// agreement says how well trees and distances agree with the labels. Texts of one unit are alike whatever
// their label, so it counts only neighbours and pairs across units, and only the classes that have several.
type agreement struct {
	texts, neighbours         int
	classes, ward, consensual int
	rand                      float64
}

func (l leaves) agreement(m measured) agreement {
	a, labels, classes := agreement{rand: math.NaN()}, l.labels(), l.classes()
	unitOf := l.unitNames()
	if classes != nil {
		a.rand = tree.AdjustedRand(m.ward.Cut(len(classes)), labels, unitOf)
	}
	for _, class := range classes {
		units, leaves, own := map[string]bool{}, 0, 0
		for i, d := range l.documents {
			if d.Label != class {
				continue
			}
			units[unitOf[i]], leaves = true, leaves+1
			neighbour := l.nearest(m.distances[i], func(k int) bool { return unitOf[k] == unitOf[i] })
			if neighbour >= 0 && labels[neighbour] == class {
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
		if m.consensus != nil && m.consensus.Holds(labels, class) {
			a.consensual++
		}
	}
	return a
}
