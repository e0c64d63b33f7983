package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/study/train"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// attribution is what one condition makes of the disputed texts.
type attribution struct {
	Verdicts []verdict
	Warnings []string
}

// attribute trains on a balanced sample for each seed, and averages what the models say of
// the documents of the corpus's last texts.
func (c *condition) attribute(ctx context.Context, classes []string, seeds []int64, disputed int) (out attribution, err error) {
	extended, err := c.Corpus.Load(ctx)
	if err != nil {
		return out, err
	}
	base, err := c.Family.Base(ctx)
	if err != nil {
		return out, err
	}
	asked := c.disputedDocuments(extended, disputed)
	hearings := make([]hearing, disputed)
	whole := c.Design
	whole.Split, whole.Folds = split.Folds, 1
	for _, seed := range seeds {
		layout, err := base.Arrange(whole, seed)
		if err != nil {
			return out, err
		}
		fit, err := c.fitWhole(ctx, layout, classes, slices.Concat(asked...))
		if err != nil {
			return out, err
		}
		first := 0
		for i, documents := range asked {
			hearings[i].hear(fit, first, first+len(documents))
			first += len(documents)
		}
	}
	sharpness, warning, err := c.calibrate(ctx, base, classes, seeds[0])
	if warning != "" {
		out.Warnings = append(out.Warnings, warning)
	}
	for _, h := range hearings {
		out.Verdicts = append(out.Verdicts, h.verdict(classes, sharpness))
	}
	return out, err
}

// disputedDocuments cuts each of the corpus's last texts as its other texts are cut. One
// that is too short for that stays whole.
func (c *condition) disputedDocuments(extended *corpus.Corpus, disputed int) (asked [][]split.Document) {
	sentences := extended.Sentences()
	cutter := split.Cutter{DocumentSettings: c.Design.Documents, Tokens: make([]int, len(sentences))}
	cutter.Shuffle = false
	end := len(sentences)
	for _, text := range slices.Backward(extended.Texts[len(extended.Texts)-disputed:]) {
		var whole split.Document
		for i := end - len(text.Sentences); i < end; i++ {
			whole.Sentences, cutter.Tokens[i] = append(whole.Sentences, int32(i)), token.For(extended.Language).Count(sentences[i])
		}
		end -= len(text.Sentences)
		documents := []split.Document{whole}
		if cutter.Size() > 0 {
			if cut, _ := cutter.Cut(documents); cut != nil {
				documents = cut
			}
		}
		asked = append(asked, documents)
	}
	slices.Reverse(asked)
	return asked
}

// fitWhole trains on a balanced sample of all of a layout, and tests on other documents.
func (c *condition) fitWhole(ctx context.Context, layout *split.Layout, classes []string, asked []split.Document) (*train.Fitted, error) {
	training, err := layout.Balanced(classes)
	if err != nil {
		return nil, err
	}
	s := split.Split{Train: training}
	for i := range asked {
		s.Test = append(s.Test, len(layout.Documents)+i)
	}
	return c.Trainer(slices.Concat(layout.Documents, asked), classes, layout.Seed).Fit(ctx, s)
}

// calibrate finds by cross-validation how far the model's scores can be trusted.
func (c *condition) calibrate(ctx context.Context, base *split.Base, classes []string, seed int64) (sharpness float64, warning string, err error) {
	design := c.Design
	if design.Split == split.Given {
		design.Split = split.Folds
	}
	layout, err := base.Arrange(design, seed)
	if err != nil {
		return 0, "", err
	}
	splits, impossible := layout.Splits(classes)
	if impossible != nil {
		return 1, fmt.Sprintf("The probabilities are not calibrated, so read them as a ranking only: %v.", impossible), nil
	}
	t := c.Trainer(layout.Documents, classes, seed)
	var scores [][]float64
	var labels []int
	units := map[string]bool{}
	for _, s := range splits {
		fit, err := t.Fit(ctx, s)
		if err != nil {
			return 0, "", err
		}
		scores, labels = append(scores, fit.Scores...), append(labels, t.Labels(s.Test)...)
		for _, row := range s.Test {
			units[layout.Documents[row].Unit] = true
		}
	}
	return stats.Calibrate(scores, labels, len(units)), "", nil
}
