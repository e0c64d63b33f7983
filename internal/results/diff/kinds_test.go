package diff_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/mt/enginetest"
	"github.com/isogloss/isogloss/internal/results/diff"
	"github.com/isogloss/isogloss/pkg/results"
)

func TestDescribeAndPipeline(t *testing.T) {
	enter(t, "speakers: 8", "x: {kind: describe, permutations: 19}, stages: {kind: pipeline}")
	first := run(t)
	expect(t, first, run(t, "x.permutations=99"), "", diff.Same)
	expect(t, first, run(t, "corpora.en.synthetic.seed=2"), "std", diff.Noise)
	expect(t, first, run(t, "corpora.en.synthetic.speakers=60"), "tokens", diff.Changed)
	faulty := run(t)
	must(0, os.WriteFile(filepath.Join(faulty.Dir, faulty.Manifest.Experiments[1].Figures[0].Path+".svg"), nil, 0o666))
	expect(t, first, faulty, "file", diff.Changed)
}

func TestUsageAndKeyness(t *testing.T) {
	enter(t, "", "x: {kind: usage, classes: [[Coast, Hills]], seeds: [1, 2], deals: 4, epochs: 4, dimensions: 32}, y: {kind: keyness, classes: [[Coast, Hills]]}")
	planted := run(t)
	expect(t, planted, run(t, "x.seeds=[3, 4]"), "words overlap", diff.Noise)
	expect(t, planted, run(t, "corpora.en.synthetic.seed=2"), "", diff.Noise)
	expect(t, planted, run(t, "corpora.en.synthetic.strength=0"), "", diff.Changed)
	studytest.Select(t, must(diff.AcrossSeeds(planted)).Table(), "experiment=x", "metric=stability")
}

func TestScore(t *testing.T) {
	enter(t, "", `x: {kind: score, language: fr, source: "builtin:synthetic/test.en", expect: formal,
  systems: {s: "builtin:synthetic/polite.fr"},
  formal-reference: "builtin:synthetic/formal.fr", informal-reference: "builtin:synthetic/informal.fr"}`)
	polite, wavering := run(t), run(t, "x.systems.s=builtin:synthetic/wavering.fr")
	expect(t, polite, run(t), "", diff.Same)
	rows := expect(t, polite, wavering, "m-acc", diff.Changed).Table()
	// The kind's own paired test must give about the same interval.
	both := run(t, "x.systems.t=builtin:synthetic/wavering.fr")
	for _, metric := range []string{"bleu", "chrf", "m-acc", "formal"} {
		got, want := studytest.Select(t, rows, "metric="+metric, "basis=segments")[0], studytest.Rows(t, both, "x/comparisons.csv", "metric="+metric)[0]
		if ratio := (got["high"].Float() - got["low"].Float()) / (want["high"].Float() - want["low"].Float()); !(ratio > 0.9 && ratio < 1.15) {
			t.Errorf("%s: got %v, want about %v", metric, got, want)
		}
	}
}

func TestRegisterSetsAndRatingSheets(t *testing.T) {
	enter(t, "", `x: {kind: register-sets, languages: {fr: "builtin:synthetic/pairs.tsv"}},
  y: {kind: ratings, segments: 10, source: "builtin:synthetic/test.en", systems: {s: "builtin:synthetic/polite.fr"}}`)
	first := run(t)
	expect(t, first, run(t, "x.seed=2", "experiments.y.seed=2"), "", diff.Same, diff.Noise)
	expect(t, first, run(t, "x.test=0.4"), "test", diff.Changed)
	expect(t, first, run(t, "experiments.y.segments=20"), "file", diff.Same, diff.Changed)
}

func TestRatings(t *testing.T) {
	enter(t, "", `x: {kind: ratings, segments: 60, source: "builtin:synthetic/test.en", systems: {s: "builtin:synthetic/polite.fr"}}`)
	sheet := string(must(run(t).Read("local/x/for-raters/sheet.csv")))
	// The answers are synthetic: the first few translations are inadequate.
	rated := func(inadequate int) *results.Tree {
		filled := strings.ReplaceAll(strings.Replace(sheet, ",,,,", ",little,good,formal,", inadequate), ",,,,", ",all,good,formal,")
		must(0, os.WriteFile("filled.csv", []byte(filled), 0o666))
		return run(t, "x.sheets=filled.csv")
	}
	good := rated(6)
	expect(t, good, rated(8), "rated-adequate", diff.Noise)
	expect(t, good, rated(40), "rated-adequate", diff.Changed)
}

func TestAdapt(t *testing.T) {
	enginetest.Use(t)
	var pairs strings.Builder
	for i := range 300 {
		fmt.Fprintf(&pairs, "you see the boat %[1]d\tvous voyez le bateau %[1]d\nyou see the boat %[1]d\ttu vois le bateau %[1]d\n", i)
	}
	studytest.Folder(t, map[string]string{"a.tsv": pairs.String(), "b.tsv": strings.Replace(pairs.String(), "tu vois le", "tu aperçois un", 150),
		"s.yaml": "experiments: {x: {kind: adapt, pairs: 60, rounds: 1, held-out: 0.3, languages: {fr: {model: toy, text: a.tsv}}}}"})
	first, again := run(t), run(t)
	must(0, os.RemoveAll(filepath.Join(again.Dir, "x", "local"))) // as in a checkout
	expect(t, first, again, "", diff.Same)
	expect(t, first, run(t, "x.seed=2"), "bleu", diff.Noise) // although the control takes up the other register
	c := must(diff.Compare(first, run(t, "x.languages.fr.text=b.tsv")))
	studytest.Select(t, c.Table(), "model=informal", "classes=informal", "metric=bleu", "basis=segments", "verdict=changed")
}
