package diff_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const classify = "x: {kind: classify, classes: [all], seeds: [1, 2, 3], folds: 5, show: []}"

func TestSeedsAloneAreNoise(t *testing.T) {
	designs := []struct {
		corpus, documents string
		seeds             int
	}{
		{"speakers: 8, texts: 3, sentences: 12", "{}", 5},
		{"speakers: 8, texts: 3, sentences: 12", "{}", 2},
		{"speakers: 8, texts: 3, sentences: 12, strength: 0", "{}", 2},
		{"speakers: 2, texts: 12, sentences: 12", "{sentences: 12, shuffle: true}", 3},
		{"speakers: 60, texts: 1, sentences: 4", "{sentences: 12}", 3},
	}
	alarms, next := 0, 0
	for _, design := range designs {
		enter(t, design.corpus, classify)
		reseeded := func() *results.Tree {
			var seeds []string
			for range design.seeds {
				next++
				seeds = append(seeds, fmt.Sprint(next))
			}
			return run(t, "x.documents="+design.documents, "x.seeds=["+strings.Join(seeds, ",")+"]")
		}
		for range 40 / len(designs) {
			c := must(diff.Compare(reseeded(), reseeded()))
			if score := c.Rows[0]; score.Verdict == diff.Same || math.IsNaN(score.P) {
				t.Fatalf("nothing was tested for %v:\n%s", design, c.Table().Text())
			}
			if c.Failed() {
				alarms++
			}
		}
	}
	if t.Logf("%d alarms in 40 pairs", alarms); alarms > 2 {
		t.Error("want at most 2")
	}
}

func TestFewerFunctionWordsAreChanged(t *testing.T) {
	for _, design := range []struct{ corpus, seeds, basis string }{
		{"", "[1, 2, 3]", "groups, seeds"},
		{"", "[4, 5, 6]", "groups, seeds"},
		{"", "[4]", "groups, seeds"},
	} {
		enter(t, design.corpus, classify)
		// The synthetic corpus has but 25 function words, so the cut goes deeper than 20.
		c := expect(t, run(t), run(t, "features.function-words.top=3", "x.seeds="+design.seeds), "f1", diff.Changed)
		if score := c.Rows[0]; score.Basis != design.basis || !(score.Low < score.B-score.A && score.High < 0) {
			t.Errorf("%v gave %+v", design, score)
		}
	}
}

func TestOneSeedOnEachSide(t *testing.T) {
	enter(t, "", classify)
	first := run(t, "x.seeds=[1]")
	studytest.Select(t, expect(t, first, run(t, "x.seeds=[2]"), "f1", diff.Noise).Table(), "metric=f1", "basis=untested")
	cut := run(t, "x.seeds=[2]", "features.function-words.top=1")
	studytest.Select(t, expect(t, first, cut, "f1", diff.Changed).Table(), "basis=groups, one seed")
}

func TestTwentyFunctionWordsOnTheRealCorpus(t *testing.T) {
	testenv.Data(t, "dialects")
	studytest.Folder(t, map[string]string{"s.yaml": `corpora: {en: {dataset: dialects, language: en}}
features: {function-words: {lexicon: "dataset:dialects/features/function_words_en"}}
experiments: {x: {kind: classify, seeds: [1, 2], show: []}}`})
	all := run(t)
	expect(t, all, run(t, "features.function-words.top=20"), "f1", diff.Changed)
	expect(t, all, run(t, "x.seeds=[3, 4]"), "", diff.Noise)
}

func TestOneDifferingPrediction(t *testing.T) {
	enter(t, "", classify+", y: {kind: describe, permutations: 0}")
	faulty := run(t)
	edit(faulty, "x/predictions.csv.gz", func(record *table.Table) {
		guess := &record.Rows[0][record.Index("predicted")]
		guess.Text = map[bool]string{true: "Hills", false: "Coast"}[guess.Text == "Coast"]
	})
	for _, setting := range []string{"name=other", "experiments.y.seed=2", "x.seeds=[1, 7]"} {
		if c := expect(t, faulty, run(t, setting), "f1", diff.Changed); !strings.Contains(fmt.Sprint(c.Notes), "edited after the run: x/predictions") {
			t.Errorf("the notes are %q", c.Notes)
		}
	}
	expect(t, faulty, run(t, "x.top-features=30"), "f1", diff.Noise)
}

// A hundred folds or seeds are still the same few documents.
func TestMoreRunsAreNoMoreDocuments(t *testing.T) {
	enter(t, "speakers: 30, texts: 1, sentences: 12", classify)
	width := func(settings ...string) float64 {
		score := must(diff.Compare(run(t, settings...), run(t, append(settings, "features.function-words.top=5")...))).Rows[0]
		return score.High - score.Low
	}
	if few, many := width(), width("x.folds=30", "x.seeds=[1,2,3,4,5,6,7,8,9,10,11,12]"); many < 0.75*few {
		t.Errorf("the interval shrinks from %.3f to %.3f", few, many)
	}
}

func TestSpreadAgreesWithTheSummary(t *testing.T) {
	enter(t, "", classify)
	tree := run(t, "features.words={of: words, top: 3}")
	spread := must(diff.AcrossSeeds(tree)).Table()
	agree := func(got, want table.Cell) {
		t.Helper()
		if !(math.Abs(got.Float()-want.Float()) < 3e-6) {
			t.Errorf("got %s, want %s in\n%s", got.Text, want.Text, spread.Text())
		}
	}
	got, want := studytest.Select(t, spread, "metric=f1")[0], studytest.Rows(t, tree, "x/summary.csv", "metric=f1")[0]
	for _, column := range []string{"mean", "sd", "n"} {
		agree(got[column], want[column])
	}
	got = studytest.Select(t, spread, "item=less words")[0]
	agree(got["mean"], studytest.Rows(t, tree, "x/comparisons.csv")[0]["difference"])
	agree(got["agreement"], table.Cell{Text: "1"})
	agree(studytest.Select(t, spread, "item=Hills", "metric=weights overlap")[0]["n"], table.Cell{Text: "3"})
}
