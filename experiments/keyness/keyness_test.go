package keyness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/corpus/synthetic"
)

const syntheticSpec = `name: test
corpora:
  en: {synthetic: {seed: 1}, language: en}
experiments:
  keys: {kind: keyness, classes: [all]}
`

func TestEachClassAgainstTheRestFindsItsMarkers(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": syntheticSpec})
	tree := studytest.Run(t, "spec.yaml", "--set", "quotations=true")
	for class, label := range synthetic.Classes() {
		var found []string
		for _, row := range studytest.Rows(t, tree, "keys/keyness.csv", "first="+label, "favours="+label, "significant=true") {
			found = append(found, row["feature"].Text)
		}
		slices.Sort(found)
		if want := slices.Sorted(slices.Values(synthetic.Markers(class))); !slices.Equal(found, want) {
			t.Errorf("%s: found %q, want %q", label, found, want)
		}
	}
	if !tree.Has("figures/keys-shift-en-words.png") || !tree.Has("tables/keys-concordance.csv") {
		t.Errorf("got %q", tree.Names())
	}
	null := studytest.Run(t, "spec.yaml", "--set", "corpora.en.synthetic.strength=0")
	if rows := studytest.Rows(t, null, "tables/keys-overview.csv", "significant=0"); len(rows) != 3 {
		t.Errorf("with nothing planted, %d of 3 comparisons found nothing", len(rows))
	}
	if studytest.Run(t, "spec.yaml").Has("tables/keys-concordance.csv") {
		t.Error("the corpus is quoted although quotations are off")
	}
}

// Each of A's texts has "often" in three of its four segments, and B's in one, though 8 times.
func TestZetaCountsSegmentsAndTestsUnits(t *testing.T) {
	texts := "text,label\n"
	for i := range 24 {
		words := make([]string, 43) // the last three fill no segment
		for at := range words {
			switch words[at] = fmt.Sprint("w", i, "x", at); {
			case i < 12 && at%10 == 0 && at != 30, i >= 12 && at < 8:
				words[at] = "often"
			case i == 0 && at%10 == 5:
				words[at] = "habit"
			}
		}
		texts += strings.Join(words, " ") + "," + "AB"[i/12:][:1] + "\n"
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts,
		"spec.yaml": "corpora: {en: {path: texts.csv, language: en}}\nexperiments: {keys: {kind: keyness, measure: zeta, segment: 10}}"})
	tree := studytest.Run(t, "spec.yaml", "--set", "experiments.keys.fdr=0.2")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=often", "rank=1", "favours=A", "first_share=0.7500", "second_share=0.2500", "zeta=0.5000", "significant=true")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=habit", "rank=2", "zeta=0.0833", "significant=false")
	if figure, err := tree.Read("figures/keys-zeta-en-words.svg"); err != nil || !strings.Contains(string(figure), "often *") || strings.Contains(string(figure), "habit *") {
		t.Errorf("the figure should star often alone (%v)", err)
	}
	studytest.Rows(t, studytest.Run(t, "spec.yaml", "--set", "experiments.keys.measure=rate"), "keys/keyness.csv", "feature=often", "favours=B", "zeta=0.5000")
	if long := studytest.Run(t, "spec.yaml", "--set", "experiments.keys.segment=50"); !strings.Contains(fmt.Sprint(long.Manifest.Experiments[0].Warnings), "lower `segment`") {
		t.Errorf("the warnings are %q", long.Manifest.Experiments[0].Warnings)
	}
}

func TestManyClassesAreEachComparedWithTheRest(t *testing.T) {
	texts := "text,label\n"
	for i := range 22 {
		texts += fmt.Sprintf("the a%d b%[1]d,c%d\n", i, i/2)
	}
	studytest.Folder(t, map[string]string{"texts.csv": texts, "spec.yaml": "corpora: {en: {path: texts.csv, language: en}}\nexperiments: {keys: {kind: keyness}}"})
	tree := studytest.Run(t, "spec.yaml")
	if rows := studytest.Rows(t, tree, "keys/keyness.csv", "feature=the"); len(rows) != 11 || rows[0]["second"].Text != "the rest" {
		t.Errorf("got %v", rows)
	}
}

const ownSpec = `name: test
corpora:
  en: {path: texts.csv, language: en, text: text, label: label, group: group}
features:
  words: {of: words, ngrams: [2, 2]}
  chars: {of: chars, ngrams: [4, 4]}
  pos: {of: pos, ngrams: [2, 2]}
  masked: {mask: entities}
experiments:
  keys: {kind: keyness}
`

// ownTexts has 12 authors a class. A's all have "Old Dogs" and "Brussels", and one of B's alone has "fox".
func ownTexts() string {
	texts := "text,label,group\n"
	for i := range 48 {
		extra := ""
		if i%12 == 0 {
			extra = strings.Repeat(" We saw fox.", 20)
		}
		texts += fmt.Sprintf("We like old DOGS in Brussels. %d saw %[1]d.,A,a%d\nWe like them. We saw %[1]d.%[3]s,B,b%[2]d\n", i, i%12, extra)
	}
	return texts
}

func TestAnyFeatureSetIsCountedAndQuoted(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": ownSpec, "texts.csv": ownTexts()})
	tree := studytest.Run(t, "spec.yaml", "--set", "quotations=true")
	// A has 48 texts of 9 words, so 48 in 432.
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=old dogs", "first_count=48", "first_rate=1111.111", "first_units=12", "significant=true")
	if fox := studytest.Rows(t, tree, "keys/keyness.csv", "feature=saw fox", "significant=false")[0]; fox["g2"].Float() < 50 {
		t.Errorf("one author's habit should have a high G²: %v", fox)
	}
	for _, row := range studytest.Rows(t, tree, "tables/keys-keys.csv") {
		studytest.Rows(t, tree, "tables/keys-concordance.csv", "features="+row["features"].Text, "feature="+row["feature"].Text, "class="+row["more in"].Text)
	}
	studytest.Rows(t, tree, "tables/keys-concordance.csv", "feature=dogs in", "match=DOGS in", "before=We like old ")
	studytest.Rows(t, tree, "tables/keys-concordance.csv", "feature=ADP PROPN", "match=in Brussels")
	studytest.Rows(t, tree, "tables/keys-concordance.csv", "features=masked", "match=Brussels")
	for _, row := range studytest.Rows(t, tree, "tables/keys-concordance.csv", "features=chars") {
		// A sentence starts with a space that is not in the text.
		if match := strings.ReplaceAll(row["match"].Text, " ", "·"); match != row["feature"].Text && (row["before"].Text != "" || "·"+match != row["feature"].Text) {
			t.Errorf("got %v", row)
		}
	}
}

// The ranking lies in the cache's folder, which a cached result names.
func TestAMovedCacheStillGivesTheRanking(t *testing.T) {
	studytest.Folder(t, map[string]string{"spec.yaml": ownSpec, "texts.csv": ownTexts()})
	before, after := filepath.Join(t.TempDir(), "cache"), filepath.Join(t.TempDir(), "cache")
	t.Setenv("ISOGLOSS_CACHE", before)
	studytest.Run(t, "spec.yaml")
	if err := os.Rename(before, after); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ISOGLOSS_CACHE", after)
	studytest.Rows(t, studytest.Run(t, "spec.yaml"), "keys/keyness.csv", "feature=old dogs", "first_count=48")
}
