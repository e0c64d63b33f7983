package chart

import (
	"slices"
	"testing"
)

func TestAGridNamesOnceWhatAllItsPanelsDrawAlike(t *testing.T) {
	panel := func(names ...string) Chart {
		d := Dots{Categories: []string{"x"}, Baseline: Series{Name: "chance", Values: []float64{.5}}}
		for _, name := range names {
			d.Series = append(d.Series, Series{Name: name, Values: []float64{1}})
		}
		return d
	}
	svg, err := SVG(Grid{Panels: []Chart{panel("same", "swapped", "other"), panel("same", "own", "swapped")}})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"same": 1, "chance": 1, "own": 1, "swapped": 2} {
		if got := len(slices.DeleteFunc(texts(t, svg), func(text string) bool { return text != name })); got != want {
			t.Errorf("%s is named %d times, want %d", name, got, want)
		}
	}
}
