package design

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// MaxWindows limits the combinations of windows in one comparison.
const MaxWindows = 1000

// sample holds, for each class, indices into the layout's documents.
type sample struct {
	name    string
	members [][]int
}

func smallest(members [][]int) int {
	return len(slices.MinFunc(members, func(a, b []int) int { return len(a) - len(b) }))
}

// drawOrder returns a class's documents in a random order of which every beginning draws
// on the folds in proportion. A class's order is the same in every comparison.
func (l *Layout) drawOrder(members []int, label string) []int {
	var folds [][]int // each fold's places in the shuffled order
	shuffled := seed.Shuffled(seed.Stream(l.Seed, "sample", label), members)
	for place, i := range shuffled {
		fold := l.Documents[i].Fold
		folds = append(folds, make([][]int, max(0, fold+1-len(folds)))...)
		folds[fold] = append(folds[fold], place)
	}
	type draw struct {
		turn  float64
		place int
	}
	draws := make([]draw, 0, len(members))
	for _, places := range folds {
		for drawn, place := range places {
			draws = append(draws, draw{float64(drawn) / float64(len(places)), place})
		}
	}
	slices.SortFunc(draws, func(a, b draw) int { return cmp.Or(cmp.Compare(a.turn, b.turn), a.place-b.place) })
	return lists.Map(draws, func(d draw) int { return shuffled[d.place] })
}

func (l *Layout) randomSample(members [][]int, classes []string) sample {
	drawn := sample{name: "1", members: make([][]int, len(classes))}
	for _, stratum := range l.strata(members) {
		for class, label := range classes {
			order := stratum[class]
			if l.Sampling != All {
				order = l.drawOrder(order, label)[:smallest(stratum)]
			} else if l.Training > 0 {
				order = l.drawOrder(order, label)
			}
			drawn.members[class] = append(drawn.members[class], order...)
		}
	}
	return drawn
}

// windows is the dialect paper's sampling. A class's last window is dropped if it is more
// than ten documents short, or less than half full.
func windows(members [][]int) ([]sample, error) {
	size := smallest(members)
	samples := []sample{{}}
	for class, documents := range members {
		var longer []sample
		for _, before := range samples {
			for start := 0; len(documents)-start >= max(size-10, (size+1)/2); start += size {
				end := min(start+size, len(documents))
				name := fmt.Sprintf("%d:%d", start, end)
				if class > 0 {
					name = before.name + "+" + name
				}
				longer = append(longer, sample{name, append(slices.Clip(before.members), documents[start:end])})
			}
			if len(longer) > MaxWindows {
				return nil, fmt.Errorf("the windows have more than %d combinations; use `sampling: random`", MaxWindows)
			}
		}
		samples = longer
	}
	return samples, nil
}
