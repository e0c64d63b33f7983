// Command bench measures isogloss beside scikit-learn, gensim, PyTorch and sacreBLEU, checks
// that their answers agree, and prints each figure beside its target. From the repository's root:
//
//	pip install -r bench/peers/requirements.txt
//	go run ./bench
//
// docs/validation/performance.md gives the method. It ends with status 1 if an answer differs or
// a target is missed.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// A trial is one piece of work, and the figures that come of it.
type trial struct {
	name string
	run  func(*bench) error
}

func trials() []trial {
	return []trial{
		{"runs", wholeRuns}, {"everyday", everyday}, {"bleu", bleu}, {"cells", englishCells}, {"cnn", cnnEpochs},
		{"word2vec", wordVectors}, {"planted", plantedShifts}, {"rates", rates}, {"scale", scale},
		wide("short", "200,000 short texts", nil, "cluster"),
		wide("long", "26 novels", []string{"corpora.texts.group=book", "documents={tokens: 2000}", "experiments.cluster.by=text"}, "usage"),
		wide("classes", "200 classes", nil, "usage"),
		wide("features", "50,000 character n-grams", []string{"features.counted={of: chars, ngrams: [1, 5], top: 50000}"}, "cluster", "describe", "usage"),
	}
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	var names []string
	for _, t := range trials() {
		names = append(names, t.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the trials to run")
	kinds := flag.String("kinds", strings.Join(wideKinds(), ","), "what the trials short, long, classes and features time")
	peers := flag.Bool("peers", true, "run the peers too")
	step := flag.String("step", "", "used by bench itself")
	if flag.Parse(); *step != "" {
		return steps()[*step](flag.Args())
	}
	chosen := strings.Split(*only, ",")
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		return fmt.Errorf("-only takes some of %s", strings.Join(names, ","))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	work, err := os.MkdirTemp("", "isogloss-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	b := &bench{ctx: ctx, work: work, python: cmp.Or(os.Getenv("ISOGLOSS_PYTHON"), "python3"), peers: *peers,
		kinds: strings.Split(*kinds, ","), report: newReport()}
	if err := b.prepare(); err != nil {
		return err
	}
	for _, t := range trials() {
		if slices.Contains(chosen, t.name) && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "measuring", t.name)
			err = errors.Join(err, t.run(b))
		}
	}
	return errors.Join(err, b.print())
}

// bench is one run of the trials.
type bench struct {
	ctx                context.Context
	work, data, python string
	peers              bool
	kinds              []string
	*report
}

func (b *bench) path(name string) string { return filepath.Join(b.work, name) }

// prepare builds the program, and finds or downloads the data.
func (b *bench) prepare() (err error) {
	if !measurable {
		return errors.New("this system does not tell a process's peak memory; run this under Linux or macOS")
	}
	if _, err := os.Stat("bench/specs"); err != nil {
		return errors.New("run this from the repository's root")
	}
	if _, err := b.measure(everyCore, "go", "build", "-o", b.path("isogloss"), "."); err != nil {
		return err
	}
	b.data, err = fetch(b.ctx, "dialects", "wmt22", "manythings", "british-fiction", "gdi-2018")
	return err
}
