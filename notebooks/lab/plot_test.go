package lab

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/pkg/chart"
)

func TestPlotsPutEachValueInItsPlace(t *testing.T) {
	f, nan := frameOf("set,lang,n,f1 pos,en,2,0.5 pos,fr,1,0.25 words,fr,3,1"), math.NaN()
	sets, nine := []string{"pos", "words"}, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	for _, test := range []struct {
		plot Plot
		want chart.Chart
	}{
		{f.Bar("set", "f1").By("lang").Title("T").Reference("chance", 0.5), chart.Bars{
			Title: "T", Label: "f1", Categories: sets, References: []chart.Reference{{Label: "chance", Value: 0.5}},
			Series: []chart.Series{{Name: "en", Values: []float64{0.5, nan}}, {Name: "fr", Values: []float64{0.25, 1}}},
		}},
		{f.Box("set", "f1").Horizontal(), chart.Box{
			Label: "f1", Categories: sets, Horizontal: true, Groups: []chart.Group{{Samples: [][]float64{{0.5, 0.25}, {1}}}},
		}},
		{f.Line("n", "f1").Interval("f1", "n"), chart.Lines{XLabel: "n", YLabel: "f1", Lines: []chart.Line{
			{X: []float64{1, 2, 3}, Y: []float64{0.25, 0.5, 1}, Low: []float64{0.25, 0.5, 1}, High: []float64{1, 2, 3}},
		}}},
		{f.Head(1).Scatter("n", "f1").Labels("set").Diagonal(), chart.Scatter{
			XLabel: "n", YLabel: "f1", Diagonal: true, Classes: []chart.Points{{X: []float64{2}, Y: []float64{0.5}, Labels: sets[:1]}},
		}},
		{f.Map("f1", "n").By("set").Areas(0), chart.Map{
			Latitudes: []float64{0.5, 0.25, 1}, Longitudes: []float64{2, 1, 3}, Classes: []string{"pos", "pos", "words"}, Order: sets, Reach: -1,
		}},
		{f.Head(1).Map("f1", "n").Color("n"), chart.Map{Latitudes: []float64{0.5}, Longitudes: []float64{2}, Values: []float64{2}, ValueLabel: "n"}},
		{frameOf("n 1 2 3 4 5 6 7 8 9").Scatter("n", "n").By("n"), chart.Scatter{
			XLabel: "n", YLabel: "n", Classes: []chart.Points{{X: nine, Y: nine}}, Values: [][]float64{nine}, ValueLabel: "n",
		}},
		{f.HeatMap("set", "lang", "f1"), chart.HeatMap{
			RowLabel: "set", ColumnLabel: "lang", Rows: sets, Columns: []string{"en", "fr"}, Values: [][]float64{{0.5, 0.25}, {nan, 1}},
		}},
		{f.Histogram("f1").By("set").Panels("lang"), chart.Grid{Panels: []chart.Chart{
			chart.Histogram{Title: "lang en", Label: "f1", Range: chart.Range{Min: 0.25, Max: 1},
				Samples: []chart.Sample{{Name: "pos", Values: []float64{0.5}}, {Name: "words"}}},
			chart.Histogram{Title: "lang fr", Label: "f1", Range: chart.Range{Min: 0.25, Max: 1},
				Samples: []chart.Sample{{Name: "pos", Values: []float64{0.25}}, {Name: "words", Values: []float64{1}}}},
		}}},
	} {
		if diff := cmp.Diff(test.want, test.plot.Chart(), cmpopts.EquateNaNs(), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%v: %s", test.plot, diff)
		}
		if !bytes.HasPrefix(test.plot.PNG(), []byte("\x89PNG")) {
			t.Errorf("%v gives no PNG", test.plot)
		}
	}
}

func TestAxesNameCategoriesAndValues(t *testing.T) {
	f := frameOf("set,f1 pos,0.5 words,1")
	for _, p := range []Plot{
		f.Bar("set", "f1"), f.Dots("set", "f1").Horizontal(), f.Box("set", "f1"), f.Strips("set", "f1"), f.Histogram("f1"),
	} {
		both, one := p.Axes("first", "second").SVG(), p.Axes("only").SVG()
		if !strings.Contains(both, ">first<") || !strings.Contains(both, ">second<") || strings.Contains(both, ">f1<") {
			t.Errorf("%v lacks a name", p)
		}
		if !strings.Contains(one, ">only<") || strings.Contains(one, ">f1<") {
			t.Errorf("one name is not that of the values of %v", p)
		}
	}
	if bars := f.Bar("set", "f1").Axes("features", "F1").Chart().(chart.Bars); bars.CategoryLabel != "features" || bars.Label != "F1" {
		t.Errorf("the axes are %q and %q", bars.CategoryLabel, bars.Label)
	}
}
