package chart

import (
	"flag"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

var galleryDir = flag.String("gallery", "", "write the test charts to this folder, to look at")

func normal(n int, mean, sd float64) []float64 {
	random := seed.Stream(int64(1000*mean)+int64(n), "chart test")
	values := make([]float64, n)
	for i := range values {
		values[i] = mean + sd*random.NormFloat64()
	}
	return values
}

// gallery returns one chart of each kind, on synthetic numbers.
func gallery() map[string]Chart {
	pairs := []string{"England+Ireland", "England+Scotland", "Ireland+Scotland", "England+Ireland+Scotland"}
	series := []Series{
		{"function words", []float64{.9, .8, .85, .7}, []float64{.85, .7, .8, .6}, []float64{.95, .88, .9, .75}},
		{"pronouns", []float64{.7, math.NaN(), .75, .5}, nil, nil},
		{"parts of speech", []float64{.8, .82, .6, .66}, nil, nil},
	}
	chance := []Reference{{"chance", .5}}
	groups := []Group{
		{"en", [][]float64{normal(30, .8, .05), normal(5, .7, .02), nil, {.6}}},
		{"fr", [][]float64{normal(30, .7, .05), normal(9, .6, .1), normal(50, .5, .05), normal(9, .55, .1)}},
	}
	long := strings.Repeat("A very long name of a class, ", 9)
	heat := HeatMap{Title: "Confusion", RowLabel: "true", ColumnLabel: "predicted", Rows: pairs[:3], Columns: pairs[:3],
		Values: [][]float64{{120, 4, 30}, {9, 140, math.NaN()}, {40, 0, 90}}}
	histogram := Histogram{Title: "Shifts", Label: "score", Shares: true, References: []Reference{{"control", .2}},
		Samples: []Sample{{"en", normal(2000, .1, .05)}, {"fr", normal(900, .15, .08)}}}
	lines := Lines{Title: "Rounds", XLabel: "round", YLabel: "matched accuracy", References: chance, Lines: []Line{
		{"formal", []float64{0, 1, 2, 3}, []float64{.5, .8, .9, .92}, []float64{.4, .7, .85, .9}, []float64{.6, .85, .95, .96}},
		{"informal", []float64{0, 1, 2, 3}, []float64{.4, .6, math.NaN(), .8}, nil, nil}}}
	signed := Bars{Title: "Weights", Label: "coefficient", Horizontal: true, Negative: "England", Positive: "Écosse",
		Categories: []string{"wee", "ǅ Ἀθῆναι", "<b>&", "Ёж", long}, Series: []Series{{Values: []float64{1.2, .7, .1, -.4, -.9}}}}
	charts := map[string]Chart{
		"bars":      Bars{Title: "ÉÅ Scores", Label: "macro F1", Categories: pairs, Series: series, References: chance, Range: Range{0, 1}},
		"signed":    signed,
		"dots":      Dots{Title: long, Label: "macro F1", Categories: pairs, Series: series, References: chance, Horizontal: true},
		"strips":    Strips{Title: "Seeds", Label: "F1", Categories: pairs, Groups: groups},
		"box":       Box{Title: "Folds", Label: "F1", Categories: pairs, Groups: groups},
		"lines":     lines,
		"histogram": histogram,
		"heat":      heat,
		"heat-wide": HeatMap{Rows: []string{"a", long}, Columns: append([]string{long, "x", "y"}, pairs...),
			Values: [][]float64{normal(7, 0, 1), normal(7, .1, 1)}},
		"scatter": Scatter{Title: "Ours and theirs", XLabel: "published", YLabel: "measured", Diagonal: true, Classes: []Points{
			{"en", normal(4, .7, .1), normal(4, .72, .1), pairs}, {"fr", normal(200, .6, .1), normal(200, .61, .1), nil}}},
		"flow": Flow{Title: "Pipeline", Steps: []Step{{"Corpus", []string{"3 classes", long}}, {"Documents", []string{"66 sentences"}},
			{"Split", nil}, {"Features and their weights", []string{"function words", "pronouns"}}, {"Scores", []string{"macro F1"}}}},
		"tree": Tree{Title: "Ward", Label: "Delta", Classes: pairs[:2], Marked: "disputed", Root: Branch{Height: 2, Children: []Branch{
			{Label: long, Class: pairs[1]}, {Height: 0.7, Children: []Branch{{Label: "a", Class: pairs[0]}, {Label: "?", Marked: true}}}}}},
		"ribbon": Ribbon{Title: "Hands", XLabel: "word", YLabel: "probability", X: []float64{0, 50, 100},
			Series:    []Series{{Name: "a", Values: []float64{.9, .5, .1}}, {Name: "b", Values: []float64{.1, .4, .8}}},
			Stretches: []Stretch{{0, 55, "a"}, {55, 100, "b"}}},
		"rings": Dots{Categories: pairs, Series: series[:1], Rings: [][]float64{{.9, .6, math.NaN(), .72}}, RingName: "published",
			Baseline: Series{Name: "chance", Values: []float64{.5, .5, .5, .33}}},
		"error-bars": Lines{Lines: slices.Repeat(lines.Lines[:1], 4)},
		"pipeline": Pipeline{Corpora: []Source{{"en", pairs, 0}, {long, pairs, 1}}, Documents: []string{long}, Features: []string{"words", long},
			Experiments: []Step{{long, pairs}, {"scores", []string{long}}}},
		"grid":  Grid{Title: "Panels", Panels: []Chart{histogram, lines, heat, signed}},
		"empty": Grid{Columns: 3, Panels: []Chart{Bars{}, Dots{}, Box{}, Lines{}, Histogram{}, Scatter{}, HeatMap{}, Flow{}, Pipeline{}, Grid{}, Tree{}, Ribbon{}}},
	}
	maps.Copy(charts, galleryMaps())
	return charts
}

func saveForViewing(t *testing.T, name string, content []byte) {
	t.Helper()
	if *galleryDir == "" {
		return
	}
	if err := os.WriteFile(filepath.Join(*galleryDir, name), content, 0o644); err != nil {
		t.Fatal(err)
	}
}
