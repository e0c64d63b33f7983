package classify

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// From so many documents on, the fits take far longer than a collection does.
const manyDocuments = 100_000

// run is what one seed gave for one cell.
type run struct {
	Records prediction.Records
	Uses    uses
	Tuned   []tuned
	// Unused holds the entries that never occur, of a word list of ListSize.
	Unused          []string
	ListSize        int
	Lengths         lengths
	Warnings, Notes []string
}

func (c *condition) run(ctx context.Context, classes []string, seed int64) (out run, err error) {
	layout, err := c.Family.Layout(ctx, c.Design, seed)
	if err != nil {
		return out, err
	}
	layout, out.Lengths.Kept = layout.EvenLengths(classes)
	splits, err := layout.Splits(classes)
	if err != nil && c.variant.Curve == "tokens" {
		return out, fmt.Errorf("documents of %d tokens leave too few; take that value out of `curves` (%w)", c.variant.X, err)
	} else if err != nil {
		return out, err
	}
	if layout.Split == split.Given {
		out.Lengths.Guesses = layout.ByLength(splits[0], classes)
	}
	t, splits, err := c.trainer(ctx, layout, splits, classes)
	if err != nil {
		return out, err
	}
	predicted, tested := make([][]string, len(splits)), 0
	for i, s := range splits {
		splits[i].Train = nil // or all would stay in memory to the end
		fit, err := t.Fit(ctx, s)
		if err != nil {
			return out, err
		}
		predicted[i], tested = t.Predicted(fit), tested+len(s.Test)
		if fit.Tuning != nil {
			out.Tuned = append(out.Tuned, tuned{s.Sample, s.Fold, *fit.Tuning})
		}
		if explainer, ok := fit.Classifier.(model.Explainer); ok {
			out.Uses.addFit(fit, explainer.Weights(), len(splits))
		}
		t.Release(fit)
	}
	if tested >= manyDocuments { // their records take the room that the fits had
		t.Release(&train.Fitted{}) // keeps nothing for another fit
		runtime.GC()
	}
	out.Records = make([]prediction.Record, 0, tested)
	for i, s := range splits {
		out.Records = t.AppendRecords(out.Records, s, predicted[i])
	}
	out.Warnings, out.Notes = layout.Warnings, slices.Concat(layout.Notes, balanceNotes(layout, classes))
	out.Unused, out.ListSize, err = t.Unused(ctx)
	return out, err
}

func balanceNotes(layout *split.Layout, classes []string) []string {
	const mostListed = 12
	sizes := layout.Sizes(classes)
	if slices.Min(sizes) == slices.Max(sizes) || layout.Several {
		return nil
	}
	listed := []string{fmt.Sprintf("up to %d", slices.Max(sizes))}
	if len(classes) <= mostListed {
		listed = nil
		for class, size := range sizes {
			listed = append(listed, fmt.Sprint(classes[class], " ", size))
		}
	}
	if layout.Sampling == split.All {
		return []string{fmt.Sprintf("The classes are weighted equally. Their documents: %s.", strings.Join(listed, ", "))}
	}
	return []string{fmt.Sprintf("Each sample takes %d documents of a class, out of %s.", slices.Min(sizes), strings.Join(listed, ", "))}
}
