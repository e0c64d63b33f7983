package corpus

import (
	"cmp"
	"slices"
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
	trigrams [][]uint32
	// passages holds sketches of longer n-grams, for the texts that have needed one.
	passages map[int][]uint32
}

// linkCopies adds to both forests, and returns each text's number of words.
func linkCopies(texts []Text, copies, kin forest) (words []int) {
	l := linker{texts: texts, copies: copies, kin: kin, trigrams: make([][]uint32, len(texts)), passages: map[int][]uint32{}}
	filed := l.file()
	for start, end := 0, 1; start < len(filed); start, end = end, end+1 {
		for end < len(filed) && filed[end]>>32 == filed[start]>>32 {
			end++
		}
		l.linkNeighbours(filed[start:end])
	}
	return l.lengths
}

// file joins exact copies, and returns the others' keys in order: a trigram's hash in the
// upper half, and the text's index in the lower.
func (l *linker) file() []uint64 {
	seen, filed := make(map[uint64]int, len(l.texts)), make([]uint64, 0, keys*len(l.texts))
	for i, text := range l.texts {
		made := l.of(text, 3)
		if l.lengths = append(l.lengths, made.words); made.words == 0 {
			continue
		}
		if first, met := seen[made.whole]; met {
			l.copies.join(first, i)
			continue
		}
		seen[made.whole], l.trigrams[i] = i, made.lowest
		for _, key := range made.lowest[:min(keys, len(made.lowest))] {
			filed = append(filed, uint64(key)<<32|uint64(i))
		}
	}
	slices.Sort(filed)
	return filed
}

// linkNeighbours compares the texts under one key, in an order that brings like ones together.
func (l *linker) linkNeighbours(filed []uint64) {
	if len(filed) > neighbours+1 {
		slices.SortFunc(filed, func(a, b uint64) int {
			return cmp.Or(slices.Compare(l.trigrams[uint32(a)], l.trigrams[uint32(b)]), cmp.Compare(a, b))
		})
	}
	for at, entry := range filed {
		for _, before := range filed[max(0, at-neighbours):at] {
			l.link(int(uint32(entry)), int(uint32(before)))
		}
	}
}

func (l *linker) link(i, j int) {
	switch share, shared := overlap(l.trigrams[i], l.trigrams[j]); {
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
		l.passages[i] = l.of(l.texts[i], passageWords).lowest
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
