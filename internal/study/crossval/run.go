package crossval

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// Run is what one seed gave for one cell. It has no records where the covariates or the pairs leave nothing to compare.
type Run struct {
	Records  prediction.Records
	Uses     uses
	Tuned    []tuned
	Examples exemplars
	// SelfTrained counts those of the Fits that took in test documents.
	Fits, SelfTrained int
	// Unused holds the entries that never occur, of a word list of ListSize.
	Unused   []string
	ListSize int
	// Kept is the share of the words that evening out the classes' lengths left.
	Kept float64
	// ByLength holds the class that length alone gives each document of a given test part.
	ByLength        []int
	Warnings, Notes []string
	// Unmatched means that the pairs are why there are no records.
	Unmatched bool
}

func (c *Condition) run(ctx context.Context, classes []string, seed int64) (out Run, err error) {
	layout, err := c.Family.Layout(ctx, c.Target, c.Protocol, seed)
	if err != nil {
		return out, err
	}
	layout, out.Kept = layout.EvenLengths(classes)
	splits, err := layout.Splits(classes)
	if errors.Is(err, design.ErrConfounded) {
		return out, nil
	} else if errors.Is(err, design.ErrUnmatched) {
		return Run{Unmatched: true}, nil
	} else if err != nil {
		return out, err
	}
	out.Warnings, out.Notes = layout.Warnings, slices.Concat(layout.Notes, balanceNotes(layout, classes))
	if n := layout.Unmatched(classes); n > 0 {
		out.Notes = append(out.Notes, fmt.Sprintf("%d documents are left out, since their pairs lack a version in a class that is compared.", n))
	}
	if layout.Split == design.Given && classes != nil {
		out.ByLength = layout.ByLength(splits[0], classes)
	}
	t, records, err := c.Predict(ctx, layout, splits, classes, func(s design.Split, fit *train.Fitted) {
		out.Fits++
		if fit.SelfTrained {
			out.SelfTrained++
		}
		if fit.Tuning != nil {
			out.Tuned = append(out.Tuned, tuned{s.Sample, s.Fold, *fit.Tuning})
		}
		if c.Target == design.Class && c.Corpus.Tested == nil {
			out.Examples.addFit(layout.Documents, s.Test, classes, fit)
		}
		if explainer, ok := fit.Predictor.(model.Explainer); ok && fit.Names != nil {
			out.Uses.addFit(fit, c.byDirection(explainer.Weights()), len(splits))
		}
	})
	if out.Records = records; err == nil {
		out.Unused, out.ListSize, err = t.Unused(ctx)
	}
	return out, err
}

// Predict fits on each split and records what was predicted. It shows each fit to visit before it lets go of it.
func (c *Condition) Predict(ctx context.Context, layout *design.Layout, splits []design.Split, classes []string,
	visit func(design.Split, *train.Fitted)) (*train.Trainer, []prediction.Record, error) {
	t, splits, err := c.trainer(ctx, layout, splits, classes)
	if err != nil {
		return nil, nil, err
	}
	if err := c.answerWithGiven(t, layout, splits); err != nil {
		return nil, nil, err
	}
	tested := 0
	for _, s := range splits {
		tested += len(s.Test)
	}
	records := make([]prediction.Record, 0, tested)
	var scores [][]float64
	for i, s := range splits {
		splits[i].Train = nil // or all would stay in memory to the end
		fit, err := t.Fit(ctx, s)
		if err != nil {
			return nil, nil, err
		}
		records = t.AppendRecords(records, s, fit)
		if c.Target == design.Class && c.Model.Kind == "logistic" {
			scores = append(slices.Grow(scores, tested-len(scores)), fit.Scores...)
		}
		visit(s, fit)
		t.Release(fit)
	}
	if scores != nil {
		setProbabilities(records, scores, classes)
	}
	return t, records, nil
}

// directions stand in for classes where the weights of a number are ranked.
var directions = []string{"lower", "higher"}

func (c *Condition) byDirection(weights [][]float64) [][]float64 {
	if c.Target != design.Number {
		return weights
	}
	return [][]float64{floats.ScaleTo(make([]float64, len(weights[0])), -1, weights[0]), weights[0]}
}

func balanceNotes(layout *design.Layout, classes []string) []string {
	const mostListed = 12
	if layout.Target == design.Class && layout.Documents[0].Stratum != "" {
		kept, of := layout.Comparable(classes)
		return []string{fmt.Sprintf("The classes are balanced within each level of the covariates. "+
			"%d of %d documents lie in levels that have them all.", kept, of)}
	}
	sizes := layout.Sizes(classes)
	if layout.Target != design.Class || slices.Min(sizes) == slices.Max(sizes) {
		return nil
	}
	listed := []string{fmt.Sprintf("up to %d", slices.Max(sizes))}
	if len(classes) <= mostListed {
		listed = nil
		for class, size := range sizes {
			listed = append(listed, fmt.Sprint(classes[class], " ", size))
		}
	}
	if layout.Sampling == design.All {
		return []string{fmt.Sprintf("The classes are weighted equally. Their documents: %s.", strings.Join(listed, ", "))}
	}
	return []string{fmt.Sprintf("Each sample takes %d documents of a class, out of %s.", slices.Min(sizes), strings.Join(listed, ", "))}
}
