package results

import (
	"cmp"
	"compress/gzip"
	"errors"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/prediction"
)

type predictionRow struct {
	Condition
	prediction.Record
}

var predictions = Sheet[predictionRow]{"predictions.csv.gz", Declaration{Role: RolePredictions}}

// AddPredictions adds what each condition made of each test document. A unit that is
// its document stays blank. The average is that of the F1: macro or weighted.
func (o *Output) AddPredictions(cells []prediction.Cell, average string) {
	// The best level takes three times as long. It saves a sixth where the same few documents keep recurring.
	// On very many documents even the default takes a twentieth of a run.
	const fewRecords, manyRecords = 20_000, 100_000
	sheet, level := predictions, gzip.BestCompression
	sheet.Average = average
	for _, c := range cells {
		if len(c.Records) > manyRecords {
			level = gzip.BestSpeed
		} else if len(c.Records) > fewRecords && level != gzip.BestSpeed {
			level = gzip.DefaultCompression
		}
		if c.Several && !slices.Contains(sheet.Several, c.Corpus) {
			sheet.Several = append(sheet.Several, c.Corpus)
		}
	}
	sheet.addAt(level, o, func(yield func(predictionRow) bool) {
		for _, c := range cells {
			for _, r := range c.Records {
				if r.Unit == r.Document {
					r.Unit = ""
				}
				if !yield(predictionRow{c.Key, r}) {
					return
				}
			}
		}
	})
}

// EachPredicted undoes AddPredictions, and holds one condition in memory at a time.
func EachPredicted(from Source, visit func(prediction.Cell)) error {
	var cell prediction.Cell
	several := from.declaration(predictions.Name).Several
	ended, texts := map[Condition]bool{}, map[string]string{}
	shared := func(text string) string {
		if known, met := texts[text]; met {
			return known
		}
		texts[text] = text
		return text
	}
	err := predictions.Each(from, func(row predictionRow) error {
		if row.Condition != cell.Key && len(cell.Records) > 0 {
			visit(cell)
			ended[cell.Key], cell.Records = true, make([]prediction.Record, 0, len(cell.Records))
		}
		if len(cell.Records) == 0 && ended[row.Condition] {
			return errors.New("the rows of a condition are not together")
		}
		r := row.Record
		r.Document, r.Unit, r.Label, r.Predicted = shared(r.Document), shared(cmp.Or(r.Unit, r.Document)), shared(r.Label), shared(r.Predicted)
		cell.Key, cell.Records = row.Condition, append(cell.Records, r)
		cell.Several = slices.Contains(several, row.Corpus)
		return nil
	})
	if err == nil && cell.Records != nil {
		visit(cell)
	}
	return err
}
