package lab

import (
	"strings"

	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/table"
)

// Diff is what "isogloss diff" finds between two trees. In a notebook it shows
// its verdict and what differs in the specs and inputs.
type Diff struct{ comparison *diff.Comparison }

// Diff compares the results, as a, with others, as b.
func (r *Results) Diff(other *Results) Diff { return Diff{must(diff.Compare(r.tree, other.tree))} }

// Cells has a row for each result, with its difference and a verdict: same,
// noise, unknown, changed or missing.
func (d Diff) Cells() *Frame { return fromTable(d.comparison.Table()) }

// Causes lists what differs in the specs, the inputs and the release.
func (d Diff) Causes() *Frame {
	t := table.New("what", "a", "b")
	for _, difference := range d.comparison.Differences {
		t.Add(difference.What, difference.A, difference.B)
	}
	return FromRecords(t.Records(), t.Columns...)
}

// Failed reports whether any result is changed or missing.
func (d Diff) Failed() bool { return d.comparison.Failed() }

func (d Diff) verdict() string {
	return strings.Join(append([]string{d.comparison.Headline(), "Cells: " + d.comparison.Summary() + "."}, d.comparison.Notes...), " ")
}

func (d Diff) String() string { return d.verdict() + "\n" + d.Causes().Show(0).String() }

// HTML returns the verdict and the causes.
func (d Diff) HTML() string {
	out := "<p>" + escape(d.verdict()) + "</p>\n"
	if causes := d.Causes(); causes.Len() > 0 {
		out += causes.Show(0).HTML()
	}
	return out
}

// AcrossSeeds says how each score, comparison and ranked list varies from seed
// to seed, as "isogloss diff" does for one tree.
func (r *Results) AcrossSeeds() *Frame { return fromTable(must(diff.AcrossSeeds(r.tree)).Table()) }
