package mtscore

import (
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/register"
)

// TestSet is what translations are held against. Any part may be missing.
type TestSet struct {
	// References give BLEU and chrF. Without any, Wanted serves.
	References [][]string
	// Wanted and Other are annotated references in the two registers. They give M-Acc.
	Wanted, Other []string
	// Rules give each register's share, and use Sources if there are any.
	Rules   *register.Rules
	Sources []string
}

// Measure is a metric's counts for one system.
type Measure struct {
	Name, Signature string
	Counts          Counts
}

// Measure returns the counts of each metric, always in the same order.
func (t TestSet) Measure(translations []string) ([]Measure, error) {
	var measures []Measure
	add := func(counts Counts) {
		measures = append(measures, Measure{string(counts.Metric), counts.Signature(), counts})
	}
	if references := t.plainReferences(); references != nil {
		for _, metric := range []func([]string, ...[]string) (Counts, error){BLEU, ChrF} {
			counts, err := metric(translations, references...)
			if err != nil {
				return nil, err
			}
			add(counts)
		}
	}
	if t.Wanted != nil {
		counts, err := MAcc(translations, t.Wanted, t.Other)
		if err != nil {
			return nil, err
		}
		add(counts)
		add(Coverage(counts))
	}
	return append(measures, t.shares(translations)...), nil
}

func (t TestSet) plainReferences() [][]string {
	references := t.References
	if len(references) == 0 && t.Wanted != nil {
		references = [][]string{t.Wanted}
	}
	var plain [][]string
	for _, reference := range references {
		if Annotated(reference) {
			reference = Unannotated(reference)
		}
		plain = append(plain, reference)
	}
	return plain
}

func (t TestSet) shares(translations []string) []Measure {
	if t.Rules == nil {
		return nil
	}
	labels, signature := make([]register.Label, len(translations)), "lang:"+t.Rules.Language+"|rules:"+t.Rules.Digest[:8]
	sources := t.Sources
	if sources == nil {
		sources, signature = make([]string, len(translations)), signature+"|source:no"
	} else {
		signature += "|source:yes"
	}
	for i, translation := range translations {
		labels[i] = t.Rules.Label(sources[i], translation)
	}
	var measures []Measure
	for _, label := range register.Labels() {
		measures = append(measures, Measure{string(label), signature, Share(labels, label)})
	}
	return measures
}

// Scored is a system's score on one metric.
type Scored struct {
	// System is a place in the list of systems.
	System int
	Measure
	Estimate
	// Gain is the difference from the baseline, and nil for the baseline itself.
	Gain *Difference
	// CorrectedP is Gain's p-value after Holm's correction for the number of systems.
	CorrectedP float64
}

// Scorecard returns the results metric by metric. All systems meet the same samples of
// segments, so that adding a system changes no other's interval.
func Scorecard(systems [][]Measure, baseline int, randomSeed int64, resamples int) ([]Scored, error) {
	var all []Scored
	for m, base := range systems[baseline] {
		var p []float64
		results := make([]Scored, len(systems))
		for s, measures := range systems {
			counts := measures[m].Counts
			results[s] = Scored{System: s, Measure: measures[m], Estimate: counts.Estimate(seed.Stream(randomSeed, "segments"), resamples)}
			if s == baseline {
				continue
			}
			gain, err := Compare(base.Counts, counts, seed.Stream(randomSeed, "segments"), resamples)
			if err != nil {
				return nil, err
			}
			results[s].Gain, p = &gain, append(p, gain.P)
		}
		p = stats.Holm(p)
		for s := range results {
			if s != baseline {
				results[s].CorrectedP, p = p[0], p[1:]
			}
		}
		all = append(all, results...)
	}
	return all, nil
}
