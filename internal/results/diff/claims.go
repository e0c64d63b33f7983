package diff

import (
	"cmp"
	"math"

	"github.com/isogloss/isogloss/pkg/results"
)

// addClaims adds a row for each claim of both trees whose verdict differs. Another sample may
// well unsettle a claim, but should not turn it into its opposite.
func (c *Comparison) addClaims(s *setup) error {
	before, errA := results.Claims.Read(s.a.In(""))
	after, errB := results.Claims.Read(s.b.In(""))
	verdicts, none := map[string]string{}, math.NaN()
	for _, claim := range before {
		verdicts[claim.Claim] = claim.Verdict
	}
	settled := func(verdict string) bool { return verdict == results.Holds || verdict == results.Fails }
	for _, claim := range after {
		former, shared := verdicts[claim.Claim]
		if !shared || former == claim.Verdict {
			continue
		}
		row := Row{Key{Experiment: "claims", Item: claim.Claim, Metric: "verdict"}, none, none, none, none, none, none, former + ", then " + claim.Verdict, Noise}
		if s.equal() && s.machine() == nil || settled(former) && settled(claim.Verdict) {
			row.Verdict = Changed
		}
		c.Rows = append(c.Rows, row)
	}
	return cmp.Or(errA, errB)
}
