package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// Alpha is the chance, over all cells together, that noise is called a change.
const Alpha = 0.01

// Verdict says what a difference amounts to.
type Verdict string

// The verdicts.
const (
	Same Verdict = "same"
	// Rounding is a difference in last digits or near-ties, between builds that round otherwise.
	Rounding Verdict = "rounding"
	Noise    Verdict = "noise"
	// Unknown is a difference between results of other data that carry no measure of their noise.
	Unknown Verdict = "unknown"
	Changed Verdict = "changed"
	Missing Verdict = "missing"
)

// Row is a cell of both trees. A number that it lacks is NaN.
type Row struct {
	Key
	A, B float64
	// Low and High are the 95% interval of B less A.
	Low, High     float64
	P, CorrectedP float64
	// Basis says what the verdict rests on.
	Basis   string
	Verdict Verdict
}

// Comparison is all that two trees differ in.
type Comparison struct {
	Differences []Difference
	Rows        []Row
	Notes       []string
}

// Compare lines two trees up and judges each cell.
func Compare(a, b *results.Tree) (*Comparison, error) {
	first, errA := readTree(a)
	second, errB := readTree(b)
	if err := cmp.Or(errA, errB); err != nil {
		return nil, err
	}
	s := compareSetups(first, second)
	c := &Comparison{Differences: s.differences()}
	identical := s.equal() && a.Manifest.Release == b.Manifest.Release && s.machine() == nil
	for _, pair := range lineUp(first.cells, second.cells) {
		// What is derived shows only where it alone can reveal a fault.
		either := cmp.Or(pair[0], pair[1])
		if row := judge(pair[0], pair[1], s.relation(either.Experiment)); !either.derived || row.Verdict != Same && identical {
			c.Rows = append(c.Rows, row)
		}
	}
	if err := c.addClaims(s); err != nil {
		return nil, err
	}
	c.correct()
	c.addNotes(s)
	return c, nil
}

// correct applies Holm's method over all cells that have a p-value, and settles the open verdicts.
func (c *Comparison) correct() {
	for i, corrected := range stats.Holm(lists.Map(c.Rows, func(row Row) float64 { return row.P })) {
		row := &c.Rows[i]
		row.CorrectedP, row.Verdict = corrected, cmp.Or(row.Verdict, Noise)
		if corrected <= Alpha {
			row.Verdict = Changed
		}
	}
}

// Count returns the number of cells with a verdict.
func (c *Comparison) Count(verdict Verdict) int {
	return lists.Count(c.Rows, func(row Row) bool { return row.Verdict == verdict })
}

// Failed reports whether any cell is changed or missing.
func (c *Comparison) Failed() bool { return c.Count(Changed)+c.Count(Missing) > 0 }

// Summary counts the verdicts in one line.
func (c *Comparison) Summary() string {
	var counts []string
	for _, verdict := range []Verdict{Same, Rounding, Noise, Unknown, Changed, Missing} {
		if count := c.Count(verdict); count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", verdict))
		}
	}
	return cmp.Or(strings.Join(counts, ", "), "nothing to compare")
}

// Headline says in words whether anything changed.
func (c *Comparison) Headline() string {
	changed, missing, unknown := c.Count(Changed), c.Count(Missing), c.Count(Unknown)
	switch {
	case len(c.Rows) == 0:
		return "There is nothing to compare."
	case changed > 0:
		return fmt.Sprintf("Results changed: %d of %d, in %s.", changed, len(c.Rows), some(c.experiments(Changed)))
	case missing > 0:
		return fmt.Sprintf("No result that both trees have changed, but one lacks %d of %d, in %s.", missing, len(c.Rows), some(c.experiments(Missing)))
	case unknown > 0:
		return fmt.Sprintf("Nothing that can be tested changed, but %d of %d results differ and cannot be tested.", unknown, len(c.Rows))
	case c.Count(Noise) > 0:
		return "Nothing changed: the results differ by no more than noise explains."
	case c.Count(Rounding) > 0:
		return "Nothing changed: the results differ only by rounding."
	}
	return "Nothing changed: the results are identical."
}

func (c *Comparison) experiments(verdict Verdict) []string {
	rows := lists.Filter(c.Rows, func(row Row) bool { return row.Verdict == verdict })
	return lists.Distinct(rows, func(row Row) string { return row.Experiment })
}

// Table returns a row for each cell.
func (c *Comparison) Table() *table.Table {
	t := table.New(append(keyColumns(), "a", "b", "difference", "low", "high", "p", "p_corrected", "basis", "verdict")...)
	for _, r := range c.Rows {
		t.Add(slices.Concat(r.values(), []any{r.A, r.B, r.B - r.A, r.Low, r.High,
			table.Chance(r.P), table.Chance(r.CorrectedP), r.Basis, string(r.Verdict)})...)
	}
	return t
}
