package claim

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
)

// Alpha is the chance, over all claims together, that noise gets one a verdict.
const Alpha = 0.05

// outcome is a claim's tests, the one that speaks least for it first.
type outcome struct {
	tests []test
	// why says what kept the tests from being made.
	why error
}

// Judge gives each claim its verdict on a tree.
func Judge(claims []Claim, tree *results.Tree) []results.ClaimRow {
	r, outcomes := &reader{tree: tree}, make([]outcome, len(claims))
	var chances []float64
	for i, c := range claims {
		if outcomes[i] = r.run(c); outcomes[i].byChance() {
			chances = append(chances, outcomes[i].p())
		}
	}
	// A claim that a failed experiment left untested still counts, or the failure would make the others easier to hold.
	failed := slices.ContainsFunc(tree.Manifest.Experiments, func(e results.Section) bool { return e.Failure != "" })
	for _, o := range outcomes {
		if failed && o.why != nil {
			chances = append(chances, 1)
		}
	}
	corrected, rows := stats.Holm(chances), make([]results.ClaimRow, len(claims))
	for i, h := range outcomes {
		p := 0.0
		if h.byChance() {
			p, corrected = corrected[0], corrected[1:]
		}
		verdict, evidence := h.verdict(p, len(chances))
		c, exhibit := claims[i], claims[i].exhibit(tree)
		if exhibit == "" && c.Exhibit != "" && verdict != results.Untested {
			evidence += fmt.Sprintf(" No table or figure is called %q.", c.Exhibit)
		}
		rows[i] = results.ClaimRow{Claim: c.Text, Verdict: verdict, Evidence: strings.TrimSpace(evidence + " " + c.Note), Exhibit: exhibit}
	}
	return rows
}

func (r *reader) run(c Claim) (h outcome) {
	for _, check := range append([]Check{c.Check}, c.And...) {
		own, err := r.tests(check, nil)
		h.tests, h.why = append(h.tests, own...), cmp.Or(h.why, err)
		if c.Control == nil {
			continue
		}
		own, err = r.tests(check, c.Control)
		for _, t := range own {
			t.words = "under the control, " + t.words
			h.tests = append(h.tests, t)
		}
		h.why = cmp.Or(h.why, err)
	}
	slices.SortStableFunc(h.tests, byStrength)
	return h
}

func byStrength(a, b test) int { return cmp.Compare(a.strength(), b.strength()) }

// strength orders tests from the clearest against a claim to the clearest for it.
func (t test) strength() float64 {
	strength := -math.Log(cmp.Or(t.chance(), math.SmallestNonzeroFloat64))
	if !t.supports {
		return -strength
	}
	return strength
}

// chance takes a test that could not be made to show nothing.
func (t test) chance() float64 {
	if math.IsNaN(t.p) {
		return 1
	}
	return t.p
}

func (h outcome) byChance() bool { return h.why == nil && h.tests != nil && !h.tests[0].exact }

// p is the p-value of the verdict that the tests point to. To hold, a claim needs every test,
// so the weakest decides. To fail it needs one, of which there were so many to choose from.
func (h outcome) p() float64 {
	if weakest := h.tests[0]; !weakest.supports {
		return min(1, weakest.chance()*float64(len(h.tests)))
	}
	return h.tests[0].chance()
}

func (h outcome) verdict(p float64, claims int) (verdict, evidence string) {
	switch {
	case h.why != nil:
		return results.Untested, "No test could be made: " + h.why.Error() + "."
	case h.tests == nil:
		return results.Untested, "It has no check."
	case p > Alpha:
		verdict = results.Unsettled
	case h.tests[0].supports:
		verdict = results.Holds
	default:
		verdict = results.Fails
	}
	return verdict, h.evidence(p, claims)
}

// exhibit returns the path of a table or figure, without its extension.
func (c Claim) exhibit(tree *results.Tree) string {
	experiment, wanted := c.Of.one("experiment"), c.Exhibit
	if wanted == "" && c.word == "published" {
		wanted = "table" + c.Of.one("table")
	}
	for _, section := range tree.Manifest.Experiments {
		for _, shown := range slices.Concat(section.Tables, section.Figures) {
			name := path.Base(shown.Path)
			if name == wanted || section.Name == experiment && (wanted == "" || name == experiment+"-"+wanted) {
				return shown.Path
			}
		}
	}
	return ""
}
