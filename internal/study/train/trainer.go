package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/model"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Trainer fits a method on splits of one list of documents, which it counts once. It is not
// safe for concurrent use.
type Trainer struct {
	*Method
	Documents []design.Document
	Classes   []string
	Seed      int64

	// labels holds each document's index in Classes, or -1. Of several labels it has the first.
	labels []int
	// strata numbers each document's, and units too where a number is predicted.
	strata, units []int32
	counters      []*feature.Counter
	// rows is room for those of one split.
	rows     []int
	choosers []*otherCorpus
	spare    []*matrix.Matrix
	reading  sync.Once
	text     ngram.Text
	prose    []string
	textErr  error
}

// Trainer returns the trainer for some documents. Those that are only tested need no target, and a numeric one takes no classes.
func (m *Method) Trainer(documents []design.Document, classes []string, seed int64) *Trainer {
	t := &Trainer{Method: m, Documents: documents, Classes: classes, Seed: seed, labels: make([]int, len(documents)),
		choosers: make([]*otherCorpus, len(m.Blocks))}
	numbers := map[string]int{}
	for class, label := range classes {
		numbers[label] = class + 1
	}
	var strata token.Index
	t.strata = make([]int32, len(documents))
	for i := range documents {
		label := documents[i].Label
		if m.Target == design.MultiLabel {
			label, _, _ = strings.Cut(label, prediction.Separator)
		}
		t.labels[i], t.strata[i] = numbers[label]-1, strata.ID(documents[i].Stratum)
	}
	if m.Target == design.Number {
		t.units = model.NumberUnits(documents)
	}
	for _, block := range m.Blocks {
		t.counters = append(t.counters, block.Extractor.Counter(documents))
	}
	return t
}

// Labels returns the index in Classes of each of some documents.
func (t *Trainer) Labels(rows []int) []int {
	return lists.Map(rows, func(row int) int { return t.labels[row] })
}

// Inputs are the two parts of a split as a model reads them.
type Inputs struct {
	Train, Test model.Documents
	// Names names the columns. It is nil unless the method is Vectorial.
	Names []string

	blocks []*matrix.Matrix
}

// Blank reports whether a test document has none of the features.
func (in Inputs) Blank(i int) bool {
	if in.Test.Texts != nil {
		return in.Test.Texts[i] == ""
	} else if in.Test.Features == nil {
		return len(in.Test.Sequences[i]) == 0
	}
	return len(in.Test.Features.Rows[i].Columns) == 0
}

// Fitted is a predictor, with what it was trained on and what it made of the test part.
type Fitted struct {
	Inputs
	Predictor model.Predictor
	// Scores has a row for each test document, as model.Predictor gives them.
	Scores [][]float64
	// Tuning is nil unless the model has Candidates.
	Tuning *Tuning
	// SelfTrained says that the model took in test documents. See [MaxSkew] for when it does not.
	SelfTrained bool
	// centres holds what a model without features predicts for a numeric target, in each stratum and in all.
	centres centres
}

// trainingSet is a split with the labels to learn.
type trainingSet struct {
	design.Split
	labels []int
	// uneven weights the classes equally, whatever the Settings say.
	uneven bool
}

// Fit trains on a split's training part, in which each class must occur, and scores its test part.
func (t *Trainer) Fit(ctx context.Context, s design.Split) (fit *Fitted, err error) {
	learner, l := t.Model.Learner, trainingSet{Split: s, labels: t.Labels(s.Train)}
	var tuning *Tuning
	if t.Model.Candidates != nil {
		if tuning, err = t.tune(ctx, s); err != nil {
			return nil, err
		}
		learner = t.Model.Candidates[tuning.Chosen].Learner
	}
	if fit, err = t.fit(ctx, learner, l); err == nil && t.Model.SelfTrain {
		fit, err = t.selfTrain(ctx, learner, l, fit)
	}
	if err != nil {
		return nil, err
	}
	fit.Tuning = tuning
	return fit, nil
}

// Release lets the next fit use the memory of one that is no longer needed.
func (t *Trainer) Release(fit *Fitted) { t.spare, *fit = fit.blocks, Fitted{} }

// AppendRecords adds what a fit predicted for the test part of its split to a list.
func (t *Trainer) AppendRecords(records []prediction.Record, s design.Split, fit *Fitted) []prediction.Record {
	for i, row := range s.Test {
		d, scores := &t.Documents[row], fit.Scores[i]
		r := prediction.Record{Seed: t.Seed, Sample: s.Sample, Fold: s.Fold, Document: d.ID, Unit: d.Unit, Pooled: d.Pooled,
			Stratum: d.Stratum, Label: d.Label}
		switch t.Target {
		case design.Class:
			r.Predicted = t.Classes[floats.MaxIdx(scores)]
		case design.MultiLabel:
			r.Predicted = cmp.Or(t.accepted(scores), t.Classes[floats.MaxIdx(scores)])
		default:
			r.Numeric = prediction.NewNumeric(t.Target, *d.Value, t.Value(scores), fit.centres.of(d.Stratum))
		}
		records = append(records, r)
	}
	return records
}

// Value reads a row of scores as a number or a place.
func (t *Trainer) Value(scores []float64) corpus.Value {
	if t.Target == design.Number {
		return corpus.Value{Number: scores[0]}
	}
	return corpus.Value{Place: corpus.Place{Latitude: scores[0], Longitude: scores[1]}}
}

func (t *Trainer) fit(ctx context.Context, learner model.Learner, l trainingSet) (*Fitted, error) {
	in, err := t.inputs(ctx, l)
	if err != nil {
		return nil, err
	}
	return t.learn(ctx, learner, l, in)
}

func (t *Trainer) learn(ctx context.Context, learner model.Learner, l trainingSet, in Inputs) (_ *Fitted, err error) {
	in.Train.Weights, in.Train.Numbered, in.Train.Rows, in.Test.Rows = t.weights(l), t.units, l.Train, l.Test
	in.Train.All, in.Test.All, in.Train.Seed, in.Test.Seed = t.Documents, t.Documents, t.Seed, t.Seed
	fit := &Fitted{Inputs: in}
	random := seed.Stream(t.Seed, append([]string{"model", l.Sample, fmt.Sprint(l.Fold)}, t.Classes...)...)
	switch y := (model.Targets{Labels: l.labels, Classes: len(t.Classes)}); t.Target {
	case design.Class:
		fit.Predictor, err = learner.Fit(ctx, fit.Train, y, random)
	case design.MultiLabel:
		fit.Predictor, err = t.decideEach(ctx, learner, l.Train, fit.Train, random)
	default:
		y = model.Targets{Values: make([]corpus.Value, len(l.Train))}
		for i, row := range l.Train {
			y.Values[i] = *t.Documents[row].Value
		}
		fit.centres = t.centres(l.Train)
		fit.Predictor, err = learner.Fit(ctx, fit.Train, y, random)
	}
	if err != nil {
		return nil, err
	}
	fit.Scores = fit.Predictor.Scores(in.Test)
	return fit, cmp.Or(ctx.Err(), t.checkScores(fit.Scores, l.Test))
}

// checkScores holds a model that a program adds to its contract. A NaN would pass for a vote for the first class.
func (t *Trainer) checkScores(scores [][]float64, rows []int) error {
	if t.Model.Code == "" {
		return nil
	}
	if len(scores) != len(rows) {
		return fmt.Errorf("the model %s gave %d rows of scores for %d documents", t.Model.Name, len(scores), len(rows))
	}
	width := cmp.Or(map[design.Target]int{design.Number: 1, design.Place: 2}[t.Target], len(t.Classes))
	for i, own := range scores {
		if len(own) < width || len(own) > width && !t.Target.Numeric() || floats.HasNaN(own[:width]) {
			return fmt.Errorf("the model %s gave the scores %v for %s, where it must give %d and no NaN",
				t.Model.Name, own, t.Documents[rows[i]].ID, width)
		}
	}
	return nil
}

func (t *Trainer) weights(l trainingSet) []float64 {
	if !t.WeighClasses && !l.uneven || t.Target.Numeric() {
		return nil
	}
	return t.equalising(l.Train, l.labels)
}

// equalising returns the weights of some documents that give each class the same sum in each stratum. Their mean is 1.
func (t *Trainer) equalising(rows, labels []int) []float64 {
	classes, sizes := slices.Max(labels)+1, make([][]float64, slices.Max(t.strata)+1)
	for i, row := range rows {
		stratum := t.strata[row]
		if sizes[stratum] == nil {
			sizes[stratum] = make([]float64, classes)
		}
		sizes[stratum][labels[i]]++
	}
	for _, own := range sizes { // from sizes to weights
		total, present := floats.Sum(own), floats.Count(func(size float64) bool { return size > 0 }, own)
		for class, size := range own {
			own[class] = total / (float64(present) * size)
		}
	}
	weights := make([]float64, len(rows))
	for i, row := range rows {
		weights[i] = sizes[t.strata[row]][labels[i]]
	}
	return weights
}

func (t *Trainer) inputs(ctx context.Context, l trainingSet) (Inputs, error) {
	if t.Vectorial() {
		return t.vectors(ctx, l, true)
	}
	if t.Model.Reads == model.Texts {
		return t.texts(ctx, l)
	}
	t.reading.Do(func() { t.text, t.textErr = t.Blocks[0].Extractor.Text(ctx, t.Documents) })
	if t.textErr != nil {
		return Inputs{}, t.textErr
	}
	return Inputs{Train: t.sequences(l.Train), Test: t.sequences(l.Test)}, nil
}

func (t *Trainer) texts(ctx context.Context, l trainingSet) (in Inputs, err error) {
	t.reading.Do(func() { t.prose, t.textErr = t.Blocks[0].Extractor.Prose(ctx, t.Documents) })
	if t.textErr != nil {
		return in, t.textErr
	}
	both := design.Pick(design.Sides{l.Train, l.Test}, t.prose)
	in.Train.Texts, in.Test.Texts = both[0], both[1]
	return in, nil
}

func (t *Trainer) sequences(rows []int) model.Documents {
	documents := model.Documents{Symbols: t.text.Symbols}
	for _, row := range rows {
		documents.Sequences = append(documents.Sequences, t.text.Documents[row])
	}
	return documents
}

// Unused returns the entries of the word lists that occur in none of the documents, and
// how many entries there are.
func (t *Trainer) Unused(ctx context.Context) (unused []string, of int, err error) {
	for _, counter := range t.counters {
		entries, size, err := counter.Unused(ctx)
		if err != nil {
			return nil, 0, err
		}
		unused, of = append(unused, entries...), of+size
	}
	return unused, of, nil
}
