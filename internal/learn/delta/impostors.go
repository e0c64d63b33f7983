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
	known, disputed := rows[:t.Known], rows[t.Known:]
	scores := grid(len(disputed), candidates)
	// Against few disputed texts, fetching a known row takes longer than a round with it, so it serves several.
	batch, half := make([]round, max(1, 20/max(1, len(disputed)))), make([]float64, (len(rows[0])+1)/2)
	for i := range batch {
		batch[i] = round{halves: grid(len(disputed), len(half)), distances: grid(len(disputed), len(known))}
	}
	for left := rounds; left > 0; left -= len(batch) {
		batch = batch[:min(len(batch), left)]
		for i := range batch {
			r := &batch[i]
			r.columns, r.order = random.Perm(len(rows[0]))[:len(half)], random.Perm(len(known))
			slices.Sort(r.columns) // Eder's Delta needs their ranks
			for i, row := range disputed {
				d.halve(r.halves[i], row, r.columns)
			}
		}
		for k, row := range known {
			for _, r := range batch {
				d.halve(half, row, r.columns)
				for i, other := range r.halves {
					r.distances[i][k] = d.between(other, half)
				}
			}
		}
		for _, r := range batch {
			r.addWins(scores, authors, candidates)
		}
	}
	for _, won := range scores {
		for candidate := range won {
			won[candidate] /= float64(rounds)
		}
	}
	return scores
}

// round is a random half of the features and an order of the known texts, with each disputed text's half and its distances.
type round struct {
	columns, order    []int
	halves, distances [][]float64
}

func grid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

func (d Distance) halve(half, row []float64, columns []int) {
	for j, column := range columns[:len(half)] {
		half[j] = row[column]
	}
	d.scale(half)
}

func (r round) addWins(scores [][]float64, authors []int, candidates int) {
	for candidate, own := range drawOwn(authors, candidates, r.order) {
		for i, won := range scores {
			if isNearest(r.distances[i], own, authors, r.order) {
				won[candidate]++
			}
		}
	}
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
