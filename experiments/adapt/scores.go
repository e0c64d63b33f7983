package adapt

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/mt/mtscore"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/table"
)

// The test sets. The column features has the first three.
const (
	heldOut  = "held-out"
	matched  = "matched"
	general  = "general"
	rated    = "rated"
	examples = "examples"
)

func heldOutFor(target string) string { return heldOut + "-" + target }

const (
	// anyRegister is the class of general text, which asks for no register.
	anyRegister = "any"
	bleu        = string(mtscore.MetricBLEU)
	chrF        = string(mtscore.MetricChrF)
)

// key names a score by the columns of summary.csv.
type key struct{ language, set, model, class, metric string }

// score is a metric's counts for each segment of a test set.
type score struct {
	key
	mtscore.Measure
	stats.Estimate
	lines []int
}

func (o outcome) score() (scores []score, err error) {
	measure := func(k key, card mtscore.TestSet, test set, translations []string) {
		card.Rules, card.Sources = o.Rules, test.Sources
		measures, failure := card.Measure(translations)
		for _, m := range measures {
			if k.metric = m.Name; k.set == matched && (m.Name == bleu || m.Name == chrF) {
				k.metric = matched + "-" + m.Name // a register's plain bleu is that of its held-out pairs
			}
			scores = append(scores, score{k, m, m.Counts.Estimate(), test.Lines})
		}
		err = cmp.Or(err, failure)
	}
	plain := func(k key, test set, translations []string) {
		measure(k, mtscore.TestSet{References: [][]string{test.References}}, test, translations)
	}
	marked := func(k key, wanted, other set, translations []string) {
		measure(k, mtscore.TestSet{Wanted: wanted.References, Other: other.References}, wanted, translations)
	}
	for _, s := range o.Systems {
		for _, target := range o.targets() {
			plain(key{o.Code, heldOut, s.Name, target, ""}, o.Data.Tests[heldOutFor(target)], s.Translations[heldOutFor(target)])
		}
		if o.Formal != nil {
			marked(key{o.Code, matched, s.Name, string(register.Formal), ""}, o.Data.Tests[matched], o.Data.Informal, s.Translations[matched])
			marked(key{o.Code, matched, s.Name, string(register.Informal), ""}, o.Data.Informal, o.Data.Tests[matched], s.Translations[matched])
		}
		if o.General != nil {
			plain(key{o.Code, general, s.Name, anyRegister, ""}, o.Data.Tests[general], s.Translations[general])
		}
	}
	return scores, err
}

// share counts the translations that the rules put in a register.
func (l language) share(sources, translations []string, wanted string) mtscore.Counts {
	labels := make([]register.Label, len(sources))
	for i, source := range sources {
		labels[i] = l.Rules.Label(source, translations[i])
	}
	return mtscore.Share(labels, register.Label(wanted))
}

// find returns a score, which is NaN where it was not measured.
func (w *writer) find(k key) score {
	if i := slices.IndexFunc(w.scores, func(s score) bool { return s.key == k }); i >= 0 {
		return w.scores[i]
	}
	return score{Estimate: stats.Known(math.NaN())}
}

func (w *writer) addScores() {
	var scores []results.ScoreRow
	var summary []results.SummaryRow
	var segments []results.Segments
	metrics := table.New("metric", "signature", "counts")
	described := map[string]bool{}
	for _, s := range w.scores {
		c := results.Condition{Corpus: s.language, Features: s.set, Model: s.model, Classes: s.class}
		scores = append(scores, results.ScoreRow{Condition: c, Seed: w.Seed, Sample: "1", Fold: "1", Metric: s.metric, Value: s.Value})
		summary = append(summary, results.OneRun(c, s.metric, s.Value, s.Low, s.High, len(s.Counts.Rows)))
		segments = append(segments, results.Segments{Condition: c, Metric: s.metric, Counts: s.Counts, Lines: s.lines})
		if !described[s.metric] {
			described[s.metric] = true
			metrics.Add(s.metric, s.Signature, strings.Join(s.Counts.Columns(), " "))
		}
	}
	results.Scores.Add(&w.Output, scores)
	results.Summary.Add(&w.Output, summary)
	declared := *results.Summary.Columns
	declared.Phrases = w.phrases()
	w.Declare(results.Summary.Name, declared)
	w.AddSegments(segments)
	w.AddCSV("metrics.csv", metrics)
}

// phrases words a row for a claim's evidence. Here features is a test set, and classes the register of its references.
func (w *writer) phrases() map[string]string {
	phrases := map[string]string{"model": "of the %s model", "features": "on the %s test set", "classes": "with %s references", "classes=any": "",
		"baseline": "over the %s model", "metric=formal": "share of formal translations", "metric=informal": "share of informal translations"}
	for _, s := range w.scores {
		phrases["corpus="+s.language] = "in " + lang.Name(s.language)
	}
	return phrases
}
