package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/table"
)

// report gathers the figures as Markdown tables.
type report struct {
	ratios, growths, limits *table.Table
	missed                  bool
}

func newReport() *report {
	return &report{
		ratios: table.New("Work", "Measure", "isogloss", "Peer", "Peer / isogloss", "At least", "Met"),
		growths: table.New("Input", "Work", "Through", "CPU seconds", "Peak MB", "Times the CPU of a tenth", "Times the memory", "Met",
			"Fastest peer", "Its seconds", "Peer / isogloss"),
		limits: table.New("Work", "Measure", "Figure", "Target", "Met"),
	}
}

// figure keeps three significant digits, or all before the point.
func figure(value float64) table.Cell {
	return table.Fixed(value, min(4, max(0, 2-int(math.Floor(math.Log10(value+1e-9))))))
}

func (r *report) verdict(met bool) string {
	if met {
		return "yes"
	}
	r.missed = true
	return "NO"
}

// ratio adds a comparison. The peer's figure is 0 if it did not run, and least if there is no target.
func (r *report) ratio(work, measure string, ours, peer, least float64) {
	row := []any{work, measure, figure(ours), nil, nil, nil, nil}
	if peer > 0 {
		row[3], row[4] = figure(peer), table.Fixed(peer/ours, 1)
	}
	if peer > 0 && least > 0 {
		row[5], row[6] = least, r.verdict(peer/ours >= least)
	}
	r.ratios.Add(row...)
}

// growth holds some work to so many megabytes, to 12 times what a tenth of it takes, and to a third of its peer's time, if it has one.
func (r *report) growth(work []any, tenth, whole usage, megabytes float64, name string, peer usage) {
	time, memory := whole.cpu/tenth.cpu, whole.peak/tenth.peak
	met := whole.peak < megabytes && time <= 12 && memory <= 12 && (name == "" || peer.cpu >= 3*whole.cpu)
	row := append(work, figure(whole.cpu), figure(whole.peak), table.Fixed(time, 1), table.Fixed(memory, 1), r.verdict(met), nil, nil, nil)
	if name != "" {
		copy(row[len(row)-3:], []any{name, figure(peer.cpu), table.Fixed(peer.cpu/whole.cpu, 1)})
	}
	r.growths.Add(row...)
}

func (r *report) atMost(work, measure string, value, most float64) {
	r.limits.Add(work, measure, figure(value), fmt.Sprint("≤ ", most), r.verdict(value <= most))
}

func (r *report) atLeast(work, measure string, value, least float64) {
	r.limits.Add(work, measure, figure(value), fmt.Sprint("≥ ", least), r.verdict(value >= least))
}

// paired lines up two answers, which must have the same names.
func paired(ours, peer usage) (x, y []float64, err error) {
	names := slices.Sorted(maps.Keys(ours.Values))
	if len(names) == 0 || !slices.Equal(names, slices.Sorted(maps.Keys(peer.Values))) {
		return nil, nil, fmt.Errorf("isogloss and the peer answer different questions: %d and %d values", len(names), len(peer.Values))
	}
	for _, name := range names {
		x, y = append(x, ours.Values[name]), append(y, peer.Values[name])
	}
	return x, y, nil
}

// agree checks that no value is further from the peer's than a tolerance.
func (r *report) agree(work, what string, ours, peer usage, tolerance float64) error {
	if peer.output == nil {
		return nil
	}
	x, y, err := paired(ours, peer)
	if err == nil {
		r.atMost(work, "difference from the peer: "+what, floats.Distance(x, y, math.Inf(1)), tolerance)
	}
	return err
}

// correlate is agree for answers that depend on random numbers.
func (r *report) correlate(work, what string, ours, peer usage, least float64) error {
	if peer.output == nil {
		return nil
	}
	x, y, err := paired(ours, peer)
	if err == nil {
		r.atLeast(work, "correlation with the peer: "+what, stat.Correlation(x, y, nil), least)
	}
	return err
}

func (r *report) print() error {
	for _, t := range []*table.Table{r.ratios, r.growths, r.limits} {
		if len(t.Rows) > 0 {
			fmt.Fprintf(os.Stdout, "%s\n", t.Markdown())
		}
	}
	if r.missed {
		return errors.New("a target is not met")
	}
	return nil
}
