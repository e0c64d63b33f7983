package faults

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const smallStudy = `
corpora:
  en: {synthetic: {speakers: 4, texts: 3, sentences: 10}, language: en}
features:
  words: {of: words, top: 50}
experiments:
  scores: {kind: classify, seeds: [1, 2], folds: 3, show: []}
  sets: {kind: register-sets, languages: {fr: "builtin:synthetic/pairs.tsv"}}
`

func runStudy(more ...string) []string {
	return append([]string{"run", "spec.yaml", "--out", "out", "--jobs", "2"}, more...)
}

const earlierSeeds = "--set=experiments.scores.seeds=[3]"

// undisturbed returns the trees of the small study with earlier seeds, and as it stands.
// It leaves the first in the folder named earlier, and the second's tasks in the cache.
func undisturbed(t *testing.T) (earlier, want map[string]string) {
	studytest.Folder(t, map[string]string{"spec.yaml": smallStudy})
	start(t, runStudy(earlierSeeds, "--out", "earlier")...).expect(0)
	start(t, runStudy("--out", "want")...).expect(0)
	return snapshot(t, "earlier"), snapshot(t, "want")
}

func restoreEarlier(t *testing.T) {
	must(t, os.RemoveAll("out"))
	must(t, os.CopyFS("out", os.DirFS("earlier")))
}

func entries() string { return filepath.Join(os.Getenv("ISOGLOSS_CACHE"), "tasks", "*", "*") }

// expectWholeOrRefused allows the folder to open only as one of the given trees.
func expectWholeOrRefused(t *testing.T, trees ...map[string]string) {
	t.Helper()
	if _, err := results.Open("out"); err != nil {
		return
	}
	got := snapshot(t, "out")
	maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasPrefix(name, ".isogloss-writing") })
	if !slices.ContainsFunc(trees, func(tree map[string]string) bool { return maps.Equal(tree, got) }) {
		t.Fatal("the folder opens, but is a mixture of two trees")
	}
}

func TestKillAtRandomMomentsThenRerun(t *testing.T) {
	earlier, want := undisturbed(t)
	random, killed := seed.Stream(1, "kill"), 0
	for round := range 4 {
		t.Setenv("ISOGLOSS_CACHE", t.TempDir())
		if must(t, os.RemoveAll("out")); round%2 == 1 {
			restoreEarlier(t)
		}
		// Two kills among the tasks, two while files are staged, and one as they are moved.
		for _, moment := range []struct {
			pattern string
			most    int
		}{{entries(), 6}, {entries(), 14}, {"out/.isogloss-writing/*", 4}, {"out/.isogloss-writing/*", 12}, {"out/.isogloss-writing/journal.json", 1}} {
			p := start(t, runStudy()...)
			p.reach(moment.pattern, 1+random.IntN(moment.most))
			time.Sleep(time.Duration(random.IntN(300)) * time.Microsecond)
			if <-p.signal(syscall.SIGKILL).ended; !p.ProcessState.Success() {
				killed++
			}
			expectWholeOrRefused(t, earlier, want)
		}
		start(t, runStudy()...).expect(0)
		expectTree(t, "out", want)
	}
	if t.Logf("%d of 20 runs were killed before they ended", killed); killed == 0 {
		t.Error("that tests nothing")
	}
}

// A limit on the size of files fails a write halfway, as a full disk does, and needs no mount.
func TestFullDiskKeepsTheEarlierTree(t *testing.T) {
	needUnix(t)
	earlier, want := undisturbed(t)
	for _, message := range []string{"out is as it was", "cannot write to the cache"} {
		restoreEarlier(t)
		for _, blocks := range []int{1, 8} {
			startUnder(t, fmt.Sprint("ulimit -f ", blocks), runStudy()...).expect(1, message)
			expectTree(t, "out", earlier)
		}
		start(t, runStudy()...).expect(0)
		expectTree(t, "out", want)
		must(t, os.RemoveAll(filepath.Join(os.Getenv("ISOGLOSS_CACHE"), "tasks")))
	}
}

func TestDamagedCacheIsComputedAgain(t *testing.T) {
	_, want := undisturbed(t)
	random, cache := seed.Stream(1, "damage"), os.Getenv("ISOGLOSS_CACHE")
	for _, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return data[:random.IntN(len(data))] },
		func(data []byte) []byte { data[random.IntN(len(data))] ^= 1; return data },
	} {
		for _, share := range []float64{1, 0.5} {
			files := snapshot(t, cache)
			for _, name := range slices.Sorted(maps.Keys(files)) {
				if files[name] != "" && random.Float64() < share {
					must(t, os.WriteFile(filepath.Join(cache, name), damage([]byte(files[name])), 0o600))
				}
			}
			must(t, os.RemoveAll("out"))
			start(t, runStudy()...).expect(0)
			expectTree(t, "out", want)
		}
	}
}

func TestRunsAtOnceOnOneCacheAndOneFolder(t *testing.T) {
	earlier, want := undisturbed(t)
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	for range 2 { // cold, then cached so that they reach the folder together
		for _, p := range []*process{start(t, runStudy()...), start(t, runStudy(earlierSeeds)...), start(t, runStudy()...)} {
			p.expect(0)
		}
		if got := snapshot(t, "out"); !maps.Equal(got, earlier) {
			expectTree(t, "out", want)
		}
	}
}
