package adapt

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/mtscore"
	"github.com/isogloss/isogloss/pkg/pairset"
	"github.com/isogloss/isogloss/pkg/register"
	"github.com/isogloss/isogloss/pkg/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// The test sets, as the column features names them.
const (
	heldOut = "held-out"
	matched = "matched"
	general = "general"
)

const (
	// anyRegister is the class of general text, which asks for no register.
	anyRegister = "any"
	matchedBLEU = "matched-bleu"
)

// key names a score by the columns of summary.csv.
type key struct{ language, set, model, class, metric string }

// score is a metric's counts for each segment of a test set.
type score struct {
	key
	mtscore.Counts
	lines []int
}

// scorer collects a language's scores and keeps the first error.
type scorer struct {
	outcome
	scores []score
	err    error
}

func (o outcome) score() ([]score, error) {
	sc := &scorer{outcome: o}
	for _, s := range o.Systems {
		for _, target := range o.targets() {
			sc.overlap(key{o.Code, heldOut, s.Name, target, ""}, s.HeldOut[target], o.Data.Parts[target][pairset.Test])
		}
		if o.Formal != nil {
			sc.match(key{o.Code, matched, s.Name, string(register.Formal), ""}, s.Matched, o.Data.Formal, o.Data.Informal)
			sc.match(key{o.Code, matched, s.Name, string(register.Informal), ""}, s.Matched, o.Data.Informal, o.Data.Formal)
		}
		if o.General != nil {
			sc.overlap(key{o.Code, general, s.Name, anyRegister, ""}, s.General, o.Data.General)
		}
	}
	return sc.scores, sc.err
}

// adder returns a function that takes what a metric returns.
func (sc *scorer) adder(k key, metric string, test set) func(mtscore.Counts, error) {
	return func(counts mtscore.Counts, err error) {
		k.metric = cmp.Or(metric, string(counts.Metric))
		sc.scores, sc.err = append(sc.scores, score{k, counts, test.Lines}), cmp.Or(sc.err, err)
	}
}

func (sc *scorer) overlap(k key, translations []string, test set) {
	add := sc.adder(k, "", test)
	add(mtscore.BLEU(translations, test.References))
	add(mtscore.ChrF(translations, test.References))
	if slices.Contains(sc.Registers, k.class) {
		add(sc.share(test.Sources, translations, k.class), nil)
	}
}

func (sc *scorer) match(k key, translations []string, wanted, other set) {
	counts, err := mtscore.MAcc(translations, wanted.References, other.References)
	add := sc.adder(k, "", wanted)
	add(counts, err)
	add(mtscore.Coverage(counts), nil)
	if sc.Rules != nil {
		add(sc.share(wanted.Sources, translations, k.class), nil)
	}
	sc.adder(k, matchedBLEU, wanted)(mtscore.BLEU(translations, mtscore.Unannotated(wanted.References)))
}

// share counts the translations that the rules put in a register.
func (l language) share(sources, translations []string, wanted string) mtscore.Counts {
	labels := make([]register.Label, len(sources))
	for i, source := range sources {
		labels[i] = l.Rules.Label(source, translations[i])
	}
	return mtscore.Share(labels, register.Label(wanted))
}

func (w *writer) find(k key) (score, bool) {
	if i := slices.IndexFunc(w.scores, func(s score) bool { return s.key == k }); i >= 0 {
		return w.scores[i], true
	}
	return score{}, false
}

// random returns the same stream every time, so that all models are scored on the same resamples.
func (w *writer) random() *rand.Rand { return seed.Stream(w.Sampling.Seed, "bootstrap") }

func (w *writer) estimate(counts mtscore.Counts) mtscore.Estimate {
	return counts.Estimate(w.random(), mtscore.DefaultResamples)
}

func (w *writer) addScores() {
	scores := table.New("corpus", "features", "model", "classes", "seed", "sample", "fold", "metric", "value")
	summary := table.New("corpus", "features", "model", "classes", "metric", "mean", "sd", "low", "high", "n")
	segments := table.New("corpus", "features", "model", "classes", "metric", "line", "counts")
	metrics := table.New("metric", "signature", "counts")
	described := map[string]bool{}
	for _, s := range w.scores {
		estimate := w.estimate(s.Counts)
		scores.Add(s.language, s.set, s.model, s.class, w.Sampling.Seed, 1, 1, s.metric, estimate.Value)
		summary.Add(s.language, s.set, s.model, s.class, s.metric, estimate.Value, nil, estimate.Low, estimate.High, len(s.Rows))
		for i, row := range s.Rows {
			segments.Add(s.language, s.set, s.model, s.class, s.metric, s.lines[i], strings.Trim(fmt.Sprint(row), "[]"))
		}
		if !described[s.metric] {
			described[s.metric] = true
			metrics.Add(s.metric, s.Signature(), strings.Join(s.Columns(), " "))
		}
	}
	w.AddCSV("scores.csv", scores)
	w.AddCSV("summary.csv", summary)
	w.AddCSV("segments.csv.gz", segments)
	w.AddCSV("metrics.csv", metrics)
}
