// Package mtscore scores translations: BLEU, chrF and chrF++ as sacreBLEU computes
// them, and the matched accuracy (M-Acc) of IWSLT 2022's formality task.
//
// Every metric first reduces each segment to a row of counts. Scores, intervals and
// paired tests need only those rows, so they can be stored without any sentence:
//
//	base, err := mtscore.BLEU(generic, references)
//	system, err := mtscore.BLEU(adapted, references)
//	gain := system.Estimate().Minus(base.Estimate())
//
// A [TestSet] gives all metrics at once, with the tokeniser that suits its language.
package mtscore

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Metric names a way to turn summed counts into a score.
type Metric string

// The metrics. BLEU and chrF run from 0 to 100, the others from 0 to 1.
const (
	MetricBLEU     Metric = "bleu"
	MetricChrF     Metric = "chrf"
	metricChrFPlus Metric = "chrf++"
	MetricMAcc     Metric = "m-acc"
	MetricCoverage Metric = "coverage"
	metricShare    Metric = "share"
)

// formula gives a metric's highest score, its counts, and the score of their sums.
type formula struct {
	top     float64
	columns []string
	score   func(sums []int) float64
}

var matchColumns = []string{"wanted", "other", "segments"}

var formulas = map[Metric]formula{
	MetricBLEU:     {100, bleuColumns, bleuScore},
	MetricChrF:     {100, chrfColumns(0), chrfScore},
	metricChrFPlus: {100, chrfColumns(chrfWordOrders), chrfScore},
	MetricMAcc:     {1, matchColumns, func(sums []int) float64 { return ratio(sums[0], sums[0]+sums[1]) }},
	MetricCoverage: {1, matchColumns, func(sums []int) float64 { return ratio(sums[0]+sums[1], sums[2]) }},
}

// formula takes any other metric for a share.
func (m Metric) formula() formula {
	if f, known := formulas[m]; known {
		return f
	}
	return formula{1, []string{"hits", "segments"}, func(sums []int) float64 { return ratio(sums[0], sums[1]) }}
}

// Top is the highest score.
func (m Metric) Top() float64 { return m.formula().top }

// Counts holds what a metric needs to know of each segment.
type Counts struct {
	Metric     Metric
	References int
	// Tokenizer is BLEU's. For M-Acc it is tokensChar where phrases were matched as substrings.
	Tokenizer Tokenizer
	// Rows has one row for each segment, laid out as Columns says.
	Rows [][]int
}

// Columns names the counts in a row.
func (c Counts) Columns() []string { return c.Metric.formula().columns }

// Score is the metric over all segments. M-Acc is NaN where no segment matches.
func (c Counts) Score() float64 { return c.Metric.score(c.sums(c.Rows)) }

func (c Counts) sums(rows [][]int) []int {
	sums := make([]int, len(c.Columns()))
	for _, row := range rows {
		for i, count := range row {
			sums[i] += count
		}
	}
	return sums
}

// Signature states the settings behind the score, in sacreBLEU's notation.
func (c Counts) Signature() string {
	switch c.Metric {
	case MetricBLEU:
		return fmt.Sprintf("nrefs:%d|case:mixed|eff:no|tok:%s|smooth:exp", c.References, c.Tokenizer)
	case MetricChrF:
		return fmt.Sprintf("nrefs:%d|case:mixed|eff:yes|nc:6|nw:0|space:no", c.References)
	case metricChrFPlus:
		return fmt.Sprintf("nrefs:%d|case:mixed|eff:yes|nc:6|nw:2|space:no", c.References)
	case MetricMAcc, MetricCoverage:
		if c.Tokenizer == tokensChar {
			return "case:mixed|tok:none|match:substring"
		}
		return "case:mixed|tok:space|match:all-tokens"
	default:
		return ""
	}
}

// Share counts the segments whose label is the wanted one.
func Share[Label comparable](labels []Label, wanted Label) Counts {
	rows := newRows(len(labels), 2)
	for i, label := range labels {
		rows[i][0], rows[i][1] = one(label == wanted), 1
	}
	return Counts{Metric: metricShare, Rows: rows}
}

func (m Metric) score(sums []int) float64 { return m.formula().score(sums) }

func ratio(part, whole int) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return float64(part) / float64(whole)
}

func newRows(segments, width int) [][]int {
	return slices.Collect(slices.Chunk(make([]int, segments*width), width))
}

func checkAligned(hypotheses []string, references ...[]string) error {
	if len(references) == 0 {
		return errors.New("no reference to score against")
	}
	for i, reference := range references {
		if len(reference) != len(hypotheses) {
			return fmt.Errorf("the translation has %d segments and reference %d has %d", len(hypotheses), i+1, len(reference))
		}
	}
	if len(hypotheses) == 0 {
		return errors.New("no segment to score")
	}
	return nil
}
