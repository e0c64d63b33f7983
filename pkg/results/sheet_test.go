package results_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/learn/prediction"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
)

func ExampleSheet() {
	var output results.Output
	condition := results.Condition{Corpus: "fr", Model: "=mine"}
	results.Summary.Add(&output, []results.SummaryRow{results.OneRun(condition, "bleu", 31.5, 29, 34, 500)})
	fmt.Printf("%s", output.Files[0].Data)

	rows, err := results.Summary.Read(&output) // or, from a tree, tree.In("translations")
	fmt.Println(rows[0].Model, rows[0].Mean, math.IsNaN(rows[0].SD), err)
	// Output:
	// corpus,features,model,classes,metric,mean,sd,low,high,n
	// fr,,'=mine,,bleu,31.5,,29,34,500
	// =mine 31.5 true <nil>
}

func TestPredictionsReadBack(t *testing.T) {
	written := make([]prediction.Cell, 2)
	for i := range 9000 {
		c, document := &written[i/4500], fmt.Sprintf("-a, \"b\"\n%d", i%900)
		c.Key = results.Condition{Corpus: "en", Features: fmt.Sprint(i / 4500)}
		c.Records = append(c.Records, prediction.Record{Seed: int64(i / 900), Sample: "1", Fold: i % 7, Document: document,
			Unit: []string{document, "g"}[i%2], Pooled: i%3 == 0, Label: "A", Predicted: "+B"})
	}
	var output results.Output
	output.AddPredictions(written)
	var read []prediction.Cell
	err := results.EachPredicted(&output, func(c prediction.Cell) { read = append(read, c) })
	if difference := cmp.Diff(written, read); err != nil || difference != "" {
		t.Error(err, difference)
	}
}

func TestNumericPredictionsReadBackWithoutPlaces(t *testing.T) {
	truth, guess := corpus.Value{Number: -44, Place: corpus.Place{Latitude: 46.95, Longitude: 7.45}}, corpus.Value{Number: -40.5}
	for target, want := range map[design.Target]prediction.Numeric{
		design.Number: {True: corpus.Value{Number: -44}, Predicted: guess, Error: 3.5, Baseline: 9},
		design.Place:  {Error: 3.5, Baseline: 9},
	} {
		var output results.Output
		output.AddPredictions([]prediction.Cell{{Target: target, Stratified: true, Records: []prediction.Record{
			{Document: "a", Stratum: "verse", Numeric: &prediction.Numeric{True: truth, Predicted: guess, Error: 3.5, Baseline: 9}}}}})
		var read prediction.Cell
		err := results.EachPredicted(&output, func(c prediction.Cell) { read = c })
		if err != nil || read.Target != target || *read.Records[0].Numeric != want || read.Records[0].Stratum != "verse" {
			t.Errorf("a %s came back as %+v, %v", target, read, err)
		}
	}
}

func TestADamagedSheetNamesTheCause(t *testing.T) {
	const header = "corpus,features,model,classes,metric,mean,sd,low,high,n\n"
	for text, want := range map[string]string{
		"":                                   "summary.csv: it is empty",
		strings.ReplaceAll(header, ",", ";"): "lacks the column corpus",
		header + "en,,,,f1,high,,,,1\n":      `line 2: mean is "high"`,
		header + "en,,,,f1\n":                "line 2",
	} {
		_, err := results.Summary.Read(&results.Output{Files: []results.File{{Name: "summary.csv", Data: []byte(text)}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
