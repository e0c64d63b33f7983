// Command calibrate measures how often isogloss's intervals, p-values and probabilities
// are wrong. It draws many small corpora from real text, in which the truth is known, runs
// the command line on each, and prints every rate beside its target:
//
//	go run ./bench/calibrate
//
// docs/validation/calibration.md gives the method. It ends with status 1 if a target is missed. To add
// a design, add a file that calls register; intervals.go shows how.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
)

// bench holds what all runs share.
type bench struct {
	runs, jobs int
	seed       int64
	texts      *texts
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "calibrate:", err)
		os.Exit(1)
	}
}

func run() error {
	b := &bench{}
	flag.IntVar(&b.runs, "runs", 200, "the runs of each design")
	flag.IntVar(&b.jobs, "jobs", runtime.GOMAXPROCS(0), "the runs at a time")
	flag.Int64Var(&b.seed, "seed", 1, "the seed that draws the corpora")
	only := flag.String("only", "", "run the designs whose `section/name` matches this regular expression")
	practice := flag.Bool("practice", false, "draw on the texts and seeds that are set aside for choosing a method")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if b.runs < 1 || b.jobs < 1 {
		return errors.New("-runs and -jobs must be 1 or more")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b.texts = newTexts(ctx, *practice)
	return b.report(ctx, chosen)
}

// report prints a Markdown table, row by row.
func (b *bench) report(ctx context.Context, chosen *regexp.Regexp) error {
	fmt.Println("| Section | Design | Runs | Figure | Measured | Target |\n| --- | --- | ---: | --- | ---: | --- |")
	measured, missed := 0, 0
	for _, d := range designs {
		if !chosen.MatchString(d.section + "/" + d.name) {
			continue
		}
		runs, err := b.simulate(ctx, d)
		if err != nil {
			return err
		}
		for _, f := range d.figures {
			value, verdict := f.of(runs), ""
			if measured++; !f.met(value) {
				verdict, missed = ": **missed**", missed+1
			}
			fmt.Printf("| %s | %s | %d | %s | %s | %s%s |\n", d.section, d.name, len(runs), f.name, f.format(value), f.target(), verdict)
		}
	}
	switch {
	case measured == 0:
		return errors.New("-only matches no design")
	case missed > 0:
		return fmt.Errorf("%d of %d figures missed their targets", missed, measured)
	}
	return nil
}
