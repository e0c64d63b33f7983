package corpus

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/isogloss/isogloss/internal/stats/dense"
	"github.com/isogloss/isogloss/pkg/stats"
)

const (
	// A text of longWords or more is checked by its passages of passageWords.
	longWords, passageWords = 100, 12
	// keys is how many of its lowest trigrams a text is filed under. Two texts that overlap
	// by half share one of them, but for one time in 2^keys.
	keys = 8
	// neighbours is how many of the texts under a key each is compared with, so that a
	// common trigram does not make the work grow with the square of the corpus.
	neighbours = 3
	// Near-copies share copyOverlap of their trigrams. Kin share kinOverlap, and no fewer than kinTrigrams.
	copyOverlap, kinOverlap, kinTrigrams = 0.5, 0.2, 4
)

// linker joins the texts that are copies or near-copies, and those without a group that are
// kin: a reply and what it quotes, or two fillings of one template.
type linker struct {
	texts       []Text
	copies, kin forest
	sketcher
	lengths  []int
	trigrams []trigrams
	// free is room for more of their hashes.
	free []uint32
	// passages holds sketches of longer n-grams, for the texts that have needed one.
	passages map[int][]uint32
}

// trigrams is a text's sketch, with what settles most comparisons without reading it.
type trigrams struct {
	lowest []uint32
	// marks has a bit for each.
	marks [5]uint64
}

func (l *linker) keep(lowest []uint32) trigrams {
	if len(l.free) < len(lowest) {
		l.free = make([]uint32, min(64<<10, sketchSize*len(l.texts)))
	}
	t := trigrams{lowest: l.free[:copy(l.free, lowest)]}
	l.free = l.free[len(lowest):]
	for _, hash := range lowest {
		t.marks[hash>>6%uint32(len(t.marks))] |= 1 << (hash % 64)
	}
	return t
}

// mayBeKin is false only where overlap would be below kinOverlap: each mark that one text
// alone has stands for a trigram that the other lacks.
func (a *trigrams) mayBeKin(b *trigrams) bool {
	shared := len(a.lowest)
	for i := range a.marks {
		shared -= bits.OnesCount64(a.marks[i] &^ b.marks[i])
	}
	return float64(shared)/float64(min(sketchSize, len(a.lowest)+len(b.lowest)-shared)) >= kinOverlap
}

// linkCopies adds to both forests, and returns each text's number of words.
func linkCopies(texts []Text, copies, kin forest) (words []int) {
	l := linker{texts: texts, copies: copies, kin: kin, trigrams: make([]trigrams, len(texts)), lengths: make([]int, len(texts)), passages: map[int][]uint32{}}
	l.linkExact()
	const ahead = 16 // the sketches lie far apart in memory
	filed := l.file()
	for at, entry := range filed {
		dense.Prefetch(l.trigrams[uint32(filed[min(at+ahead, len(filed)-1)]):][:1])
		for _, before := range filed[max(0, at-neighbours):at] {
			if before>>32 == entry>>32 {
				l.link(int(uint32(entry)), int(uint32(before)))
			}
		}
	}
	return l.lengths
}

// linkExact sketches the texts, and joins those that have the same words. Only the first of those keeps its sketch.
func (l *linker) linkExact() {
	wholes, filed := make([]uint64, len(l.texts)), make([]uint64, 0, len(l.texts))
	for i := range l.texts {
		made := l.of(&l.texts[i], 3)
		if l.lengths[i] = made.words; made.words > 0 {
			wholes[i], l.trigrams[i] = made.whole, l.keep(made.lowest)
			filed = append(filed, made.whole>>32<<32|uint64(i))
		}
	}
	for alike := range underEachKey(stats.SortByUpper(filed)) {
		for at, entry := range alike {
			i := uint32(entry)
			if first := slices.IndexFunc(alike[:at], func(e uint64) bool { return wholes[uint32(e)] == wholes[i] }); first >= 0 {
				l.copies.join(int(uint32(alike[first])), int(i))
				l.trigrams[i].lowest = nil
			}
		}
	}
}

// file returns the texts' sorted keys: a trigram's hash in the upper half, and the text's index in the lower.
// Under each key, like texts stand together.
func (l *linker) file() []uint64 {
	lowest := func(entry uint64) []uint32 { return l.trigrams[uint32(entry)].lowest }
	order := make([]uint64, 0, len(l.texts))
	for i := range uint64(len(l.texts)) {
		if own := lowest(i); len(own) > 0 {
			order = append(order, uint64(own[0])<<32|i)
		}
	}
	order = stats.SortByUpper(order)
	for alike := range underEachKey(order) {
		slices.SortFunc(alike, func(a, b uint64) int { return cmp.Or(slices.Compare(lowest(a), lowest(b)), cmp.Compare(a, b)) })
	}
	filed := make([]uint64, 0, keys*len(order))
	for _, entry := range order {
		for _, key := range lowest(entry)[:min(keys, len(lowest(entry)))] {
			filed = append(filed, uint64(key)<<32|uint64(uint32(entry)))
		}
	}
	return stats.SortByUpper(filed)
}

// underEachKey yields the sorted entries that share their upper half with another.
func underEachKey(filed []uint64) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		for start, end := 0, 1; start < len(filed); start, end = end, end+1 {
			for end < len(filed) && filed[end]>>32 == filed[start]>>32 {
				end++
			}
			if end > start+1 && !yield(filed[start:end]) {
				return
			}
		}
	}
}

func (l *linker) link(i, j int) {
	if !l.trigrams[i].mayBeKin(&l.trigrams[j]) {
		return
	}
	switch share, shared := overlap(l.trigrams[i].lowest, l.trigrams[j].lowest); {
	case share < kinOverlap:
	case share >= copyOverlap && l.sharePassages(i, j):
		l.copies.join(i, j)
	case shared >= kinTrigrams && l.texts[i].Group == "" && l.texts[j].Group == "" && l.sharePassages(i, j):
		l.kin.join(i, j)
	}
}

// sharePassages is asked of long texts, since those in few symbols, such as tags or Thai
// letters, share their trigrams without being related.
func (l *linker) sharePassages(i, j int) bool {
	if min(l.lengths[i], l.lengths[j]) < longWords {
		return true
	}
	share, _ := overlap(l.passagesOf(i), l.passagesOf(j))
	return share >= 0.05
}

func (l *linker) passagesOf(i int) []uint32 {
	if l.passages[i] == nil {
		l.passages[i] = slices.Clone(l.of(&l.texts[i], passageWords).lowest)
	}
	return l.passages[i]
}

// forest holds sets of indices. The lowest of a set stands for it.
type forest []int

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f forest) root(i int) int {
	for f[i] != i {
		f[i], i = f[f[i]], f[f[i]]
	}
	return i
}

func (f forest) join(i, j int) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}
