package feature

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/learn/ngram"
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

// rate is a column of the table.
type rate struct {
	name   string
	rank   int
	values []float64
}

// Table returns each feature's count per hundred symbols of each document, and the features'
// names. The leading, known documents choose and rank them. The members of a union take turns.
func (r *Rates) Table(ctx context.Context, documents []design.Document, known int) (t delta.Table, names []string, err error) {
	var rates []rate
	for i, x := range r.Members {
		own, err := x.rates(ctx, documents, known, r.Prefixes[i])
		if err != nil {
			return t, nil, err
		}
		rates = append(rates, own...)
	}
	if len(rates) == 0 {
		return t, nil, errors.New("none of the features occurs in the texts; check the word list, `cull` and the corpus's language")
	}
	slices.SortStableFunc(rates, func(a, b rate) int { return a.rank - b.rank })
	t = delta.Table{Rows: make([][]float64, len(documents)), Known: known}
	for _, column := range rates[:min(len(rates), MaxRates)] {
		names = append(names, column.name)
		for i, value := range column.values {
			t.Rows[i] = append(t.Rows[i], value)
		}
	}
	return t, names, nil
}

func (x *Extractor) rates(ctx context.Context, documents []design.Document, known int, prefix string) ([]rate, error) {
	counts, columns, err := x.Counter(documents).Pick(ctx, matrix.Range(known))
	if err != nil {
		return nil, err
	}
	sizes, err := x.sizes(ctx, documents)
	if err != nil {
		return nil, err
	}
	if x.ranked() {
		totals := counts.Totals(matrix.Range(known))
		slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	}
	rates := make([]rate, len(columns))
	for rank, column := range columns {
		rates[rank] = rate{prefix + counts.Names[column], rank, make([]float64, len(documents))}
	}
	for i, row := range counts.Take(matrix.Range(len(documents)), columns).Rows {
		for k, rank := range row.Columns {
			rates[rank].values[i] = 100 * float64(row.Values[k]) / sizes[i]
		}
	}
	return rates, nil
}

// sizes returns each document's number of symbols. Dense features are rates already, and so count as per hundred.
func (x *Extractor) sizes(ctx context.Context, documents []design.Document) ([]float64, error) {
	if x.Dense() {
		return slices.Repeat([]float64{100}, len(documents)), nil
	}
	text, err := x.Text(ctx, documents)
	sizes := make([]float64, len(documents))
	for i, symbols := range text.Documents {
		for _, symbol := range symbols {
			sizes[i] += indicator(symbol != ngram.Break)
		}
	}
	return sizes, err
}
