package classify

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/stats"
)

// lengths is what a run found out about the length of its documents.
type lengths struct {
	// Kept is the share of the words that evening out the classes' lengths left.
	Kept float64
	// Guesses holds the class that length alone gives each document of a given test part.
	Guesses []int
}

// lengthAlone returns the F1 of length alone on a given test part, or nil unless that beats chance.
func (o *outcome) lengthAlone(f1 prediction.Metric) *stats.Estimate {
	first := o.values[0]
	if first.Lengths.Guesses == nil {
		return nil
	}
	byLength := prediction.Cell{Several: o.Several, Records: slices.Clone(first.Records[:len(first.Lengths.Guesses)])}
	for i, guess := range first.Lengths.Guesses {
		byLength.Records[i].Predicted = o.classes[guess]
	}
	if estimate := byLength.Estimate(f1); estimate.Low > byLength.Mean(prediction.Chance(f1)) {
		return &estimate
	}
	return nil
}

// addLengthCaveats names the comparisons in which the classes differ in length.
func (g *gatherer) addLengthCaveats() {
	for _, group := range groupBy(g.main, byCorpus) {
		var trimmed, told []string
		for _, same := range groupBy(group, byClasses) {
			if o := same[0]; o.byLength != nil {
				told = append(told, fmt.Sprintf("%s (F1 %.2f)", o.key.Classes, o.byLength.Value))
			} else if kept := o.values[0].Lengths.Kept; kept < 1 {
				trimmed = append(trimmed, fmt.Sprintf("%s (%.0f%% of the words are kept)", o.key.Classes, 100*kept))
			}
		}
		if trimmed != nil {
			g.Note(fmt.Sprintf("The classes of %s differ in length, so the longer documents lose their ends in %s. "+
				"To keep more, cut all texts to one size with `documents`; to let length count, set `lengths: whole`.",
				group[0].key.Corpus, corpus.Some(trimmed)))
		}
		if told != nil {
			g.Warn(fmt.Sprintf("In the test part of %s, length alone beats chance on %s. Only what a score has beyond that is sure to come from the language.",
				group[0].key.Corpus, corpus.Some(told)))
		}
	}
}
