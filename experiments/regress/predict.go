package regress

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/internal/study/crossval"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// level is the share of new texts whose number their interval should hold.
	level = 0.95
	// shortest is the least length, in words, to which known texts are cut to match a new one.
	shortest = 25
)

// inquiry is all that one feature set's and model's answers follow from. Its method is bound to the
// corpus with the texts in question at its end.
type inquiry struct {
	crossval.Condition
	Seed  int64
	texts []corpus.Text
}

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
	conditions, texts, warnings, err := p.Ask(q)
	if err != nil {
		return none, err
	}
	var tasks []task.Of[[]answer]
	params := []any{warnings, conditions[0].Corpus.Number}
	for _, c := range conditions {
		in := &inquiry{*c, p.Options.Seeds[0], texts}
		definition := task.Definition{Name: fmt.Sprintf("predict: %s, %s", c.Set, c.Model.Name), Params: in, Needs: c.AllNeeds()}
		tasks, params = append(tasks, task.New(definition, in.run)), append(params, c.Set)
	}
	definition := task.Definition{Name: "predict", Params: params, Needs: task.All(tasks...)}
	return task.New(definition, func(ctx context.Context) (output results.Output, err error) {
		answers, err := task.Values(ctx, tasks)
		if err != nil {
			return output, err
		}
		t := table.New("file", "features", "number", "low", "high", "model", "note")
		for i, text := range texts {
			for k, c := range conditions {
				a := answers[k][i]
				places := decimals((a.High - a.Low) / 4)
				t.Add(text.ID, c.Set, table.Fixed(a.Value, places), table.Fixed(a.Low, places), table.Fixed(a.High, places), c.Model.Name, a.Note)
			}
		}
		output.Warn(warnings...)
		output.AddTable("predictions", "The "+conditions[0].Corpus.Number+" of each text, with its 95% prediction interval.", t)
		return output, nil
	}), nil
}

// run answers each text with a model that was trained and tried on documents of about its length, since the
// rates of a short text are noisier than those of a long one, and their roots lower.
func (in *inquiry) run(ctx context.Context) ([]answer, error) {
	known, err := in.Family.Layout(ctx, design.Number, in.Protocol, in.Seed)
	if err != nil {
		return nil, err
	}
	extended, err := in.Corpus.Load(ctx)
	if err != nil {
		return nil, err
	}
	asked, cutter := in.documents(extended)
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
		own, err := in.answer(ctx, layout, pieces)
		if err != nil {
			return nil, err
		}
		for k, i := range texts {
			answers[i] = own[k]
		}
	}
	return answers, nil
}

// documents returns the texts in question, and a cutter that knows their sentences.
func (in *inquiry) documents(extended *corpus.Corpus) (asked []design.Document, cutter design.Cutter) {
	sentences, tokenizer := extended.Sentences(), extended.Tokenizer()
	cutter.Tokens, asked = make([]int, len(sentences)), make([]design.Document, len(in.texts))
	next := len(sentences)
	for i, text := range slices.Backward(in.texts) {
		next -= len(text.Sentences)
		asked[i] = design.Document{ID: text.ID, Unit: text.ID}
		for at := next; at < next+len(text.Sentences); at++ {
			cutter.Tokens[at] = tokenizer.Count(sentences[at])
			asked[i].Sentences, asked[i].Words = append(asked[i].Sentences, int32(at)), asked[i].Words+cutter.Tokens[at]
		}
	}
	return asked, cutter
}

func medianWords(documents []design.Document) int {
	lengths := make([]int, len(documents))
	for i, d := range documents {
		lengths[i] = d.Words
	}
	slices.Sort(lengths)
	return max(1, lengths[len(lengths)/2])
}

// answer gives each text the mean prediction of its pieces.
func (in *inquiry) answer(ctx context.Context, layout *design.Layout, texts [][]design.Document) ([]answer, error) {
	splits, err := layout.Splits(nil)
	if err != nil {
		return nil, err
	}
	_, records, err := in.Predict(ctx, layout, splits, nil, func(design.Split, *train.Fitted) {})
	if err != nil {
		return nil, err
	}
	reach := reachOf(records)
	documents := slices.Concat(layout.Documents, slices.Concat(texts...))
	rows := matrix.Range(len(documents))
	fit, err := in.Trainer(documents, nil, in.Seed).Fit(ctx, design.Split{Train: rows[:len(layout.Documents)], Test: rows[len(layout.Documents):]})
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
