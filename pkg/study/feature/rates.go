package feature

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// MaxRates limits the features of a table of rates, which is not sparse.
const MaxRates = 10_000

func init() { spec.NameChoices("distances", delta.DistanceNames()) }

// Rates gives the table of relative frequencies that stylometry starts from. As a task's
// parameter it stands for a feature set and a corpus; the task must also list its Needs.
type Rates struct {
	// Members holds those of a union, or else the one set.
	Members  []*Extractor
	Prefixes []string
	// Top is how many features the set itself takes.
	Top int
}

// BindRates returns the rates of a set, with at least so many features unless it is a word list.
func (c *Catalog) BindRates(set *Set, corpus *source.Corpus, least int) (*Rates, error) {
	r := &Rates{}
	for _, member := range set.Members() {
		x, err := c.Bind(member, corpus, Reading{})
		if err != nil {
			return nil, err
		}
		if r.Top = min(MaxRates, r.Top+min(MaxRates, x.limit())); x.Lexicon == nil && x.ranked() {
			x.Top = Top(min(MaxRates, max(x.limit(), least)))
		}
		prefix := ""
		if set.Union != nil {
			prefix = member.Name + ": "
		}
		r.Members, r.Prefixes = append(r.Members, x), append(r.Prefixes, prefix)
	}
	return r, nil
}

// Needs returns the tasks that must run before Table.
func (r *Rates) Needs() (needs []*task.Task) {
	for _, x := range r.Members {
		needs = append(needs, x.Needs...)
	}
	return needs
}

// ranking is a member's features, the most frequent first, with their counts in each document.
type ranking struct {
	counts *matrix.Matrix
	names  []string
	sizes  []float64
	// places holds the column of the table that each feature gets.
	places []int
}

// Table returns each feature's count per hundred symbols of each document, and the features'
// names. The leading, known documents choose and rank them. The members of a union take turns.
func (r *Rates) Table(ctx context.Context, documents []design.Document, known int) (t delta.Table, names []string, err error) {
	members, names, err := r.rank(ctx, documents, known)
	if err != nil {
		return t, nil, err
	}
	t = delta.Table{Rows: slices.Collect(slices.Chunk(make([]float64, len(documents)*len(names)), len(names))), Known: known}
	for i, row := range t.Rows {
		eachRate(members, i, func(column int, rate float64) { row[column] = rate })
	}
	return t, names, nil
}

// Sparse is Table for many short documents, which have few of the features each.
func (r *Rates) Sparse(ctx context.Context, documents []design.Document, known int) (*matrix.Matrix, error) {
	members, names, err := r.rank(ctx, documents, known)
	if err != nil {
		return nil, err
	}
	rates := &matrix.Matrix{Columns: len(names), Rows: make([]matrix.Row, len(documents))}
	for i, counted := range members[0].counts.Rows {
		row := matrix.Row{Columns: counted.Columns[:0], Values: counted.Values[:0]} // a rate takes the place of its count
		eachRate(members, i, func(column int, rate float64) {
			row.Columns, row.Values = append(row.Columns, int32(column)), append(row.Values, float32(rate))
		})
		rates.Rows[i] = row
	}
	return rates, nil
}

func eachRate(members []ranking, document int, visit func(column int, rate float64)) {
	for _, m := range members {
		row := m.counts.Rows[document]
		for k, rank := range row.Columns {
			if int(rank) < len(m.places) {
				visit(m.places[rank], 100*float64(row.Values[k])/m.sizes[document])
			}
		}
	}
}

func (r *Rates) rank(ctx context.Context, documents []design.Document, known int) (members []ranking, names []string, err error) {
	members, most := make([]ranking, len(r.Members)), 0
	for i, x := range r.Members {
		if members[i], err = x.rank(ctx, documents, known); err != nil {
			return nil, nil, err
		}
		most = max(most, len(members[i].names))
	}
	if most == 0 {
		return nil, nil, errors.New("none of the features occurs in the texts; check the word list, `cull` and the corpus's language")
	}
	for rank := range most {
		for i, m := range members {
			if rank < len(m.names) && len(names) < MaxRates {
				members[i].places, names = append(m.places, len(names)), append(names, r.Prefixes[i]+m.names[rank])
			}
		}
	}
	return members, names, nil
}

func (x *Extractor) rank(ctx context.Context, documents []design.Document, known int) (r ranking, err error) {
	counts, columns, err := x.Counter(documents).Pick(ctx, matrix.Range(known))
	if err != nil {
		return r, err
	}
	if x.ranked() {
		totals := counts.Totals(matrix.Range(known))
		slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	}
	for _, column := range columns {
		r.names = append(r.names, counts.Names[column])
	}
	r.counts = counts.Take(matrix.Range(len(documents)), columns)
	r.sizes, err = x.sizes(ctx, documents)
	return r, err
}

// sizes returns each document's number of symbols. Dense features are rates already, and so count as per hundred.
func (x *Extractor) sizes(ctx context.Context, documents []design.Document) ([]float64, error) {
	if x.Dense() {
		return slices.Repeat([]float64{100}, len(documents)), nil
	}
	lengths, err := x.Lengths(ctx, documents)
	sizes := make([]float64, len(documents))
	for i, length := range lengths {
		sizes[i] = float64(length)
	}
	return sizes, err
}
