package usage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/internal/vectors/vectorfile"
	"github.com/isogloss/isogloss/pkg/results"
)

// outcome is a pair with its result.
type outcome struct {
	*pair
	comparison
}

func (x *experiment) output(ctx context.Context) (output results.Output, err error) {
	compared, err := x.gather(ctx, &output)
	if err != nil {
		return output, err
	}
	x.addPairs(&output, compared)
	x.addWords(&output, compared)
	x.addFinding(&output, compared)
	addAnswers(&output, compared)
	return output, errors.Join(
		x.addDistributions(&output, compared),
		x.addConcordances(ctx, &output, compared),
		x.addVectors(ctx, &output, compared),
	)
}

// gather returns the pairs that could be compared, and says what holds for each.
func (x *experiment) gather(ctx context.Context, output *results.Output) ([]outcome, error) {
	var compared []outcome
	for _, p := range x.pairs {
		c, err := p.result.Value(ctx)
		if err != nil {
			return nil, err
		}
		if len(c.Observed) == 0 {
			output.Warn(fmt.Sprintf("%s %s is left out: under %d words occur %d times in both classes; give more text, or lower min-count.",
				p.corpus.Name, p.classes, shift.MinShared, x.training.MinCount))
			continue
		}
		compared = append(compared, outcome{p, c})
		compared[len(compared)-1].explain(output)
		if err := p.explainStart(ctx, output); err != nil {
			return nil, err
		}
	}
	if compared == nil {
		return nil, errors.New(output.Warnings[0])
	}
	if x.Method == methodPaper {
		output.Warn("The paper's score mostly reflects how much text there is: read it beside its null, and rank words by the default method.")
	}
	return compared, nil
}

func (o outcome) explain(output *results.Output) {
	output.Note(o.Notes...)
	if o.sides[1].isRest() {
		output.Note(fmt.Sprintf("Each class of %s is set against a random sample of the others' units, %d times its size. "+
			"For every pair, write `classes: [pairs]`.", o.corpus.Name, restRatio))
	}
	for _, kind := range o.Kinds {
		output.Note(fmt.Sprintf("The null for %s permutes %s.", o.corpus.Name, kind))
		if kind.Caveat() != "" {
			output.Warn(fmt.Sprintf("A class of %s %s.", o.corpus.Name, kind.Caveat()))
		}
	}
	if len(o.Null) < shift.MinPermutations {
		output.Warn(fmt.Sprintf("%s %s is ranked by raw distance and not tested: it allows %d other permutations, and a null needs %d. "+
			"Add groups or texts.", o.corpus.Name, o.classes, len(o.Null), shift.MinPermutations))
	}
}

func (t *trainer) explainStart(ctx context.Context, output *results.Output) error {
	if t.start == nil {
		output.Note("Starting vectors: none. Every training began at random.")
		return nil
	}
	space, err := t.starting.Value(ctx)
	if err != nil {
		return err
	}
	output.Note(fmt.Sprintf("Starting vectors: %s (SHA-256 %.12s), with %d dimensions, for %d words of %s. Other words began at random.",
		t.start.Name, t.start.Digest, space.Dimensions, len(space.Words), t.corpus.Name))
	return nil
}

func (x *experiment) addVectors(ctx context.Context, output *results.Output, compared []outcome) error {
	for _, o := range compared {
		for side, label := range o.classes {
			name := "vectors/" + results.Slug(o.corpus.Name) + "/" + results.Slug(label) + "." + x.Save
			if x.Save == "" || o.sides[side].isRest() || slices.ContainsFunc(output.Files, func(f results.File) bool { return f.Name == name }) {
				continue
			}
			space, err := o.vectors[side][0].Value(ctx)
			if err != nil {
				return err
			}
			file, err := vectorfile.Encode(name, space)
			if err != nil {
				return err
			}
			output.Files = append(output.Files, results.File{Name: name, Data: file})
		}
	}
	return nil
}
