package delta

import (
	"math"
	"math/rand/v2"
	"slices"
)

// impostorsEach is the number of impostors' texts in a round for each text of the candidate's.
// A candidate with more texts than that would often be nearest by chance.
const impostorsEach = 3

// Impostors is the general impostors method (Koppel and Winter 2014; Kestemont et al. 2016).
// It returns a score for each disputed row and candidate: the share of rounds in which one of the
// candidate's texts is nearer than a random half of all other known texts, on a random half of the
// features. Authors gives the author of each known row, from 0; the candidates are the first.
func (d Distance) Impostors(t Table, authors []int, candidates, rounds int, random *rand.Rand) [][]float64 {
	rows := d.values(t)
	scores, half := make([][]float64, len(rows)-t.Known), make([][]float64, len(rows))
	for i := range scores {
		scores[i] = make([]float64, candidates)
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
			d.scale(half[i])
		}
		own, impostors := drawTexts(authors, candidates, random.Perm(t.Known))
		for i, won := range scores {
			for k := range distances {
				distances[k] = d.between(half[t.Known+i], half[k])
			}
			for candidate := range won {
				if isNearest(distances, own[candidate], impostors[candidate]) {
					won[candidate]++
				}
			}
		}
	}
	for _, won := range scores {
		for candidate := range won {
			won[candidate] /= float64(rounds)
		}
	}
	return scores
}

// drawTexts takes, for each candidate, every second text of the others in an order, and the first few of its own.
func drawTexts(authors []int, candidates int, order []int) (own, impostors [][]int) {
	own, impostors = make([][]int, candidates), make([][]int, candidates)
	for candidate := range candidates {
		for at, k := range order {
			if authors[k] == candidate {
				own[candidate] = append(own[candidate], k)
			} else if (at-len(own[candidate]))%2 == 0 {
				impostors[candidate] = append(impostors[candidate], k)
			}
		}
		own[candidate] = own[candidate][:min(len(own[candidate]), max(1, len(impostors[candidate])/impostorsEach))]
	}
	return own, impostors
}

func isNearest(distances []float64, own, impostors []int) bool {
	nearest := math.Inf(1)
	for _, k := range own {
		nearest = min(nearest, distances[k])
	}
	return len(own) > 0 && !slices.ContainsFunc(impostors, func(k int) bool { return distances[k] <= nearest })
}
