// Package lab is what notebook cells call to explore results.
//
// [Open] reads a results tree and [Run] makes one. Their tables are [Frame]s,
// which have the usual verbs and one-line plots:
//
//	demo := lab.Run("demo")
//	demo.Summary("scores").Where("metric", "f1").Dots("features", "mean").By("classes").Panels("corpus")
//
// Frames, plots and results render themselves in a notebook, and no method
// changes its receiver. So that calls can be chained, none returns an error:
// they panic with one, which the kernel shows beside the line that caused it.
// There are no generics or iterators in the API, since the kernel's interpreter
// cannot call them.
package lab

import (
	"fmt"
	"strings"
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
	const most = 40
	switch {
	case len(names) == 0:
		return "there are none"
	case len(names) > most:
		return fmt.Sprintf("choose from %s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return "choose from " + strings.Join(names, ", ")
}
