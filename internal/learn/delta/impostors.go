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
	scores, width := make([][]float64, len(rows)-t.Known), (len(rows[0])+1)/2
	for i := range scores {
		scores[i] = make([]float64, candidates)
	}
	// A known row's half is used at once, while it is in the cache.
	halves := slices.Collect(slices.Chunk(make([]float64, (1+len(scores))*width), width))
	distances := slices.Collect(slices.Chunk(make([]float64, len(scores)*t.Known), t.Known))
	for range rounds {
		columns := random.Perm(len(rows[0]))[:width]
		slices.Sort(columns) // Eder's Delta needs their ranks
		halve := func(half, row []float64) []float64 {
			for j, column := range columns {
				half[j] = row[column]
			}
			d.scale(half)
			return half
		}
		for i := range scores {
			halve(halves[1+i], rows[t.Known+i])
		}
		for k, row := range rows[:t.Known] {
			known := halve(halves[0], row)
			for i := range scores {
				distances[i][k] = d.between(halves[1+i], known)
			}
		}
		order := random.Perm(t.Known)
		for candidate, own := range drawOwn(authors, candidates, order) {
			for i, won := range scores {
				if isNearest(distances[i], own, authors, order) {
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

// drawOwn takes the first few texts of each candidate in an order.
func drawOwn(authors []int, candidates int, order []int) [][]int {
	own := make([][]int, candidates)
	for _, k := range order {
		if authors[k] < candidates {
			own[authors[k]] = append(own[authors[k]], k)
		}
	}
	for candidate, texts := range own {
		impostors := (len(order) - len(texts) + 1) / 2
		own[candidate] = texts[:min(len(texts), max(1, impostors/impostorsEach))]
	}
	return own
}

// isNearest reports whether one of a candidate's texts is nearer than its impostors: every second text of the others in an order.
func isNearest(distances []float64, own, authors, order []int) bool {
	if len(own) == 0 {
		return false
	}
	nearest, others := math.Inf(1), 0
	for _, k := range own {
		nearest = min(nearest, distances[k])
	}
	for _, k := range order {
		if authors[k] == authors[own[0]] {
			continue
		}
		if others++; others%2 == 1 && distances[k] <= nearest {
			return false
		}
	}
	return true
}
