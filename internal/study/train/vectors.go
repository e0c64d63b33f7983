package train

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/linear"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// ErrNoFeatures says that a training part has none of the features.
var ErrNoFeatures = errors.New("none of the features occurs in the training documents; " +
	"check the word list, `cull` and the corpus's language")

// Vectors returns the feature values of a split, chosen and weighted by its training part.
// It reads no label, and so makes no selection. The test part may be empty.
func (t *Trainer) Vectors(ctx context.Context, s design.Split) (Inputs, error) {
	return t.vectors(ctx, trainingSet{Split: s}, false)
}

func (t *Trainer) vectors(ctx context.Context, l trainingSet, selects bool) (in Inputs, err error) {
	t.rows = append(append(t.rows[:0], l.Train...), l.Test...)
	rows, seen := t.rows, len(l.Train)
	if t.FitAll {
		seen = len(rows)
	}
	blocks := make([]*matrix.Matrix, len(t.Blocks))
	copy(blocks, t.spare)
	t.spare, in.blocks = nil, blocks
	for i, block := range t.Blocks {
		var counts *ngram.Counts
		var columns []int
		if selects && block.Select != nil {
			counts, columns, err = t.eliminate(ctx, i, l, rows[:seen])
		} else {
			counts, columns, err = t.counters[i].Pick(ctx, rows[:seen])
		}
		if err != nil {
			return in, err
		}
		blocks[i] = block.weigh(counts.TakeInto(cmp.Or(blocks[i], &matrix.Matrix{}), rows, columns), seen)
		in.Names = appendNames(in.Names, block.Prefix, counts.Names, columns)
	}
	if len(in.Names) == 0 {
		return in, ErrNoFeatures
	}
	x := matrix.Join(blocks...)
	in.Train.Features, in.Test.Features = x.Stretch(0, len(l.Train)), x.Stretch(len(l.Train), len(rows))
	return in, nil
}

// weigh fits the weighting on the first rows of some counts, and applies it to all.
func (b *Block) weigh(counts *matrix.Matrix, seen int) *matrix.Matrix {
	return weighting.Named(b.Weighting)(counts.Stretch(0, seen)).Apply(counts)
}

func appendNames(to []string, prefix string, names []string, columns []int) []string {
	to = slices.Grow(to, len(columns))
	for _, column := range columns {
		to = append(to, prefix+names[column])
	}
	return to
}

// eliminate returns a block's counts, and the columns that its selection keeps. Only
// training documents take part in that.
func (t *Trainer) eliminate(ctx context.Context, number int, l trainingSet, seen []int) (*ngram.Counts, []int, error) {
	block, counter, train := t.Blocks[number], t.counters[number], l.Train
	chooser, labels := counter, l.labels
	if block.Chooser != nil {
		// The other corpus lacks any texts that were added to this one, so it gets only its own.
		other, err := t.chooserOf(ctx, number)
		if err != nil {
			return nil, nil, err
		}
		chooser = other.Counter
		train, labels = other.known(l)
	}
	counts, columns, err := chooser.Pick(ctx, train)
	if err != nil {
		return nil, nil, err
	}
	x := block.weigh(counts.Take(train, columns), len(train))
	kept, err := linear.Eliminate(ctx, x, labels, t.weights(trainingSet{Split: design.Split{Train: train}, labels: labels, uneven: l.uneven}), len(t.Classes), block.Select.Keep, block.Select.Step)
	if err != nil {
		return nil, nil, err
	}
	for i, column := range kept {
		kept[i] = columns[column]
	}
	if block.Chooser == nil {
		return counts, kept, nil
	}
	if counts, err = counter.CountNamed(ctx, appendNames(nil, "", counts.Names, kept)); err != nil {
		return nil, nil, err
	}
	columns, _ = counts.Top(seen, counts.Columns, ngram.Cull{})
	return counts, columns, nil
}

// otherCorpus counts the documents in the corpus that selects a block's features. Those that it lacks are empty.
type otherCorpus struct {
	*feature.Counter
	documents []design.Document
}

func (t *Trainer) chooserOf(ctx context.Context, block int) (*otherCorpus, error) {
	if t.choosers[block] != nil {
		return t.choosers[block], nil
	}
	extractor := t.Blocks[block].Chooser
	texts, err := extractor.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	documents, known := slices.Clone(t.Documents), len(texts.Sentences())
	for i, d := range documents {
		if len(d.Sentences) > 0 && int(d.Sentences[0]) >= known {
			documents[i].Sentences = nil
		}
	}
	t.choosers[block] = &otherCorpus{extractor.Counter(documents), documents}
	return t.choosers[block], nil
}

// known drops from a training set the documents that the corpus lacks.
func (o *otherCorpus) known(l trainingSet) (train, labels []int) {
	for i, row := range l.Train {
		if o.documents[row].Sentences != nil {
			train, labels = append(train, row), append(labels, l.labels[i])
		}
	}
	return train, labels
}
