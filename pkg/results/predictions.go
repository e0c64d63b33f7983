package results

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// trial is the columns that the predictions of every target start with.
type trial struct {
	Condition
	Seed           int64
	Sample         string
	Fold           int
	Document, Unit string
	Pooled         bool
	Stratum        string `optional:""`
}

type classRow struct {
	trial
	Label, Predicted string
	Probability      float64 `optional:"" decimals:"2"`
}

// numericRow has only the errors of a place.
type numericRow struct {
	trial
	Number, Predicted float64 `optional:""`
	Error             float64
	Baseline          float64 `column:"baseline_error"`
}

var predictions = Sheet[classRow]{Name: "predictions.csv.gz", Declaration: Declaration{Role: RolePredictions}}

// AddPredictions adds what each condition made of each test document. A unit that is its document stays blank.
func (o *Output) AddPredictions(cells []prediction.Cell) {
	// The best level takes three times as long. It saves a sixth where the same few documents keep recurring.
	// On very many documents even the default takes a twentieth of a run.
	const fewRecords, manyRecords = 20_000, 100_000
	sheet, level := predictions, gzip.BestCompression
	for _, c := range cells {
		if sheet.Average = c.Average; c.Target.Numeric() {
			sheet.Target = c.Target
		}
		if len(c.Records) > manyRecords {
			level = gzip.BestSpeed
		} else if len(c.Records) > fewRecords && level != gzip.BestSpeed {
			level = gzip.DefaultCompression
		}
		if c.Target == design.MultiLabel && !slices.Contains(sheet.MultiLabel, c.Corpus) {
			sheet.MultiLabel = append(sheet.MultiLabel, c.Corpus)
		}
	}
	if !slices.ContainsFunc(cells, func(c prediction.Cell) bool { return c.Stratified }) {
		sheet.without = []string{"stratum"}
	}
	if !sheet.Target.Numeric() {
		sheet.addAt(level, o, rowsOf(cells, func(t trial, r *prediction.Record) classRow {
			return classRow{t, r.Label, r.Predicted, cmp.Or(float64(r.Probability), math.NaN())}
		}))
		return
	}
	if sheet.Target == design.Place {
		sheet.without = append(sheet.without, "number", "predicted")
	}
	Sheet[numericRow](sheet).addAt(level, o, rowsOf(cells, func(t trial, r *prediction.Record) numericRow {
		return numericRow{t, r.Numeric.True.Number, r.Numeric.Predicted.Number, r.Numeric.Error, r.Numeric.Baseline}
	}))
	// A text's distances from the centre and from other places give its own place away.
	o.Files[len(o.Files)-1].Private = sheet.Target == design.Place
}

func rowsOf[Row any](cells []prediction.Cell, row func(trial, *prediction.Record) Row) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for _, c := range cells {
			for i := range c.Records {
				r := &c.Records[i]
				t := trial{c.Key, r.Seed, r.Sample, r.Fold, r.Document, r.Unit, r.Pooled, r.Stratum}
				if t.Unit == t.Document {
					t.Unit = ""
				}
				if !yield(row(t, r)) {
					return
				}
			}
		}
	}
}

// HasPredictions reports whether EachPredicted has anything to visit.
func (f Folder) HasPredictions() bool { return f.Has(predictions.Name) }

// PredictionsLeftOut reports whether the predictions lay under Local, and this is a copy of the tree without it.
func (f Folder) PredictionsLeftOut() bool {
	name := f.find(predictions.Name)
	if !IsLocal(name) {
		return false
	}
	_, err := f.Tree.Read(name)
	return errors.Is(err, fs.ErrNotExist)
}

// EachPredicted undoes AddPredictions, and holds one condition in memory at a time.
func EachPredicted(from Source, visit func(prediction.Cell)) error {
	declared := from.declaration(predictions.Name)
	cell := prediction.Cell{Average: declared.Average}
	ended, texts := map[Condition]bool{}, map[string]string{}
	shared := func(text string) string {
		if known, met := texts[text]; met {
			return known
		}
		texts[text] = text
		return text
	}
	add := func(row trial, r prediction.Record) error {
		if row.Condition != cell.Key && len(cell.Records) > 0 {
			visit(cell)
			ended[cell.Key], cell.Records = true, make([]prediction.Record, 0, len(cell.Records))
		}
		if len(cell.Records) == 0 && ended[row.Condition] {
			return errors.New("the rows of a condition are not together")
		}
		r.Seed, r.Sample, r.Fold, r.Pooled, r.Stratum = row.Seed, row.Sample, row.Fold, row.Pooled, row.Stratum
		r.Document, r.Unit = shared(row.Document), shared(cmp.Or(row.Unit, row.Document))
		cell.Key, cell.Records, cell.Target = row.Condition, append(cell.Records, r), declared.Target
		if slices.Contains(declared.MultiLabel, row.Corpus) {
			cell.Target = design.MultiLabel
		}
		return nil
	}
	var err error
	if declared.Target.Numeric() {
		err = Sheet[numericRow](predictions).Each(from, func(row numericRow) error {
			truth, predicted := corpus.Value{Number: row.Number}, corpus.Value{Number: row.Predicted}
			return add(row.trial, prediction.Record{Numeric: &prediction.Numeric{True: truth, Predicted: predicted, Error: row.Error, Baseline: row.Baseline}})
		})
	} else {
		err = predictions.Each(from, func(row classRow) error {
			return add(row.trial, prediction.Record{Label: shared(row.Label), Predicted: shared(row.Predicted)})
		})
	}
	if err == nil && cell.Records != nil {
		visit(cell)
	}
	return err
}
