package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// topWords is how much of a ranked list is compared.
const topWords = 25

// ranking is the top of a list of words or features, best first.
type ranking struct {
	top []string
	// stability is NaN where the file does not say it.
	stability []float64
	// bySeed holds the top of each seed's own list.
	bySeed [][]string
	// effects is nil where the tree does not say how much the items vary.
	effects *effects
}

func byRank(t *table.Table, rows [][]table.Cell) [][]table.Cell {
	rank := func(row []table.Cell) float64 { return table.Field(t.Columns, row, "rank").Float() }
	return slices.SortedStableFunc(slices.Values(rows), func(a, b []table.Cell) int { return cmp.Compare(rank(a), rank(b)) })
}

// rankings returns a cell for each list in a table. Its value is the list's overlap with itself.
func (f file) rankings() (cells []*cell, err error) {
	base := f.base
	base.Metric = strings.TrimSuffix(f.name, ".csv") + " overlap"
	t, err := f.table()
	bySeed, errS := f.seedLists(base)
	effects, errE := f.effects()
	if err := cmp.Or(err, errS, errE); err != nil {
		return nil, err
	}
	item := f.Keys
	keys, rows := lists.Group(t.Rows, func(row []table.Cell) Key { return base.with(t.Columns[:item], row) })
	for k, key := range keys {
		list := &ranking{bySeed: bySeed[key], effects: effects[key.bare()]}
		var said []string
		for i, row := range byRank(t, rows[k]) {
			field := func(column string) table.Cell { return table.Field(t.Columns, row, column) }
			if i < topWords {
				list.top, list.stability = append(list.top, row[item].Text), append(list.stability, field("stability").Float())
			}
			said = append(said, row[item].Text, field("neighbour").Text, field("significant").Text, "\x00")
		}
		cells = append(cells, &cell{Key: key, value: 1, fingerprint: fingerprint(said), evidence: list})
	}
	return cells, nil
}

// seedLists returns the top of each seed's own list of weights.
func (f file) seedLists(base Key) (map[Key][][]string, error) {
	lists := map[Key][][]string{}
	if f.name != results.Weights.Name {
		return lists, nil
	}
	return lists, results.SeedWeights.Each(f, func(row results.SeedWeightRow) error {
		key := base.of(row.Condition, base.Metric).and(row.Class)
		if row.Rank == 1 || lists[key] == nil {
			lists[key] = append(lists[key], nil)
		}
		if last := &lists[key][len(lists[key])-1]; len(*last) < topWords {
			*last = append(*last, row.Feature)
		}
		return nil
	})
}

// overlap is the share of the longer list that the other has too.
func overlap(a, b []string) float64 {
	shared := float64(lists.Count(a, func(word string) bool { return slices.Contains(b, word) }))
	return shared / float64(max(len(a), len(b)))
}
