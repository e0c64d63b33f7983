package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type failer interface{ Fatalf(string, ...any) }

// texts parses an SVG and returns what it says.
func texts(t failer, svg []byte) []string {
	var out []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return out
		}
		if err != nil {
			t.Fatalf("invalid SVG: %v", err)
		}
		if data, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(data)) > 0 {
			out = append(out, string(data))
		}
	}
}

func TestChartsAreStableSmallAndInsideTheirMargins(t *testing.T) {
	for name, c := range gallery() {
		t.Run(name, func(t *testing.T) {
			picture, svg, err := Render(c)
			if err != nil {
				t.Fatal(err)
			}
			saveForViewing(t, name+".png", picture)
			saveForViewing(t, name+".svg", svg)
			if again, svgAgain, _ := Render(c); !bytes.Equal(picture, again) || !bytes.Equal(svg, svgAgain) {
				t.Error("a second rendering differs")
			}
			if size := len(picture) + len(svg); size > 100_000+map[string]int{"map-world": 30_000}[name] { // every coast on earth
				t.Errorf("takes %d bytes", size)
			}
			if len(texts(t, svg)) == 0 {
				t.Error("has no text")
			}
			checkBlankBorder(t, picture)
		})
	}
}

func checkBlankBorder(t *testing.T, picture []byte) {
	img, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		t.Fatal(err)
	}
	last := img.Bounds().Max
	for i := range max(last.X, last.Y) - 1 {
		x, y := min(i, last.X-2), min(i, last.Y-2)
		for _, at := range [][2]int{{x, 1}, {x, last.Y - 2}, {1, y}, {last.X - 2, y}} {
			if color.NRGBAModel.Convert(img.At(at[0], at[1])) != paper() {
				t.Fatalf("ink on the border at %v", at)
			}
		}
	}
}

func TestBarAreasAreInProportion(t *testing.T) {
	picture, _, err := Render(Bars{Categories: []string{"a"}, Series: []Series{{Values: []float64{1}}, {Values: []float64{3}}}})
	if err != nil {
		t.Fatal(err)
	}
	img, _ := png.Decode(bytes.NewReader(picture))
	pixels := map[color.Color]float64{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			pixels[color.NRGBAModel.Convert(img.At(x, y))]++
		}
	}
	if ratio := pixels[seriesColor(1)] / pixels[seriesColor(0)]; !(math.Abs(ratio-3) < 0.1) {
		t.Errorf("the bars of 3 and 1 cover areas in the ratio %v", ratio)
	}
}

func TestLabelsStayText(t *testing.T) {
	labels := []string{`</text><svg a="">`, "$x^2$ \\alpha", "e\u0301\x00\ta\xff", "日本語"}
	svg, err := SVG(Bars{Categories: labels, Horizontal: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{labels[0], labels[1], "é a\ufffd", labels[3]} {
		if got := texts(t, svg); !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestAnyNumbersAndTextDraw(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, math.NaN(), math.Inf(1), 5e-324, 1e299}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 4).Draw(t, "n")
		x, y := rapid.SliceOfN(number, n, n).Draw(t, "x"), rapid.SliceOfN(number, n, n).Draw(t, "y")
		names, s := rapid.SliceOfN(rapid.String(), n, n).Draw(t, "names"), rapid.String().Draw(t, "s")
		series, groups := []Series{{s, x, y, x}}, []Group{{s, [][]float64{x, y}}}
		svg, err := SVG(Grid{Title: s, Panels: []Chart{
			Bars{Label: s, Categories: names, Series: series}, Dots{Categories: names, Series: series},
			Box{Categories: []string{s, s}, Groups: groups}, Strips{Categories: []string{s, s}, Groups: groups},
			Lines{Lines: []Line{{s, x, y, x, y}}}, Histogram{Samples: []Sample{{s, x}}},
			Scatter{Classes: []Points{{s, x, y, names}}}, Flow{Steps: []Step{{s, names}}},
			HeatMap{Rows: []string{s}, Columns: names, Values: [][]float64{x}},
		}})
		if err != nil {
			t.Fatalf("%v", err)
		}
		texts(t, svg)
		if regexp.MustCompile(`<[^>]*(NaN|Inf)`).Match(svg) {
			t.Fatalf("a coordinate is not finite")
		}
	})
}

func TestWrappedLinesFitAndKeepTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "A" + rapid.StringMatching(`[a-z +]{0,200}`).Draw(t, "text") + "Z"
		lines := labelStyle().wrap(text, 60, 3)
		joined := strings.Join(lines, "")
		if len(lines) > 3 || labelStyle().widest(lines) > 61 || joined[0] != 'A' || !strings.HasSuffix(joined, "Z") {
			t.Fatalf("wrapped as %q", lines)
		}
	})
}

func TestMismatchedDataAreRefused(t *testing.T) {
	for want, c := range map[string]Chart{
		`"f1" has 1 values, want 2`:  Bars{Categories: []string{"a", "b"}, Series: []Series{{Name: "f1", Values: []float64{1}}}},
		`panel 1: "r" has 0 values`:  Grid{Panels: []Chart{HeatMap{Rows: []string{"r"}, Columns: []string{"c"}, Values: [][]float64{{}}}}},
		`"p" has 0 y values, want 1`: Scatter{Classes: []Points{{Name: "p", X: []float64{1}}}},
		"too many categories":        Bars{Categories: make([]string, 5000)},
	} {
		if _, _, err := Render(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The expected values are worked out from the definitions, with the quartiles of type 7 in Hyndman and Fan.
func TestBoxesAndBins(t *testing.T) {
	values := []float64{7, 1, 2, 3, 4, 5, 6, 30}
	want := boxSummary{1, 2.75, 4.5, 6.25, 7, []float64{30}}
	if diff := cmp.Diff(want, summarize(values), cmp.AllowUnexported(want)); diff != "" {
		t.Error(diff)
	}
	sample := []float64{0, .1, .2, .3, .3, .45, .5}
	b := Histogram{Samples: []Sample{{Values: sample}}, Bins: 5}.bins()
	if diff := cmp.Diff([]float64{1, 1, 1, 2, 2}, b.heights(sample, false)); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkRender(b *testing.B) {
	bars := gallery()["bars"]
	for b.Loop() {
		if _, _, err := Render(bars); err != nil {
			b.Fatal(err)
		}
	}
}

func TestDashesFollowTheirPattern(t *testing.T) {
	got := dashed([]point{{0, 0}, {10, 0}, {10, 8}}, []float64{6, 2})
	want := [][]point{{{0, 0}, {6, 0}}, {{8, 0}, {10, 0}, {10, 4}}, {{10, 6}, {10, 8}}}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(point{})); diff != "" {
		t.Error(diff)
	}
}

func TestDrawGivesWhatEachFormGivesAlone(t *testing.T) {
	charts := gallery()
	charts["maps"] = Grid{Panels: []Chart{charts["map-areas"], charts["map-areas"], charts["map-antimeridian"]}}
	charts["wide"], _ = crowd(150, 1)
	for _, name := range []string{"grid", "maps", "pipeline", "wide"} {
		d, err := Draw(charts[name])
		picture, svg, _ := Render(charts[name])
		narrow, _ := SVG(Narrow(charts[name]))
		if bytes.Equal(narrow, svg) {
			narrow = nil
		}
		if err != nil || !bytes.Equal(d.PNG, picture) || !bytes.Equal(d.SVG, svg) || !bytes.Equal(d.Narrow, narrow) {
			t.Errorf("%s differs, or %v", name, err)
		}
	}
}
