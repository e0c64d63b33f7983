package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// design is a kind of study whose truth is known.
type design struct {
	section, name string
	// run draws one corpus, and returns what the product made of it.
	run     func(*trial) observed
	figures []figure
	// quick, unless 0, is the number of runs that the test makes.
	quick int
}

// observed holds one run's numbers by name. A yes is 1 and a no is 0.
type observed map[string]float64

func yes(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

var designs []design

func register(d ...design) { designs = append(designs, d...) }

// figure is a row of the report.
type figure struct {
	name        string
	of          func([]observed) float64
	percent     bool
	least, most float64
}

// mean is the mean of an observed number over the runs that have it.
func mean(name string) figure {
	return figure{name: name, least: math.Inf(-1), most: math.Inf(1), of: func(runs []observed) float64 {
		var sum, n float64
		for _, run := range runs {
			if value, has := run[name]; has {
				sum, n = sum+value, n+1
			}
		}
		return sum / n
	}}
}

// rate is the mean of a yes or a share, in per cent.
func rate(name string) figure {
	f := mean(name)
	f.percent = true
	return f
}

// interval notes an estimate under a name.
func (o observed) interval(name string, value, low, high float64) {
	o[name], o[name+" low"], o[name+" high"], o[name+" width"] = value, low, high, high-low
}

// stated notes a row's value and its interval under a name.
func (o observed) stated(name string, row map[string]table.Cell, value string) observed {
	o.interval(name, number(row, value), number(row, "low"), number(row, "high"))
	return o
}

// overIntervals is how often a statement is true of an estimate's interval and of its mean over all runs.
func overIntervals(name string, holds func(low, truth, high float64) bool, estimates ...string) figure {
	f := rate(name)
	f.of = func(runs []observed) (share float64) {
		for _, estimate := range estimates {
			truth := mean(estimate).of(runs)
			for _, run := range runs {
				share += yes(holds(run[estimate+" low"], truth, run[estimate+" high"]))
			}
		}
		return share / float64(len(estimates)*len(runs))
	}
	return f
}

func covers(low, truth, high float64) bool { return low <= truth && truth <= high }

// covering is the coverage of a named estimate, and coverage that of a design's only one, its "value".
func covering(name string) figure { return overIntervals(name+" coverage", covers, name).atLeast(0.92) }

func coverage() figure { return overIntervals("coverage", covers, "value").atLeast(0.92) }

func (f figure) atLeast(bound float64) figure { f.least = bound; return f }

func (f figure) atMost(bound float64) figure { f.most = bound; return f }

func (f figure) met(value float64) bool { return f.least-1e-9 <= value && value <= f.most+1e-9 }

func (f figure) format(value float64) string {
	if f.percent {
		return fmt.Sprintf("%.1f%%", 100*value)
	}
	return fmt.Sprintf("%.3f", value)
}

func (f figure) target() string {
	switch {
	case !math.IsInf(f.least, 0):
		return "at least " + f.format(f.least)
	case !math.IsInf(f.most, 0):
		return "at most " + f.format(f.most)
	}
	return ""
}

// simulate makes a design's runs. Each follows from the seed, the design's name and its number.
func (b *bench) simulate(ctx context.Context, d design) ([]observed, error) {
	work, err := os.MkdirTemp("", "isogloss-calibrate-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	if err := os.Setenv("ISOGLOSS_CACHE", filepath.Join(work, "cache")); err != nil {
		return nil, err
	}
	runs := make([]observed, b.runs)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.jobs)
	for i := range runs {
		group.Go(func() (err error) {
			t := &trial{bench: b, ctx: ctx, dir: filepath.Join(work, fmt.Sprint(i)),
				random: seed.Stream(b.seed, d.section, d.name, fmt.Sprint(i, b.texts.practice))}
			defer os.RemoveAll(t.dir)
			if runs[i], err = t.attempt(d.run); err != nil {
				return fmt.Errorf("%s/%s, run %d: %w", d.section, d.name, i+1, err)
			}
			return nil
		})
	}
	return runs, group.Wait()
}
