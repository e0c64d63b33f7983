package lab_test

import (
	"fmt"

	"github.com/isogloss/isogloss/notebooks/lab"
)

// Invented scores.
var scores = lab.FromRecords([][]string{
	{"features", "seed", "f1"},
	{"words", "1", "0.8"}, {"words", "2", "0.9"},
	{"tags", "1", "0.5"}, {"tags", "2", "0.7"},
})

func Example() {
	means := scores.GroupBy("features").Aggregate(lab.Mean("f1").As("mean")).Round(2).Sort("mean")
	fmt.Println(means.Records())
	fmt.Println(means.Bar("features", "mean").Title("F1 over two seeds")) // a notebook shows the picture
	// Output:
	// [[features mean] [tags 0.6] [words 0.85]]
	// Bar plot: F1 over two seeds
}

func ExampleFrame_Pivot() {
	gains := scores.Pivot("features", "f1", "seed").Derive("gain", func(r lab.Row) float64 { return r.Float("words") - r.Float("tags") })
	fmt.Println(gains.Round(1).Floats("gain"))
	// Output: [0.3 0.2]
}

func ExampleFrame_Where() {
	fmt.Println(scores.Where("features", "tags").Floats("f1"))
	defer func() { fmt.Println(recover()) }()
	scores.Where("features", "tags", "wrods")
	// Output:
	// [0.5 0.7]
	// no row has "wrods" in the column "features"; choose from words, tags (or use Filter, which may keep no row)
}
