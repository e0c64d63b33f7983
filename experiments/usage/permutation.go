package usage

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/internal/vectors/shift"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// permutation is what one null split gave. Its vectors are not kept, so it takes both
// calibrated measures, and experiments with either method share it.
type permutation struct {
	// Made is false where the units allow no further split, or the split shares too few words.
	Made             bool
	Aligned, Overlap shift.Profile
	// Misalignments holds the paper's scores instead.
	Misalignments []float64
}

func (p *pair) planPermutation(number int) task.Of[permutation] {
	return task.New(task.Definition{
		Name:   fmt.Sprintf("%s: null for %s %s, permutation %d", p.name, p.corpus.Name, p.classes, number+1),
		Params: []any{p.corpus, p.sides, p.training, p.Seeds[0], number, p.Method == methodPaper, p.Map, p.Neighbours}, Needs: p.needs(),
		Seconds: 4,
	}, func(ctx context.Context) (permutation, error) {
		d, err := p.permutation(ctx, number)
		if errors.Is(err, shift.ErrFewWords) {
			return permutation{}, nil
		}
		return d, err
	})
}

func (p *pair) permutation(ctx context.Context, number int) (permutation, error) {
	text, err := p.text(ctx)
	if err != nil {
		return permutation{}, err
	}
	sides, made := text.permuted(p.sides, number, seed.Stream(p.Seeds[0], "deal", p.classes.String()))
	if !made {
		return permutation{}, nil
	}
	random := seed.Stream(p.Seeds[0], "null", p.classes.String(), strconv.Itoa(number))
	var spaces [2]*embedding.Space
	for side, units := range sides {
		if spaces[side], err = p.train(ctx, text, text.class(p.sides[side]).tokens, units, random); err != nil {
			return permutation{}, err
		}
	}
	if p.Method == methodPaper {
		regression, err := shift.Regress(spaces[0], spaces[1], random)
		if err != nil {
			return permutation{}, err
		}
		return permutation{Made: true, Misalignments: scoresOf(regression.Misalignments(p.mapped(text)))}, nil
	}
	aligned, overlap, err := p.relate(spaces[0], spaces[1])
	if err != nil {
		return permutation{}, err
	}
	return permutation{Made: true, Aligned: aligned.Profile(), Overlap: overlap.Profile()}, nil
}

func (p *pair) relate(a, b *embedding.Space) (aligned, overlap shift.Comparison, err error) {
	if aligned, err = shift.Aligned(a, b); err == nil {
		overlap, err = shift.Overlapping(a, b, p.Neighbours)
	}
	return aligned, overlap, err
}
