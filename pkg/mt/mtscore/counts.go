// Package mtscore scores translations: BLEU and chrF as sacreBLEU computes them by
// default, and the matched accuracy (M-Acc) of IWSLT 2022's formality task.
//
// Every metric first reduces each segment to a row of counts. Scores, intervals and
// paired tests need only those rows, so they can be stored without any sentence:
//
//	base, err := mtscore.BLEU(generic, references)
//	system, err := mtscore.BLEU(adapted, references)
//	gain, err := mtscore.Compare(base, system, random, 1000)
package mtscore

import (
	"errors"
	"fmt"
	"math"
)

// Metric names a way to turn summed counts into a score.
type Metric string

// The metrics. BLEU and chrF run from 0 to 100, the others from 0 to 1.
const (
	MetricBLEU     Metric = "bleu"
	MetricChrF     Metric = "chrf"
	MetricMAcc     Metric = "m-acc"
	MetricCoverage Metric = "coverage"
	MetricShare    Metric = "share"
)

// Counts holds what a metric needs to know of each segment.
type Counts struct {
	Metric     Metric
	References int
	// Rows has one row for each segment, laid out as Columns says.
	Rows [][]int
}

// Columns names the counts in a row.
func (c Counts) Columns() []string {
	switch c.Metric {
	case MetricBLEU:
		return bleuColumns()
	case MetricChrF:
		return chrfColumns()
	case MetricMAcc, MetricCoverage:
		return []string{"wanted", "other", "segments"}
	default:
		return []string{"hits", "segments"}
	}
}

// Score is the metric over all segments. M-Acc is NaN where no segment matches.
func (c Counts) Score() float64 {
	sums := make([]int, len(c.Columns()))
	for _, row := range c.Rows {
		add(sums, row)
	}
	return c.Metric.score(sums)
}

// Signature states the settings behind the score, in sacreBLEU's notation.
func (c Counts) Signature() string {
	switch c.Metric {
	case MetricBLEU:
		return fmt.Sprintf("nrefs:%d|case:mixed|eff:no|tok:13a|smooth:exp", c.References)
	case MetricChrF:
		return fmt.Sprintf("nrefs:%d|case:mixed|eff:yes|nc:6|nw:0|space:no", c.References)
	case MetricMAcc, MetricCoverage:
		return "case:mixed|tok:space|match:all-tokens"
	default:
		return ""
	}
}

// Share counts the segments whose label is the wanted one.
func Share[Label comparable](labels []Label, wanted Label) Counts {
	rows := newRows(len(labels), 2)
	for i, label := range labels {
		if label == wanted {
			rows[i][0] = 1
		}
		rows[i][1] = 1
	}
	return Counts{Metric: MetricShare, Rows: rows}
}

func (m Metric) score(sums []int) float64 {
	switch m {
	case MetricBLEU:
		return bleuScore(sums)
	case MetricChrF:
		return chrfScore(sums)
	case MetricMAcc:
		return ratio(sums[0], sums[0]+sums[1])
	case MetricCoverage:
		return ratio(sums[0]+sums[1], sums[2])
	default:
		return ratio(sums[0], sums[1])
	}
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return float64(part) / float64(whole)
}

func add(sums, row []int) {
	for i, count := range row {
		sums[i] += count
	}
}

func newRows(segments, width int) [][]int {
	cells := make([]int, segments*width)
	rows := make([][]int, segments)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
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
