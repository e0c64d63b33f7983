package results

import (
	"fmt"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// PublishedFile sets a paper's figures beside ours, at the top of a tree.
const PublishedFile = "published.csv"

// Claims holds the verdicts on a spec's claims, at the top of a tree.
var Claims = Sheet[ClaimRow]{Name: "claims.csv"}

// The verdicts on a claim.
const (
	Holds = "holds"
	Fails = "fails"
	// Unsettled means that the data cannot tell.
	Unsettled = "unsettled"
	// Untested means that the run has nothing to test the claim on.
	Untested = "untested"
)

// ClaimRow is a claim with its verdict. Exhibit is the path of a table or figure, without its extension.
type ClaimRow struct{ Claim, Verdict, Evidence, Exhibit string }

// Tally counts the verdicts in a sentence.
func Tally(claims []ClaimRow) string {
	var parts []string
	for _, verdict := range []string{Holds, Fails, Unsettled, Untested} {
		count := lists.Count(claims, func(c ClaimRow) bool { return c.Verdict == verdict })
		if count > 1 {
			parts = append(parts, fmt.Sprint(count, " ", strings.TrimSuffix(verdict, "s")))
		} else if count == 1 {
			parts = append(parts, "1 "+verdict)
		}
	}
	return "Claims: " + strings.Join(parts, ", ")
}
