// Package lab is what notebook cells call to explore results.
//
// Start from a results tree: [Open] reads one, and [Run] makes one from a spec.
// [Results.Contents] lists what it holds, and [Results.Table] and
// [Results.Summary] return its tables as [Frame]s. [ReadCSV] and [FromRecords]
// make frames of your own data.
//
// Then choose rows with [Frame.Where] and [Frame.Filter], add columns with
// [Frame.Derive], sum up with [Frame.GroupBy], and reshape with [Frame.Pivot] and
// [Frame.Join]. A plot is one more call:
//
//	demo := lab.Run("demo")
//	demo.Summary("scores").Where("metric", "f1").Dots("features", "mean").By("classes").Panels("corpus")
//
// [Results.Diff] says whether two trees differ by more than chance, and
// [Results.AcrossSeeds] how much of one is luck.
//
// Frames, plots and results render themselves in a notebook, and no method
// changes its receiver. So that calls can be chained, none returns an error:
// they panic with one, which the kernel shows beside the line that caused it.
// There are no generic functions, since a cell cannot instantiate compiled ones.
package lab

import (
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/table"
)

func fail(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// choices lists what a wrong name could have been.
func choices(names []string) string {
	if len(names) == 0 {
		return "there are none"
	}
	return "choose from " + table.Some(names, 40)
}

// pick returns the item of a name, or fails with lack, such as "the spec has no corpus", and the names that there are.
func pick[T any](items []T, nameOf func(T) string, name, lack string) T {
	names := lists.Map(items, nameOf)
	if !slices.Contains(names, name) {
		fail("%s %q; %s", lack, name, choices(names))
	}
	return items[slices.Index(names, name)]
}
