// Command bench measures isogloss beside scikit-learn, fastText, gensim, PyTorch and sacreBLEU,
// checks that their answers agree, and prints each figure beside its target. From the repository's root:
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

	"github.com/isogloss/isogloss/bench/internal/data"
	"github.com/isogloss/isogloss/internal/lists"
)

// The ways in which a job is run.
const throughCommands, throughLab = "command", "lab"

// A trial is one piece of work, and the figures that come of it.
type trial struct {
	name string
	run  func(*bench) error
}

func trials() []trial {
	const samples = "experiments.cluster.documents={tokens: 10000}"
	words := counting{"words", 1, 1000}
	byBook := []string{"corpora.texts.group=book", "documents={tokens: 2000}"}
	return []trial{
		{"runs", wholeRuns}, {"everyday", everyday}, {"bleu", bleu}, {"cells", englishCells}, {"cnn", cnnEpochs},
		{"encoder", encoding}, {"word2vec", wordVectors}, {"planted", plantedShifts}, {"rates", rates}, {"maps", swissMap},
		wide("short", "200,000 short texts", onCorpus(words, nil, samples)),
		wide("long", "26 long texts", without(onCorpus(words, byBook, "experiments.cluster.by=group"), "where")),
		wide("classes", "200 classes", without(onCorpus(words, nil), "tag", "where")),
		wide("features", "50,000 character n-grams", without(onCorpus(counting{"chars", 5, 50_000}, nil, samples),
			"init", "describe", "concordance", "usage", "tag", "where", "map")), // map takes 10,000 features
		wide("thousand", "1,000 classes", only(onCorpus(words, nil), "classify", "keyness")),
		wide("thousands", "3,000 classes", only(onCorpus(words, nil), "describe")),
		wide("leaves", "1,000 texts to cluster", only(onCorpus(words, nil, "experiments.cluster.by=text"), "cluster")),
		wide("national", "100 million words", onNational),
		wide("segments", "100,000 short segments", onTranslations),
		wide("pages", "1,000 long segments", onTranslations),
	}
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	names := lists.Map(trials(), func(t trial) string { return t.name })
	only := flag.String("only", strings.Join(names, ","), "the trials to run")
	kinds := flag.String("kinds", "", "the kinds and commands to time on each shape (default all)")
	through := flag.String("through", throughCommands+","+throughLab, "the ways in which they are run")
	practice := flag.Bool("practice", false, "make the corpora of the texts that are set aside for profiling")
	peers := flag.Bool("peers", true, "run the peers too")
	step := flag.String("step", "", "used by bench itself")
	if flag.Parse(); *step != "" {
		return steps()[*step](flag.Args())
	}
	chosen := strings.Split(*only, ",")
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		return fmt.Errorf("-only takes some of %s", strings.Join(names, ","))
	}
	if slices.ContainsFunc(strings.Split(*through, ","), func(way string) bool { return way != throughCommands && way != throughLab }) {
		return fmt.Errorf("-through takes %s, %s or both", throughCommands, throughLab)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	work, err := os.MkdirTemp("", "isogloss-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	b := &bench{ctx: ctx, work: work, python: cmp.Or(os.Getenv("ISOGLOSS_PYTHON"), "python3"), peers: *peers,
		kinds: strings.FieldsFunc(*kinds, func(r rune) bool { return r == ',' }), through: strings.Split(*through, ","),
		texts: map[bool]string{true: proceedings, false: novels}[*practice], program: filepath.Join(work, "isogloss"), report: newReport()}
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
	// folder is the part of work that the trial at hand uses.
	program, folder, texts string
	peers                  bool
	// size is that of the shape at hand, 1 or 10.
	size                     int
	compiled, kinds, through []string
	*report
}

func (b *bench) path(name string) string { return filepath.Join(b.work, b.folder, name) }

// prepare builds the program, and finds or downloads the data.
func (b *bench) prepare() (err error) {
	if !measurable {
		return errors.New("this system does not tell a process's peak memory; run this under Linux or macOS")
	}
	if _, err := os.Stat("bench/specs"); err != nil {
		return errors.New("run this from the repository's root")
	}
	if _, err := b.measure(everyCore, "go", "build", "-o", b.program, "."); err != nil {
		return err
	}
	b.data, err = data.Fetcher(b.ctx)("dialects", "wmt22", "manythings", "british-fiction", "gdi-2018", "dsl-ml-2024")
	return err
}
