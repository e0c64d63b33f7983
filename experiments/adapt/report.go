package adapt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/results"
)

// fewSegments is the size of a set below which BLEU moves by points from sample to sample.
const fewSegments = 100

// writer builds an experiment's output.
type writer struct {
	results.Output
	design
	outcomes []outcome
	scores   []score
}

func report(d design, outcomes []outcome) (results.Output, error) {
	w := &writer{design: d, outcomes: outcomes}
	for _, o := range outcomes {
		scores, err := o.score()
		if err != nil {
			return w.Output, err
		}
		w.scores = append(w.scores, scores...)
		w.remark(o)
	}
	if len(d.Unmeasured) > 0 {
		w.Warn("Not measured: " + strings.Join(d.Unmeasured, ", ") + ". The spec declares them; add them to measure to run them.")
	}
	w.addScores()
	w.addGains()
	w.addComparisons()
	w.addOutside()
	w.addExamples()
	w.addLaterRounds()
	err := cmp.Or(w.addCurves(), w.addRegisters(), w.addLocal())
	return w.Output, err
}

// remark says how a language's results came about, and why they may mislead.
func (w *writer) remark(o outcome) {
	w.Note(fmt.Sprintf("%s: the generic model is %s.", o.title(), mtspec.DescribeModel(o.Model)))
	if o.Data.Pairs < w.Pairs {
		w.Warn(fmt.Sprintf("%s: every model trains on %d pairs, not %d, since the smallest training set has no more.", o.title(), o.Data.Pairs, w.Pairs))
	}
	fewest := fewSegments
	for _, name := range o.targets() {
		fewest = min(fewest, len(o.Data.Parts[name][pairset.Validation].Sources), len(o.Data.Parts[name][pairset.Test].Sources))
	}
	if fewest < fewSegments {
		w.Warn(fmt.Sprintf("%s: a validation or test set has only %d pairs, so the chosen rounds and the held-out scores are rough.", o.title(), fewest))
	}
	if o.Text == nil {
		w.Warn(o.title() + ": there is no control, so the gain may come from the subject matter as well as the style; `text` gives one.")
	}
	for _, s := range o.Systems {
		for _, warning := range s.Warnings {
			w.Note(fmt.Sprintf("%s, %s model: %s.", o.title(), s.Name, warning))
		}
		if s.Name != generic {
			w.remarkOnRounds(o, s)
		}
	}
}

func (w *writer) remarkOnRounds(o outcome, s system) {
	name, chosen := fmt.Sprintf("%s, %s model", o.title(), s.Name), s.Curve[s.Chosen]
	for _, reason := range slices.Sorted(maps.Keys(chosen.Skipped)) {
		text := fmt.Sprintf("%s: training left out %d of %d pairs, in which %s.", name, chosen.Skipped[reason], chosen.Pairs, engine.Explain(reason))
		if chosen.Skipped[reason]*10 > chosen.Pairs {
			w.Warn(text)
		} else if chosen.Skipped[reason] > 0 {
			w.Note(text)
		}
	}
	if chosen.BLEU.Score() <= s.Curve[0].BLEU.Score() {
		w.Warn(name + ": no round beat the generic model on the validation pairs; try more pairs or another learning-rate.")
	} else if s.Chosen == w.Rounds && s.Name != control {
		w.Note(name + ": the last round was the best, so more rounds may help.")
	}
}
