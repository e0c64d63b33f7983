package cluster_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func novelsSpec(t testing.TB, options string) map[string]string {
	return map[string]string{"s.yaml": fmt.Sprintf("corpora: {main: {path: %q, language: en}}\nexperiments: {e: {kind: cluster, %s}}",
		testenv.Data(t, "british-fiction", "corpus"), options)}
}

// With its 300 most frequent words, stylo 0.7.7 finds the same.
func TestNovelsClusterByAuthor(t *testing.T) {
	studytest.Folder(t, novelsSpec(t, "distances: [delta, cosine-delta, eder, argamon, minmax], show: []"))
	tree := studytest.Run(t, "s.yaml")
	for _, row := range studytest.Rows(t, tree, "e/summary.csv") {
		if row["texts"].Text != "24" || row["own_neighbour"].Text != "24" {
			t.Errorf("got %v", row)
		}
	}
	studytest.Rows(t, tree, "e/summary.csv", "distance=cosine-delta", "classes=9", "own_consensus_branch=9")
	// stylo splits words at apostrophes, so its 0.7039 is met only nearly.
	if row := studytest.Rows(t, tree, "e/distances.csv", "distance=delta", "text=ABronte_Agnes", "other=ABronte_Tenant")[0]; math.Abs(row["value"].Float()-0.7039) > 0.03 {
		t.Errorf("got %v", row)
	}
}

// BenchmarkConsensus reads the 26 novels and draws their consensus tree, which takes stylo 15 CPU seconds.
func BenchmarkConsensus(b *testing.B) {
	studytest.Folder(b, novelsSpec(b, "show: [consensus]"))
	for b.Loop() {
		b.Setenv("ISOGLOSS_CACHE", b.TempDir())
		studytest.Run(b, "s.yaml")
	}
}

// Each text is ten words, of which a are "a" and the rest "b".
func tiny() map[string]string {
	files := map[string]string{"s.yaml": "corpora: {main: {path: texts, language: en}}\nexperiments: {e: {kind: cluster, distances: [delta, minmax]}}"}
	for name, a := range map[string]int{"X_1": 1, "X_2": 2, "Y_1": 7, "Y_it's": 10} {
		files["texts/"+name+".txt"] = strings.Repeat("a ", a) + strings.Repeat("b ", 10-a)
	}
	return files
}

func TestDistancesAndMapsOfATinyCorpus(t *testing.T) {
	studytest.Folder(t, tiny())
	tree := studytest.Run(t, "s.yaml")
	// The rates of "a" have the variance 18; min-max is 1 − (1 + 8) / (2 + 9).
	for distance, want := range map[string]float64{"delta": 1 / math.Sqrt(18), "minmax": 2. / 11} {
		if got := studytest.Rows(t, tree, "e/distances.csv", "distance="+distance, "text=X_1", "other=X_2")[0]["value"].Float(); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s is %v, want %v", distance, got, want)
		}
	}
	// The texts lie on a line, so scaling gives their z-scores back, and the component √2 times those.
	z := 5 / math.Sqrt(18)
	scaled, projected := studytest.Rows(t, tree, "e/mds.csv", "distance=delta", "text=Y_it's")[0], studytest.Rows(t, tree, "e/pca.csv", "text=Y_it's")[0]
	if math.Abs(scaled["dimension1"].Float()-z) > 1e-3 || math.Abs(math.Abs(projected["pc1"].Float())-math.Sqrt2*z) > 1e-3 {
		t.Errorf("got %v and %v", scaled, projected)
	}
	if newick, err := tree.Read("e/consensus-main-words-delta.nwk"); !regexp.MustCompile(`^\(\(X_1,X_2\)[.\d]+,.*'Y_it''s'`).Match(newick) {
		t.Errorf("got %s, %v", newick, err)
	}
}

const synthetic = "corpora: {en: {synthetic: {seed: 1, speakers: 4, strength: 0.3}, language: en}}\nfeatures: {words: {lexicon: function-words}}\nexperiments: {e: {kind: cluster, by: group, show: [tree]}}"

func TestDisputedTextsAreShownAndChangeNothing(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": synthetic})
	without, with := studytest.Run(t, "s.yaml"), studytest.Run(t, "s.yaml", "--set", "corpora.en.synthetic.disputed=true")
	for _, name := range []string{"e/distances.csv", "e/pca.csv", "e/loadings.csv"} {
		rows := fmt.Sprint(studytest.Rows(t, with, name))
		if slices.ContainsFunc(studytest.Rows(t, without, name), func(row studytest.Row) bool { return !strings.Contains(rows, fmt.Sprint(row)) }) {
			t.Errorf("disputed texts changed %s", name)
		}
	}
	studytest.Rows(t, with, "e/neighbours.csv", "text=synthetic-one-hand", "label=", "neighbour_label=Plains")
	if svg, _ := with.Read("figures/e-ward-en-words-cosine-delta.svg"); !strings.Contains(string(svg), ">synthetic-one-hand<") || !strings.Contains(string(svg), ">disputed<") {
		t.Error("the tree does not mark the disputed text")
	}
}

func TestASamplesNeighbourIsFromAnotherText(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": synthetic})
	rows := studytest.Rows(t, studytest.Run(t, "s.yaml", "--set", "experiments.e.documents={sentences: 50}"), "e/neighbours.csv")
	for _, row := range rows {
		if whole, _, cut := strings.Cut(row["text"].Text, "#"); !cut || len(rows) != 36 || strings.HasPrefix(row["neighbour"].Text, whole+"#") {
			t.Fatalf("got %v among %d", row, len(rows))
		}
	}
}

func TestMistakesNameARemedy(t *testing.T) {
	studytest.Folder(t, tiny())
	for set, want := range map[string]string{"distances=[cosine]": "cosine-delta", "by=class": "add texts", "consensus=[100]": "[100, 200, 300]"} {
		if status, _, log := studytest.Command(t, "run", "s.yaml", "--set", "experiments.e."+set); status == 0 || !strings.Contains(log, want) {
			t.Errorf("%s gave %d: %s", set, status, log)
		}
	}
}

// sources returns a table of synthetic texts. Each source has words of its own, and its label says nothing of them.
func sources(count, texts int) string {
	random, rows := seed.Stream(1), "label,group,text\n"
	for i := range count * texts {
		source := i / texts
		rows += fmt.Sprintf("%c,source %d,", 'A'+source%2, source)
		for range 2000 {
			word := random.IntN(300)
			if random.IntN(4) == 0 {
				word = 300 + 20*source + random.IntN(40) // half of them are the next source's too
			}
			rows += fmt.Sprintf("%c%co ", 'a'+word/26, 'a'+word%26)
		}
		rows += "\n"
	}
	return rows
}

func TestAgreementIsCountedAcrossGroups(t *testing.T) {
	studytest.Folder(t, map[string]string{"t.csv": sources(4, 3),
		"s.yaml": "corpora: {main: {path: t.csv, group: group, language: en}}\nexperiments: {e: {kind: cluster, show: []}}"})
	tree := studytest.Run(t, "s.yaml")
	// Each text lies nearest to one of its group, and then to one of the next source, which has the other label.
	if row := studytest.Rows(t, tree, "e/summary.csv", "texts=12", "own_neighbour=0")[0]; row["adjusted_rand"].Float() > 0 {
		t.Errorf("got %v", row)
	}
	firm := slices.DeleteFunc(studytest.Rows(t, tree, "e/branches.csv"), func(row studytest.Row) bool {
		return row["support"].Float() < 0.9 || strings.Count(row["texts"].Text, "|") != 2
	})
	if len(firm) != 4 {
		t.Errorf("want a firm branch for each source, got %v", studytest.Rows(t, tree, "e/branches.csv"))
	}
}

func TestSamplesOfOneSourceHaveNoFirmBranch(t *testing.T) {
	studytest.Folder(t, map[string]string{"t.csv": sources(1, 12),
		"s.yaml": "corpora: {main: {path: t.csv, language: en}}\nexperiments: {e: {kind: cluster, show: []}}"})
	branches, err := studytest.Run(t, "s.yaml").Table("e/branches.csv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range branches.Rows {
		if row[len(row)-1].Float() >= 0.9 {
			t.Errorf("got %v", row)
		}
	}
}
