package chart

import (
	"image/color"
	"slices"
	"strings"
	"testing"
)

func TestAGridNamesOnceWhatItsPanelsDrawAlike(t *testing.T) {
	panel := func(names ...string) Chart {
		d := Dots{Categories: []string{"x"}, Baseline: Series{Name: "chance", Values: []float64{.5}}}
		for _, name := range names {
			d.Series = append(d.Series, Series{Name: name, Values: []float64{1}})
		}
		return d
	}
	svg, err := SVG(Grid{Panels: []Chart{panel("same", "swapped", "other", "some"), panel("same", "own", "swapped", "some"), panel("same")}})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"same": 1, "chance": 1, "own": 1, "swapped": 2, "some": 1} {
		if got := len(slices.DeleteFunc(texts(t, svg), func(text string) bool { return text != name })); got != want {
			t.Errorf("%s is named %d times, want %d", name, got, want)
		}
	}
}

func TestNarrowChartsFitAPhoneAndKeepEveryLabel(t *testing.T) {
	charts := gallery()
	charts["many"] = Bars{Categories: strings.Fields("alpha bravo charlie delta echo foxtrot golf hotel india juliett kilo")}
	charts["panels"] = Grid{Columns: 3, Panels: []Chart{charts["heat"], charts["histogram"], charts["many"]}}
	for _, name := range []string{"panels", "many", "lines", "rings"} {
		narrow, err := newPage(Narrow(charts[name]))
		if err != nil || narrow.width > narrowWidth+2*margin {
			t.Errorf("%s is %v points wide: %v", name, narrow.width, err)
		}
		wide, _ := SVG(charts[name])
		said := strings.Join(texts(t, narrow.svg()), "")
		for _, label := range texts(t, wide) {
			if !strings.Contains(said, label) {
				t.Errorf("%s lacks %q", name, label)
			}
		}
	}
}

func TestADiagramAndANamedMapNeedNoScrollingOnAPhone(t *testing.T) {
	const shownWhole = 344 // points, in the report at 390 pixels
	texts := Points{X: normal(38, 0, 1), Y: normal(38, 1, 1), Labels: slices.Repeat([]string{"Plains synthetic speaker 12"}, 38)}
	for _, c := range []Chart{gallery()["pipeline"], Scatter{XLabel: "x", YLabel: "y", Classes: []Points{texts}}} {
		narrow, err := newPage(Narrow(c))
		if err != nil || narrow.width > shownWhole {
			t.Errorf("a %T is %v points wide: %v", c, narrow.width, err)
		}
		if _, isMap := c.(Scatter); isMap && strings.Count(string(narrow.svg()), texts.Labels[0]) != len(texts.Labels) {
			t.Error("the map has lost a label")
		}
	}
}

func TestARibbonsClassKeepsItsColour(t *testing.T) {
	classes := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	colors := func(first, second string) []color.NRGBA {
		return Ribbon{Classes: classes, Series: []Series{{Name: first}, {Name: second}}}.colors()
	}
	if colors("a", "c")[1] != colors("c", "d")[0] {
		t.Error("c has two colours")
	}
	for _, other := range classes[1:] {
		if both := colors("a", other); both[0] == both[1] {
			t.Errorf("a and %s have one colour", other)
		}
	}
}
