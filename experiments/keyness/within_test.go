package keyness_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// filler returns so many synthetic words.
func filler(name string, words int) (text string) {
	random := seed.Stream(1, name)
	for range words {
		text += fmt.Sprintf("w%c%c ", 'a'+random.IntN(10), 'a'+random.IntN(10))
	}
	return text
}

func withinSpec(keys string) string {
	return "corpora: {main: {path: t.csv, language: en, text: text, label: label, " + keys + "}}\nexperiments: {keys: {kind: keyness}}"
}

// Four fifths of A are verse, and of B prose. Verse has `rhyme`, and A has `aye`.
func TestCovariatesKeepOnlyWhatHoldsWithinThem(t *testing.T) {
	rows := "text,label,genre,sex\n"
	for i := range 80 {
		verse := min(1, i/2%5) ^ i%2
		rows += fmt.Sprintf("%s%s%s,%c,g%d,s%d\n", filler(fmt.Sprint(i), 300), strings.Repeat("rhyme ", verse*(8+i%3)), strings.Repeat("aye ", 6-5*(i%2)),
			'A'+i%2, verse, i%2)
	}
	studytest.Folder(t, map[string]string{"t.csv": rows, "genre.yaml": withinSpec("group: none, covariates: [genre]"), "sex.yaml": withinSpec("group: none, covariates: [sex]")})
	tree := studytest.Run(t, "genre.yaml")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=aye", "significant=true", "favours=A")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=rhyme", "significant=false")
	studytest.Rows(t, tree, "tables/keys-covariates.csv", "significant with=1", "without=2", "only without=rhyme")
	tree = studytest.Run(t, "sex.yaml")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=aye", "significant=")
	if warnings := fmt.Sprint(tree.Manifest.Experiments[0].Warnings); !strings.Contains(warnings, "nothing to compare") {
		t.Errorf("the warnings are %s", warnings)
	}
}

// The items differ widely in `the`, and each one's version in A has one more than its three in B.
func TestPairsFindWhatTheItemsDrown(t *testing.T) {
	rows := "text,label,item\n"
	for item := range 60 {
		for version, label := range "ABBB" {
			more := max(0, 1-version)
			rows += fmt.Sprintf("%s%s,%c,i%d\n", filler(fmt.Sprint(item, version), 60-item%20-more), strings.Repeat("the ", item%20+more), label, item)
		}
	}
	studytest.Folder(t, map[string]string{"t.csv": rows, "paired.yaml": withinSpec("pair: item"), "apart.yaml": withinSpec("group: item")})
	if keys := studytest.Rows(t, studytest.Run(t, "paired.yaml"), "keys/keyness.csv", "significant=true"); keys[0]["feature"].Text != "the" || keys[0]["p"].Float() > 1e-10 {
		t.Errorf("the first key word is %v", keys[0])
	}
	studytest.Rows(t, studytest.Run(t, "apart.yaml"), "keys/keyness.csv", "feature=the", "significant=false")
}

// A sign test over the segments finds 13 words, these among them.
func TestHumanAndMachineFrenchDiffer(t *testing.T) {
	rows := "text\tlabel\titem\n"
	for _, name := range []string{"ref.A", "hyp.Online-W"} {
		content, err := os.ReadFile(testenv.Data(t, "wmt22", "generaltest2022.de-fr."+name+".fr"))
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(strings.TrimSpace(string(content)), "\n") {
			rows += fmt.Sprintf("%s\t%s\ti%d\n", strings.ReplaceAll(line, `"`, ""), name[:3], i)
		}
	}
	studytest.Folder(t, map[string]string{"t.tsv": rows, "spec.yaml": strings.NewReplacer("t.csv", "t.tsv", "language: en", "language: fr").Replace(withinSpec("pair: item"))})
	tree := studytest.Run(t, "spec.yaml")
	for _, word := range []string{"vous", "cela"} {
		studytest.Rows(t, tree, "keys/keyness.csv", "feature="+word, "significant=true")
	}
}

// The same sentences go to texts of two in A, and of four in B.
func TestTheEndsOfSentencesAreNoKeyFeature(t *testing.T) {
	rows := "text,label\n"
	for i := range 300 {
		var sentences []string
		for k := range 2 + 2*(i%2) {
			sentences = append(sentences, "The "+filler(fmt.Sprint(i, k), 6)+"end.")
		}
		rows += fmt.Sprintf("%s,%c\n", strings.Join(sentences, " "), 'A'+i%2)
	}
	studytest.Folder(t, map[string]string{"t.csv": rows,
		"spec.yaml": withinSpec("group: none") + "\nfeatures: {pos: {of: pos, ngrams: [1, 3]}, chars: {of: chars, ngrams: [2, 3]}}"})
	tree := studytest.Run(t, "spec.yaml")
	studytest.Rows(t, tree, "keys/keyness.csv", "feature=PUNCT SNTSEP", "first_count=300", "second_count=600")
	if sets := studytest.Rows(t, tree, "tables/keys-overview.csv", "significant=0"); len(sets) != 2 {
		t.Errorf("only %v have no key feature", sets)
	}
}
