package registersets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/mt/pairset"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// mostMarkers is how many of a register's forms the table of markers spells out.
const mostMarkers = 24

func gather(title string, filters []*filter, values []filtered) (results.Output, error) {
	var output results.Output
	for i, f := range filters {
		output.Files = append(output.Files, values[i].Files...)
		f.warn(&output, values[i].Yield)
	}
	output.Find(finding(filters, values))
	addYields(&output, title, filters, values)
	addMarkers(&output, filters)
	err := output.AddFigure("yields", "Pairs kept for each register, in all three parts.", yieldChart(title, filters, values))
	return output, err
}

func finding(filters []*filter, values []filtered) string {
	languages := make([]string, len(filters))
	for i, f := range filters {
		var kept []string
		for _, label := range f.Keep {
			kept = append(kept, fmt.Sprintf("%.0f %s", f.kept(values[i].Yield.ByLabel[label]), label))
		}
		languages[i] = fmt.Sprintf("%s of %d pairs in %s", strings.Join(kept, " and "), values[i].Yield.Read, f.Language)
	}
	return "The rules kept " + strings.Join(languages, "; ") + "."
}

func (f *filter) warn(output *results.Output, yield pairset.Yield) {
	if yield.Untranslated > 0 {
		output.Note(fmt.Sprintf("%s: %d of %d pairs were left out as untranslated or unfinished.", f.Language, yield.Untranslated, yield.Read))
	}
	wanted := [3]bool{true, f.Validation > 0, f.Test > 0}
	for _, label := range f.Keep {
		counts := yield.ByLabel[label]
		if (label == register.Formal || label == register.Informal) && !f.Rules.Finds(label, true) {
			output.Note(fmt.Sprintf("%s: the rules have no %s markers.", f.Language, label))
			continue
		}
		if counts.Found == 0 {
			output.Warn(fmt.Sprintf("%s: no pair is %s; check that the second column or the target is the translation.", f.Language, label))
			continue
		}
		if _, surplus := f.sizes(counts); surplus > 0 {
			output.Note(fmt.Sprintf("%s: %d %s pairs are surplus; lower validation and test to train on them.", f.Language, surplus, label))
		}
		for _, part := range pairset.Parts() {
			if wanted[part] && counts.Kept[part] == 0 {
				output.Warn(fmt.Sprintf("%s: the %s %s set is empty; add text, or change the shares.", f.Language, label, part))
			}
		}
	}
}

func addYields(output *results.Output, title string, filters []*filter, values []filtered) {
	yields := table.New("language", "register", "found", "excluded", "duplicates", "crossing", "surplus", "train", "validation", "test")
	var cells []results.Cell
	for i, f := range filters {
		for _, label := range register.Labels() {
			c := values[i].Yield.ByLabel[label]
			if !slices.Contains(f.Keep, label) {
				yields.Add(f.Language, string(label), c.Found, nil, nil, nil, nil, nil, nil, nil)
				continue
			}
			sizes, surplus := f.sizes(c)
			yields.Add(f.Language, string(label), c.Found, c.Excluded, c.Duplicates, c.Crossing, surplus, sizes[0], sizes[1], sizes[2])
			cells = append(cells, results.Cell{Corpus: f.Language, Row: string(label), Column: "pairs", Value: f.kept(c)})
		}
	}
	caption := "Pairs found, dropped and kept. A crossing pair has a translation that another source took to another part; " +
		"a surplus pair found the validation or test set full."
	if title != "" {
		caption = title + ". " + caption
	}
	output.AddNumbers("yields.csv", yields, "found")
	output.AddTable("yields", caption, yields, cells...)
}

func (f *filter) kept(counts *pairset.LabelYield) float64 {
	sizes, _ := f.sizes(counts)
	return float64(sizes[0] + sizes[1] + sizes[2])
}

func addMarkers(output *results.Output, filters []*filter) {
	markers := table.New("language", "register", "markers")
	for _, f := range filters {
		for _, label := range []register.Label{register.Informal, register.Formal} {
			words := f.Rules.Words(label)
			if len(words) > mostMarkers {
				words = append(words[:mostMarkers], fmt.Sprintf("and %d more", len(words)-mostMarkers))
			}
			if len(words) > 0 && !f.Rules.Finds(label, false) {
				words = append(words, "(only where the English source fits)")
			}
			if len(words) > 0 {
				markers.Add(f.Language, string(label), strings.Join(words, " "))
			}
		}
	}
	output.AddTable("markers", "The forms that mark each register, in lower case; * stands for any stem. The rules say in which contexts they count.", markers)
}

func yieldChart(title string, filters []*filter, values []filtered) chart.Chart {
	bars := chart.Bars{Title: title, Label: "pairs", Categories: lists.Map(filters, func(f *filter) string { return lang.Name(f.Language) })}
	for _, label := range filters[0].Keep {
		series := chart.Series{Name: string(label)}
		for i, value := range values {
			series.Values = append(series.Values, filters[i].kept(value.Yield.ByLabel[label]))
		}
		bars.Series = append(bars.Series, series)
	}
	return bars
}
