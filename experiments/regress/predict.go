package regress

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// level is the share of new texts whose number their interval should hold.
	level = 0.95
	// shortest is the least length, in words, to which known texts are cut to match a new one.
	shortest = 25
)

// answer is a text's number with its prediction interval.
type answer struct {
	Value, Low, High float64
	Note             string
}

func predict(_ context.Context, e *study.Experiment, q study.Question) (none task.Of[results.Output], err error) {
	p, _, err := newPlanner(e)
	if err != nil {
		return none, err
	}
	return crossval.Answerer[answer]{
		Answer: estimate, Columns: []string{"number", "low", "high"}, Cells: answer.cells,
		Caption: func(c *source.Corpus) string {
			return "The " + c.Number + " of each text, with its 95% prediction interval."
		},
	}.Plan(p, q)
}

func (a answer) cells() (cells []any, note any) {
	places := decimals((a.High - a.Low) / 4)
	return []any{table.Fixed(a.Value, places), table.Fixed(a.Low, places), table.Fixed(a.High, places)}, a.Note
}

// estimate answers each text with a model that was trained and tried on documents of about its length, since the
// rates of a short text are noisier than those of a long one, and their roots lower.
func estimate(ctx context.Context, in *crossval.Inquiry) ([]answer, error) {
	known, err := in.Family.Layout(ctx, design.Number, in.Protocol, in.Seed)
	if err != nil {
		return nil, err
	}
	extended, err := in.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	asked := in.Documents(extended)
	cutter := countWords(asked, extended)
	usual, byLength := medianWords(known.Documents), map[int][]int{}
	for i, d := range asked {
		length := usual
		for length/2 >= shortest && 4*d.Words < 3*length {
			length /= 2
		}
		byLength[length] = append(byLength[length], i)
	}
	answers := make([]answer, len(asked))
	for length, texts := range byLength {
		layout, protocol := known, in.Protocol
		if length < usual {
			protocol.Documents = design.DocumentSettings{Tokens: length}
			if layout, err = in.Family.Layout(ctx, design.Number, protocol, in.Seed); err != nil {
				return nil, err
			}
		}
		cutter.DocumentSettings = design.DocumentSettings{Tokens: length}
		pieces := make([][]design.Document, len(texts))
		for k, i := range texts {
			if pieces[k] = asked[i : i+1]; asked[i].Words >= 2*length {
				pieces[k], _ = cutter.Cut(pieces[k])
			}
		}
		own, err := answerPieces(ctx, in, layout, pieces)
		if err != nil {
			return nil, err
		}
		for k, i := range texts {
			answers[i] = own[k]
		}
	}
	return answers, nil
}

// countWords gives the documents their lengths, and returns a cutter that knows their sentences.
func countWords(asked []design.Document, extended *corpus.Corpus) design.Cutter {
	sentences, tokenizer := extended.Sentences(), extended.Tokenizer()
	var cutter design.Cutter
	cutter.Tokens = make([]int, len(sentences))
	for i := range asked {
		for _, at := range asked[i].Sentences {
			cutter.Tokens[at] = tokenizer.Count(sentences[at])
			asked[i].Words += cutter.Tokens[at]
		}
	}
	return cutter
}

func medianWords(documents []design.Document) int {
	lengths := lists.Map(documents, func(d design.Document) int { return d.Words })
	slices.Sort(lengths)
	return max(1, lengths[len(lengths)/2])
}

// answerPieces gives each text the mean prediction of its pieces.
func answerPieces(ctx context.Context, in *crossval.Inquiry, layout *design.Layout, texts [][]design.Document) ([]answer, error) {
	splits, err := layout.Splits(nil)
	if err != nil {
		return nil, err
	}
	_, records, err := in.Predict(ctx, layout, splits, nil, func(design.Split, *train.Fitted) {})
	if err != nil {
		return nil, err
	}
	reach := reachOf(records)
	_, fit, err := in.FitKnown(ctx, layout.Documents, slices.Concat(texts...))
	if err != nil {
		return nil, err
	}
	answers, row := make([]answer, len(texts)), 0
	for i, pieces := range texts {
		var predictions []float64
		for range pieces {
			if !fit.Blank(row) {
				predictions = append(predictions, fit.Scores[row][0])
			}
			row++
		}
		value := stat.Mean(predictions, nil)
		if answers[i] = (answer{Value: value, Low: value - reach, High: value + reach}); predictions == nil {
			answers[i].Note = "the text has none of the features"
		}
	}
	return answers, nil
}

// reachOf returns the error that a new unit's text stays within: the conformal quantile of the held-out errors, in
// which each unit counts once (Dunn et al. 2023). Too few units for that quantile get Student's interval.
func reachOf(records []prediction.Record) float64 {
	slices.SortFunc(records, func(a, b prediction.Record) int { return cmp.Compare(a.Numeric.Error, b.Numeric.Error) })
	sizes := map[string]float64{}
	for _, r := range records {
		sizes[r.Unit]++
	}
	units, below, squares := float64(len(sizes)), 0.0, 0.0
	for _, r := range records {
		below, squares = below+1/sizes[r.Unit], squares+r.Numeric.Error*r.Numeric.Error/sizes[r.Unit]
		if below >= level*(units+1)-1e-9 {
			return r.Numeric.Error
		}
	}
	t := distuv.StudentsT{Sigma: 1, Nu: max(1, units-1)}.Quantile((1 + level) / 2)
	return t * math.Sqrt(squares/units*(1+1/units))
}
