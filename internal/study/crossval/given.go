package crossval

import (
	"slices"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// setGivenApart gives each model of given predictions an empty feature set of its own name,
// since it reads none of the spec's. A variant changes the protocol, and so has no such predictions.
func (p *Planner) setGivenApart() error {
	p.Learners = slices.DeleteFunc(p.Learners, func(m *model.Model) bool {
		_, given := m.Learner.(*model.Given)
		if given && p.Variant.Name == "" {
			p.givens = append(p.givens, &feature.Set{Name: m.Name, Model: m, Recipe: feature.Recipe{Of: "words"}})
		}
		return given
	})
	if permutations := p.Node.At("permutations"); p.givens != nil && permutations.Given() && permutations.Text() != "0" {
		return permutations.Errorf("given predictions cannot be made again under permuted labels; remove `permutations`, and read chance-p")
	}
	if len(p.Learners) == 0 && (p.Options.Variants.Given() || p.Node.At("curves").Given()) {
		return p.Node.Errorf("given predictions are for one protocol; remove `variants` and `curves`, or add another model")
	} else if len(p.Learners) == 0 {
		p.Variants = nil
	}
	return nil
}

// Given returns the condition's predictions if they were made elsewhere, and else nil.
func (c *Condition) Given() *model.Given {
	given, _ := c.Model.Learner.(*model.Given)
	return given
}

// answered returns the comparisons that a condition takes part in. Given predictions are for those
// that they name, or else for the one that export writes.
func (c *Condition) answered(comparisons []study.Classes) []study.Classes {
	if c.Given() == nil {
		return comparisons
	}
	named := c.Given().Comparisons()
	own := slices.DeleteFunc(slices.Clone(comparisons), func(classes study.Classes) bool { return !slices.Contains(named, classes.String()) })
	if len(own) == 0 {
		return []study.Classes{widest(comparisons)}
	}
	return own
}

// widest returns the last comparison with the most classes.
func widest(comparisons []study.Classes) (most study.Classes) {
	for _, classes := range comparisons {
		if len(classes) >= len(most) {
			most = classes
		}
	}
	return most
}

// answerWithGiven has a trainer answer with the given predictions for its splits, if there are any.
func (c *Condition) answerWithGiven(t *train.Trainer, layout *design.Layout, splits []design.Split) (err error) {
	if c.Given() == nil {
		return nil
	}
	trial := model.Trial{Corpus: c.Corpus.Name, Comparison: study.Classes(t.Classes).String(), Classes: t.Classes,
		Layout: layout, Splits: splits}
	t.Method = new(*t.Method)
	t.Model = new(*t.Model)
	t.Model.Learner, err = c.Given().For(trial)
	return err
}
