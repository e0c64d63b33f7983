package results

import (
	"fmt"
	"math"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
)

// Condition is the columns corpus, features, model and classes, with which most sheets start.
type Condition = prediction.Key

// NameClasses returns the name of some sorted labels, such as England+Ireland. It stands in
// every row of every file, so a long set is given by its ends and its size.
func NameClasses(labels []string) string {
	const mostSpelled = 12
	if len(labels) > mostSpelled {
		return spanOf(labels)
	}
	return strings.Join(labels, "+")
}

func spanOf(labels []string) string {
	return fmt.Sprintf("%s to %s (%d classes)", labels[0], labels[len(labels)-1], len(labels))
}

// The sheets that several kinds write, or that are read back. See also AddPredictions and AddSegments.
var (
	Summary = Sheet[SummaryRow]{Name: "summary.csv", Declaration: Declaration{Role: RoleSummary,
		Columns: &Columns{Keys: Keyed("metric"), Value: "mean", Interval: LowHigh}}}
	Scores      = Sheet[ScoreRow]{Name: "scores.csv", Declaration: Declaration{Role: RoleScores}}
	Comparisons = Sheet[ComparisonRow]{Name: "comparisons.csv", Declaration: Declaration{Role: RoleComparisons,
		Columns: &Columns{Keys: Keyed("other_features", "other_model"), Value: "difference", Interval: LowHigh, P: "p"}}}
	Weights     = Sheet[WeightRow]{Name: "weights.csv", Declaration: Declaration{Role: RoleRanking, Keys: 5}}
	SeedWeights = Sheet[SeedWeightRow]{Name: "weights-by-seed.csv.gz", Declaration: Declaration{Role: RoleSeedWeights}}
)

// SummaryRow is a score with its 95% interval. What is not known is NaN.
type SummaryRow struct {
	Condition
	Metric string
	// SD is across the N runs. Where there is one run, N counts its test items.
	Mean, SD, Low, High float64
	N                   int
}

// OneRun returns the row of a score that was measured once, on so many test items.
func OneRun(c Condition, metric string, value, low, high float64, items int) SummaryRow {
	return SummaryRow{c, metric, value, math.NaN(), low, high, items}
}

// AllFolds is the Fold of a score over a run's folds together.
const AllFolds = "all"

// ScoreRow is the score of one run or fold.
type ScoreRow struct {
	Condition
	Seed                 int64
	Sample, Fold, Metric string
	Value                float64
}

// ComparisonRow is a condition's first metric less that of another feature set or model.
type ComparisonRow struct {
	Condition
	OtherFeatures            string `column:"other_features"`
	OtherModel               string `column:"other_model"`
	Difference, Low, High, P float64
	CorrectedP               float64 `column:"p_corrected"`
}

// Weight is a feature's place among those that speak for a class.
type Weight struct {
	Class, Feature string
	Value          float64 `column:"weight" decimals:"4"`
	Rank           int
}

// WeightRow is a weight's mean over all fits.
type WeightRow struct {
	Condition
	Weight
}

// SeedWeightRow is a weight's mean over one seed's fits.
type SeedWeightRow struct {
	Condition
	Seed int64
	Weight
}
