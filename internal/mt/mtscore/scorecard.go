package mtscore

import (
	"math"
	"slices"

	"github.com/isogloss/isogloss/internal/text/register"
	"github.com/isogloss/isogloss/pkg/stats"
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
	// Language, or else the references' script, chooses the tokeniser unless Tokenizer names one.
	Language  string
	Tokenizer Tokenizer
	// ChrFPlus adds chrF++.
	ChrFPlus bool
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
	translations = composed(translations)
	if references := t.plainReferences(); references != nil {
		bleu, err := t.bleu(translations, references)
		if err != nil {
			return nil, err
		}
		plain, plus := chrF(translations, references...)
		add(bleu)
		add(plain)
		if t.ChrFPlus {
			add(plus)
		}
	}
	if t.Wanted != nil {
		counts, err := t.mAcc(translations, composed(t.Wanted), composed(t.Other))
		if err != nil {
			return nil, err
		}
		add(counts)
		add(coverage(counts))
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
		plain = append(plain, composed(reference))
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
	stats.Estimate
	// Gain is the difference from the baseline, and nil for the baseline itself.
	Gain *stats.Estimate
	// CorrectedP is Gain's p-value after Holm's correction for the number of systems.
	CorrectedP float64
}

// Scorecard takes the measures of one test set for each system, and returns the results metric by metric.
func Scorecard(systems [][]Measure, baseline int) (all []Scored) {
	for m := range systems[baseline] {
		results, p := make([]Scored, len(systems)), slices.Repeat([]float64{math.NaN()}, len(systems))
		for s, measures := range systems {
			results[s] = Scored{System: s, Measure: measures[m], Estimate: measures[m].Counts.Estimate()}
		}
		for s, result := range results {
			if s != baseline {
				gain := result.Minus(results[baseline].Estimate)
				results[s].Gain, p[s] = &gain, gain.P()
			}
		}
		for s, corrected := range stats.Holm(p) {
			results[s].CorrectedP = corrected
		}
		all = append(all, results...)
	}
	return all
}
