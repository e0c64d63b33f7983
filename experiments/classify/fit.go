package classify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/learn/linear"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/learn/ngram"
	"github.com/isogloss/isogloss/pkg/learn/weighting"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
)

// fitter fits a condition on the splits of one list of documents.
type fitter struct {
	*condition
	documents        []split.Document
	classes          []string
	seed             int64
	counter, chooser *feature.Counter
	text             ngram.Text
}

// fitted is a model with what it was trained on and what it made of the test part.
type fitted struct {
	classifier  model.Classifier
	names       []string
	train, test model.Documents
	scores      [][]float64
}

func (c *condition) fitter(ctx context.Context, documents []split.Document, classes []string, seed int64) (f *fitter, err error) {
	f = &fitter{condition: c, documents: documents, classes: classes, seed: seed, counter: c.Extractor.Counter(documents)}
	if c.Chooser != nil {
		f.chooser = c.Chooser.Counter(documents)
	}
	if c.Model.Reads == model.Sequences {
		f.text, err = c.Extractor.Text(ctx, documents)
	}
	return f, err
}

func (f *fitter) labels(rows []int) []int {
	labels := make([]int, len(rows))
	for i, row := range rows {
		labels[i] = slices.Index(f.classes, f.documents[row].Label)
	}
	return labels
}

func (f *fitter) fit(ctx context.Context, s split.Split) (out fitted, err error) {
	if f.Model.Reads == model.Sequences {
		out.train, out.test = f.sequences(s.Train), f.sequences(s.Test)
	} else if out, err = f.vectors(ctx, s); err != nil {
		return out, err
	}
	random := seed.Stream(f.seed, append([]string{"model", s.Sample, fmt.Sprint(s.Fold)}, f.classes...)...)
	if out.classifier, err = f.Model.Fit(ctx, out.train, f.labels(s.Train), len(f.classes), random); err != nil {
		return out, err
	}
	out.scores = out.classifier.Scores(out.test)
	return out, ctx.Err()
}

func (f *fitter) sequences(rows []int) model.Documents {
	documents := model.Documents{Symbols: f.text.Symbols}
	for _, row := range rows {
		documents.Sequences = append(documents.Sequences, f.text.Documents[row])
	}
	return documents
}

// vectors chooses and weights the features.
func (f *fitter) vectors(ctx context.Context, s split.Split) (out fitted, err error) {
	seen := len(s.Train)
	rows := slices.Concat(s.Train, s.Test)
	if f.FitAll {
		seen = len(rows)
	}
	counts, columns, err := f.choose(ctx, s.Train, rows[:seen])
	if err != nil {
		return out, err
	}
	if len(columns) == 0 {
		return out, errors.New("none of the features occurs in the training documents; check the word list and the corpus's language")
	}
	x := f.weigh(counts.Take(rows, columns), seen)
	out.train.Features, out.test.Features = stretch(x, 0, len(s.Train)), stretch(x, len(s.Train), len(rows))
	out.names = namesOf(counts, columns)
	return out, nil
}

// weigh fits the weighting on the first rows of some counts, and applies it to all.
func (c *condition) weigh(counts *matrix.Matrix, seen int) *matrix.Matrix {
	return weighting.Named(c.Weighting)(stretch(counts, 0, seen)).Apply(counts)
}

func stretch(m *matrix.Matrix, from, to int) *matrix.Matrix {
	return &matrix.Matrix{Columns: m.Columns, Rows: m.Rows[from:to], Offset: m.Offset}
}

func namesOf(counts *ngram.Counts, columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = counts.Names[column]
	}
	return names
}

// choose returns the counts and the columns to use. Elimination sees only training documents.
func (f *fitter) choose(ctx context.Context, train, seen []int) (*ngram.Counts, []int, error) {
	if f.Select == nil {
		return f.counter.Pick(ctx, seen)
	}
	chooser := f.counter
	if f.chooser != nil {
		chooser = f.chooser
	}
	counts, columns, err := chooser.Pick(ctx, train)
	if err != nil {
		return nil, nil, err
	}
	x := f.weigh(counts.Take(train, columns), len(train))
	kept, err := linear.Eliminate(ctx, x, f.labels(train), len(f.classes), f.Select.Keep, f.Select.Step)
	if err != nil {
		return nil, nil, err
	}
	for i, column := range kept {
		kept[i] = columns[column]
	}
	if f.chooser == nil {
		return counts, kept, nil
	}
	if counts, err = f.counter.CountNamed(ctx, namesOf(counts, kept)); err != nil {
		return nil, nil, err
	}
	columns, _ = counts.Top(seen, counts.Columns)
	return counts, columns, nil
}
