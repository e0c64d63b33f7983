package delta

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Impostors is the general impostors method (Koppel and Winter 2014; Kestemont et al. 2016).
// It returns a score for each disputed row and class: the share of rounds in which one of the
// class's texts is nearer than a random half of all other known texts, on a random half of the
// features. Labels gives the class of each known row, from 0.
func (d Distance) Impostors(t Table, labels []int, rounds int, random *rand.Rand) [][]float64 {
	rows, classes := d.values(t), slices.Max(labels)+1
	scores, half := make([][]float64, len(rows)-t.Known), make([][]float64, len(rows))
	for i := range scores {
		scores[i] = make([]float64, classes)
	}
	distances := make([]float64, t.Known)
	for range rounds {
		columns := random.Perm(len(rows[0]))[:(len(rows[0])+1)/2]
		slices.Sort(columns) // Eder's Delta needs their ranks
		for i, row := range rows {
			half[i] = half[i][:0]
			for _, column := range columns {
				half[i] = append(half[i], row[column])
			}
		}
		order := random.Perm(t.Known)
		for i, won := range scores {
			nearest := slices.Repeat([]float64{math.Inf(1)}, classes)
			for k, class := range labels {
				distances[k] = d.between(half[t.Known+i], half[k])
				nearest[class] = min(nearest[class], distances[k])
			}
			for class := range won {
				if beatsImpostors(distances, labels, order, class, nearest[class]) {
					won[class]++
				}
			}
		}
	}
	for _, won := range scores {
		for class := range won {
			won[class] /= float64(rounds)
		}
	}
	return scores
}

// beatsImpostors takes every second text of another class, in the given order, as an impostor.
func beatsImpostors(distances []float64, labels, order []int, class int, own float64) bool {
	others := 0
	for _, k := range order {
		if labels[k] == class {
			continue
		}
		if others++; others%2 == 1 && distances[k] <= own {
			return false
		}
	}
	return own < math.Inf(1)
}
