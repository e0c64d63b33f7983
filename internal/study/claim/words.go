package claim

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// phrases words the usual keys, unless a file declares its own. spoken is their order in a sentence.
var (
	phrases = map[string]string{"feature": "of “%s”", "word": "of “%s”", "model": "of %s", "features": "with %s",
		"classes": "for %s", "corpus": "in %s"}
	spoken = []string{"feature", "word", "model", "features", "classes", "corpus"}
)

// String names a row as the subject of a sentence: "the F1 with function words in English".
func (r row) String() string { return strings.TrimSpace(r.measure() + " " + r.qualifiers(r.telling)) }

// measure names what a row measures.
func (r row) measure() string {
	metric := r.cell("metric").Text
	name := cmp.Or(r.declared.Phrases["metric="+metric], results.MetricTitle(metric))
	if !r.inSummary {
		name = strings.TrimSpace(name + " " + strings.ReplaceAll(r.declared.Value, "_", " "))
	}
	return "the " + cmp.Or(r.declared.Phrases[""], name, "result")
}

func (r row) qualifiers(keys []string) string {
	place := func(key string) int { return (slices.Index(spoken, key) + len(spoken) + 1) % (len(spoken) + 1) }
	var words []string
	for _, key := range slices.SortedStableFunc(slices.Values(keys), func(a, b string) int { return place(a) - place(b) }) {
		if phrase := r.phrase(key); phrase != "" {
			words = append(words, phrase)
		}
	}
	return strings.Join(words, " ")
}

func (r row) phrase(key string) string {
	text := r.cell(key).Text
	if slices.Contains(r.columns[:r.settings], key) {
		return fmt.Sprintf("at %s %s", key, text)
	}
	title := r.titles.Of(key, r.publishable(key))
	if title == "" || key == "metric" {
		return ""
	}
	for _, name := range []string{key + "=" + text, key} {
		if phrase, declared := r.declared.Phrases[name]; declared {
			return strings.Replace(phrase, "%s", title, 1)
		}
	}
	return strings.Replace(cmp.Or(phrases[key], "with "+key+" %s"), "%s", title, 1)
}

// publishable returns a cell's text, unless that quotes the corpus.
func (r row) publishable(column string) string {
	text := r.cell(column).Text
	if results.IsLocal(r.file) && results.IsPhrase(text) && slices.Contains(results.FeatureColumns(), column) {
		return "…"
	}
	return text
}

// folder returns that of the row's experiment, or of its point in a sweep.
func (r row) folder() string { return strings.TrimPrefix(path.Dir(r.file), results.Local+"/") }

// unlike names what a row differs from another in.
func (r row) unlike(other row) string {
	if r.folder() != other.folder() && r.settings == 0 {
		return "in the experiment " + r.folder()
	}
	keys := slices.DeleteFunc(r.keys(), func(key string) bool { return r.cell(key) == other.cell(key) })
	words := r.qualifiers(keys)
	if after, owned := strings.CutPrefix(words, "of "); owned {
		words = "for " + after
	}
	if r.measure() != other.measure() {
		words = strings.TrimSpace("for " + r.measure() + " " + words)
	}
	return cmp.Or(words, "in the other row")
}

func figure(value float64) string {
	switch size := math.Abs(value); {
	case size >= 10:
		return table.Fixed(value, 1).Text
	case size >= 0.01 || size < 1e-9:
		return table.Fixed(value, 2).Text
	}
	return strconv.FormatFloat(value, 'g', 1, 64)
}

func interval(e stats.Estimate) string {
	if math.IsNaN(e.Low + e.High) {
		return figure(e.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", figure(e.Value), figure(e.Low), figure(e.High))
}

// evidence words a claim's tests, with its p-value after the correction over so many claims.
func (h outcome) evidence(p float64, claims int) string {
	weakest := h.tests[0].words
	switch {
	case !h.byChance():
	case claims == 1:
		weakest += "; " + table.P(p)
	case p > Alpha && h.p() <= Alpha:
		weakest += fmt.Sprintf("; %s, but %s once corrected for the other claims", table.P(h.p()), table.Chance(p).Text)
	default:
		weakest += "; corrected " + table.P(p)
	}
	if len(h.tests) == 1 {
		return strings.ToUpper(weakest[:1]) + weakest[1:] + "."
	}
	var backing, leaning, against int
	for _, t := range h.tests {
		switch significant := t.chance() <= Alpha; {
		case t.supports && significant:
			backing++
		case t.supports && !t.unsigned:
			leaning++
		case significant:
			against++
		}
	}
	counts := fmt.Sprintf("Before any correction, it is backed by %d of %d tests", backing, len(h.tests))
	if against > 0 {
		counts += fmt.Sprintf(", and contradicted by %d", against)
	}
	if leaning > 0 {
		counts += fmt.Sprintf(", with %d more pointing its way", leaning)
	}
	if against > 0 {
		return fmt.Sprintf("%s. The clearest against it: %s.", counts, weakest)
	}
	return fmt.Sprintf("%s. The weakest: %s.", counts, weakest)
}
