package shift

import (
	"math/rand/v2"
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/word2vec"
)

// Unit is the sentences of a document or group, which are always dealt together.
type Unit [][]int32

// Size is the number of tokens.
func (u Unit) Size() int {
	size := 0
	for _, sentence := range u {
		size += len(sentence)
	}
	return size
}

// Join returns the text of some units, whose numbers stand for the given words.
func Join(words []string, units []Unit) word2vec.Text {
	return word2vec.Text{Words: words, Sentences: slices.Concat(units...)}
}

// Deals returns up to n ways of dealing both sides' units out again, at sizes
// as near to the real ones as whole units allow. Each differs from the others
// and from the real split, so few units give fewer than n. Asking for more
// deals leaves the first ones as they are.
func Deals(sides [2][]Unit, n int, random *rand.Rand) [][2][]Unit {
	pool := slices.Concat(sides[0], sides[1])
	sizes, order, wanted := make([]int, len(pool)), make([]int, len(pool)), 0
	for i, unit := range pool {
		sizes[i], order[i] = unit.Size(), i
		if i < len(sides[0]) {
			wanted += sizes[i]
		}
	}
	seen := map[string]bool{partition(order, len(sides[0])): true}
	var deals [][2][]Unit
	for tries := 0; len(deals) < n && tries < 100*n && len(pool) > 2; tries++ {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		cut := cutNearest(order, sizes, wanted)
		if key := partition(order, cut); !seen[key] {
			seen[key] = true
			dealt := make([]Unit, len(pool))
			for to, from := range order {
				dealt[to] = pool[from]
			}
			deals = append(deals, [2][]Unit{dealt[:cut:cut], dealt[cut:]})
		}
	}
	return deals
}

// cutNearest returns how many units, taken in order, come nearest to a size. It leaves neither side empty.
func cutNearest(order, sizes []int, wanted int) int {
	cut, size := 1, sizes[order[0]]
	for ; cut < len(order)-1 && 2*size+sizes[order[cut]] < 2*wanted; cut++ {
		size += sizes[order[cut]]
	}
	return cut
}

// partition names a split by the units that lie with unit 0, so that its mirror image has the same name.
func partition(order []int, cut int) string {
	with := order[cut:]
	if slices.Contains(order[:cut], 0) {
		with = order[:cut]
	}
	marks := make([]byte, len(order))
	for _, unit := range with {
		marks[unit] = 1
	}
	return string(marks)
}
