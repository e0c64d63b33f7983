package attribute

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/delta"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// findings is an attribution's value.
type findings struct {
	Corpus, Title, Set, Model string
	Classes                   []string
	Verdicts                  []verdict
	Rolls                     []roll
	Impostors                 impostorScores
	Warnings, Notes           []string
}

// attributor holds the state of an attribution while it runs.
type attributor struct {
	attribution
	*dataset
	// added holds the documents that follow the layout's: those that the calibrator trains on, and the pieces of all passages.
	added []design.Document
	// size is about how many words the model is given at once.
	size       int
	calibrator calibrator
	verifier   *delta.Verifier
}

// passage is a stretch of prose, as the run of an attributor's documents that it is cut into.
type passage struct{ first, end, words int }

func (a *attribution) run(ctx context.Context) (f findings, err error) {
	s := &attributor{attribution: *a}
	if s.dataset, err = a.open(ctx); err != nil {
		return f, err
	}
	s.Classes = s.classes
	s.prepare()
	known := s.documents()
	wholes := lists.Map(s.asked, func(p prose) passage { return s.cut(p, 0, len(p.words)) })
	rollings := s.cutWindows(&f)
	asked := matrix.Range(s.documents())[known:]
	s.cutSamples(wholes, rollings)

	trainer := a.Method.Trainer(slices.Concat(s.layout.Documents, s.added), s.Classes, a.Seed)
	if err := s.calibrate(ctx, trainer); err != nil {
		return f, err
	}
	fit, err := s.fit(ctx, trainer, 0, func(*design.Document) bool { return true }, asked)
	if err != nil {
		return f, err
	}
	for _, r := range rollings {
		f.Rolls = append(f.Rolls, s.roll(r, fit))
	}
	impostorScores, err := s.runImpostors(ctx, &f)
	if err != nil {
		return f, err
	}
	for i := range f.Rolls {
		f.Rolls[i].joinStretches()
	}
	explainer := newExplainer(fit)
	for i, whole := range wholes {
		f.Verdicts = append(f.Verdicts, s.decide(i, whole, fit, explainer, impostorScores[i]))
	}
	f.Corpus, f.Title, f.Set, f.Model, f.Classes = a.Method.Corpus.Name, a.Title, a.Set, a.Method.Model.Name, s.Classes
	f.Warnings = append(f.Warnings, s.layout.Warnings...)
	return f, nil
}

func (s *attributor) prepare() {
	known := make([]delta.Known, len(s.units))
	for i := range s.units {
		known[i] = delta.Known{Class: s.units[i].class, Words: s.units[i].words}
	}
	s.verifier = delta.NewVerifier(known, len(s.Classes), len(s.sentences.Symbols))
	if s.calibrator = s.devCalibrator(); s.calibrator.top == 0 {
		s.calibrator = newCalibrator(s.units, len(s.Classes))
	}
	if s.calibrator.top == 0 {
		s.stretchFolds(s.Classes)
		s.added, s.calibrator = nil, newCalibrator(s.units, len(s.Classes))
		s.calibrator.stretched = true
	}
	if s.size = s.longest; s.Design.Documents.Size() > 0 {
		s.size = s.mean
	}
	s.size = max(1, min(s.size, cmp.Or(s.calibrator.top, s.size)))
}

func (s *attributor) documents() int { return len(s.layout.Documents) + len(s.added) }

// cut adds a stretch to the documents, in equal pieces.
func (s *attributor) cut(p prose, from, to int) passage {
	first, words := s.documents(), to-from
	pieces := max(1, (words+s.size/2)/s.size)
	for i := range pieces {
		s.added = append(s.added, p.document(from+i*words/pieces, from+(i+1)*words/pieces))
	}
	return passage{first, s.documents(), words}
}

// fitted is a model, with what it made of the pieces of some passages.
type fitted struct {
	*train.Fitted
	// tested holds, in rising order, the document of each of its rows.
	tested []int
}

// fit trains on those of the layout's documents that are kept.
func (s *attributor) fit(ctx context.Context, trainer *train.Trainer, fold int, keep func(*design.Document) bool, tested []int) (fitted, error) {
	training, err := s.layout.Balanced(s.Classes, keep)
	if err != nil {
		return fitted{}, err
	}
	fit, err := trainer.Fit(ctx, design.Split{Fold: fold, Train: training, Test: tested})
	return fitted{fit, tested}, err
}

// rows returns those of a passage's pieces that have any of the features.
func (f fitted) rows(p passage) (rows []int) {
	first, _ := slices.BinarySearch(f.tested, p.first)
	for row := first; row < first+p.end-p.first; row++ {
		if !f.Blank(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// scores returns the mean scores of a passage's pieces, or nil if it has none of the features.
func (f fitted) scores(p passage) (mean []float64) {
	rows := f.rows(p)
	for _, row := range rows {
		if mean == nil {
			mean = make([]float64, len(f.Scores[row]))
		}
		floats.AddScaled(mean, 1/float64(len(rows)), f.Scores[row])
	}
	return mean
}
