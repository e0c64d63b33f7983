package split

import (
	"cmp"
	"fmt"
	"slices"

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
	sizes, drawn := map[int]float64{}, map[int]float64{}
	for _, i := range members {
		sizes[l.Documents[i].Fold]++
	}
	order := seed.Shuffled(seed.Stream(l.Seed, "sample", label), members)
	turn := make(map[int]float64, len(order))
	for _, i := range order {
		fold := l.Documents[i].Fold
		turn[i] = drawn[fold] / sizes[fold]
		drawn[fold]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return order
}

func (l *Layout) randomSample(members [][]int, classes []string) sample {
	drawn, even := sample{name: "1"}, smallest(members)
	for class, label := range classes {
		order := l.drawOrder(members[class], label)
		if l.Sampling != All {
			order = order[:even]
		}
		drawn.members = append(drawn.members, order)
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
