package classify

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats"
)

// lengthAlone returns the F1 of length alone on a given test part, or nil unless that beats chance.
func lengthAlone(o *outcome, f1 prediction.Metric) *stats.Estimate {
	first := o.Runs[0]
	if first.ByLength == nil {
		return nil
	}
	byLength := prediction.Cell{Target: o.Target, Records: slices.Clone(first.Records[:len(first.ByLength)])}
	for i, guess := range first.ByLength {
		byLength.Records[i].Predicted = o.Classes[guess]
	}
	if estimate := byLength.Estimate(f1); estimate.Low > byLength.Mean(prediction.Chance(f1)) {
		return &estimate
	}
	return nil
}

// addLengthCaveats names the comparisons in which the classes differ in length.
func (g *gatherer) addLengthCaveats() {
	for _, group := range crossval.GroupBy(g.Outcomes, crossval.ByCorpus) {
		var trimmed, told []string
		for _, same := range crossval.GroupBy(group, crossval.ByClasses) {
			if o := same[0]; g.controls[o].byLength != nil {
				told = append(told, fmt.Sprintf("%s (F1 %.2f)", o.Key.Classes, g.controls[o].byLength.Value))
			} else if kept := o.Runs[0].Kept; kept < 1 {
				trimmed = append(trimmed, fmt.Sprintf("%s (%.0f%% of the words are kept)", o.Key.Classes, 100*kept))
			}
		}
		if trimmed != nil {
			g.Note(fmt.Sprintf("The classes of %s differ in length, so the longer documents lose their ends in %s. "+
				"To keep more, cut all texts to one size with `documents`; to let length count, set `lengths: whole`.",
				group[0].Key.Corpus, corpus.Some(trimmed)))
		}
		if told != nil {
			g.Warn(fmt.Sprintf("In the test part of %s, length alone beats chance on %s. Only what a score has beyond that is sure to come from the language.",
				group[0].Key.Corpus, corpus.Some(told)))
		}
	}
}
