package diff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/table"
)

// topWords is how much of a ranked list is compared.
const topWords = 25

// ranking is a list of words or features, best first.
type ranking struct {
	words []rankedWord
	// bySeed holds the top of each seed's own list.
	bySeed [][]string
}

// rankedWord has NaN for what its file does not say.
type rankedWord struct {
	word                     string
	p, correctedP, stability float64
}

// itemColumn returns the column that a table ranks, or -1. The columns before it name the list.
func itemColumn(t *table.Table) int {
	if t.Index("rank") < 0 {
		return -1
	}
	return max(t.Index("word"), t.Index("feature"))
}

func byRank(t *table.Table, rows [][]table.Cell) [][]table.Cell {
	rank := t.Index("rank")
	return slices.SortedStableFunc(slices.Values(rows), func(a, b []table.Cell) int { return cmp.Compare(a[rank].Float(), b[rank].Float()) })
}

// rankings returns a cell for each list in a table. Its value is the list's overlap with itself.
func (f folder) rankings(name string, t *table.Table) (cells []*cell, err error) {
	stem := strings.TrimSuffix(path.Base(name), ".csv")
	base := Key{Experiment: f.Name, Metric: stem + " overlap"}
	bySeed, err := f.seedLists(stem+"-by-seed.csv.gz", base)
	if err != nil {
		return nil, err
	}
	item := itemColumn(t)
	for _, g := range groupRows(t, item, base) {
		list := &ranking{bySeed: bySeed[g.Key]}
		var said []string
		for _, row := range byRank(t, g.rows) {
			list.words = append(list.words, rankedWord{row[item].Text, field(t, row, "p").Float(), field(t, row, "p_corrected").Float(), field(t, row, "stability").Float()})
			said = append(said, row[item].Text, field(t, row, "neighbour").Text, field(t, row, "significant").Text, "\x00")
		}
		cells = append(cells, &cell{Key: g.Key, value: 1, fingerprint: fingerprint(said), evidence: list})
	}
	return cells, nil
}

func (f folder) seedLists(name string, base Key) (map[Key][][]string, error) {
	t, err := f.table(name, "seed", "rank")
	if t == nil || err != nil || itemColumn(t) < t.Index("seed") {
		return nil, err
	}
	lists, item, seed := map[Key][][]string{}, itemColumn(t), t.Index("seed")
	for _, g := range groupRows(t, item, base) {
		var words []string
		for _, row := range byRank(t, g.rows)[:min(len(g.rows), topWords)] {
			words = append(words, row[item].Text)
		}
		seedless := slices.Clone(g.rows[0])
		seedless[seed] = table.Cell{}
		key := base.with(t.Columns[:item], seedless)
		lists[key] = append(lists[key], words)
	}
	return lists, nil
}

func (r *ranking) head() []rankedWord { return r.words[:min(len(r.words), topWords)] }

func (r *ranking) top() (words []string) {
	for _, w := range r.head() {
		words = append(words, w.word)
	}
	return words
}

// overlap is the share of the longer list that the other has too.
func overlap(a, b []string) float64 {
	shared := 0.0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return shared / float64(max(len(a), len(b)))
}
