package feature_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/experiments/studytest"
)

const tableCorpus = "id,label,text\nt1,0,One fox ran. It hid.\nt2,1,Two owls sat.\nt3,0,Rain fell hard.\nt4,1,Bells were ringing.\n"

func TestATableIsReadAsItIsSaved(t *testing.T) {
	const spec = "corpora: {m: {path: c.csv, language: en}}\nexperiments: {scores: {kind: classify, folds: 2, seeds: [1], lengths: whole}}\n"
	const clean = "id,x,y\nt1,1.5,-2\nt2,0,4\nt3,0.001,5\nt4,7,6\n"
	for name, c := range map[string]struct{ table, set, want string }{
		"clean":             {clean, "", ""},
		"another order":     {"x,y,name\n7,6,row 4\n1e-3,5,row 3\n0,4,row 2\n1.5,-2,row 1\n", "key: name", ""},
		"German Excel":      {"\ufeffID;x;y\r\nt1;1,5;−2\r\nt2;0;4\r\nt3;0,001;5\r\nt4;7;6\r\n", "", ""},
		"R's write.table":   {"\"x\" \"y\"\n\"row 1\" 1.5 -2\n\"row 2\" 0 4\n\"row 3\" 0.001 5\n\"row 4\" 7 6\n", "", ""},
		"aligned columns":   {"id   x      y\nt1   1.5   -2 \nt2   0      4\nt3   0.001  5\nt4   7      6\n", "", ""},
		"no features":       {"id\nt1\nt2\nt3\nt4\n", "", "has no features"},
		"pandas' index":     {",id,x,y\n0,t1,1.5,-2\n1,t2,0,4\n2,t3,0.001,5\n3,t4,7,6\n", "", ""},
		"chosen columns":    {"id,x,note,y\nt1,1.5,a,-2\nt2,0,b,4\nt3,0.001,c,5\nt4,7,d,6\n", "columns: [x, y]", ""},
		"several corpora":   {"corpus,id,x,y\nn,t1,9,9\nm,t1,1.5,-2\nm,t2,0,4\nm,t3,0.001,5\nm,t4,7,6\n", "", ""},
		"ignored rows":      {clean + "t9,1,1\n", "unknown: ignore", ""},
		"an unknown text":   {clean + "t9,1,1\n", "", "has rows for t9, which corpus m lacks"},
		"a missing text":    {strings.Replace(clean, "t3,0.001,5\n", "", 1), "", "has no row for t3"},
		"a doubled text":    {clean + "t2,1,1\n", "", "n.csv:6: t2 has a second row"},
		"a missing value":   {strings.Replace(clean, "0.001", "NA", 1), "", `n.csv:4: column "x" has "NA"`},
		"thousands or not":  {"id;x\nt1;1,500\nt2;2,000\nt3;1\nt4;2\n", "", `column "x" has "1,500"`},
		"the label":         {"id,x,class\nt1,1,0\nt2,2,1\nt3,3,0\nt4,4,1\n", "", `the column "class" of n.csv holds what is to be predicted`},
		"a key that is not": {clean, "key: file", `has no column "file"`},
	} {
		t.Run(name, func(t *testing.T) {
			studytest.Folder(t, map[string]string{"c.csv": tableCorpus, "n.csv": c.table,
				"s.yaml": spec + "features: {f: {table: n.csv, " + c.set + "}}"})
			status, _, log := studytest.Command(t, "export", "s.yaml", "--out", "out")
			if (status == 0) != (c.want == "") || !strings.Contains(log, c.want) {
				t.Fatalf("status %d: %s", status, log)
			}
			if c.want == "" {
				if diff := cmp.Diff([][]float64{{1.5, -2}, {0, 4}, {0.001, 5}, {7, 6}}, exported(t, "f")); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestRowNumbersAndCodesOfTheLabelAreNoFeatures(t *testing.T) {
	texts, numbers := "id,label,text\n", "X,Unnamed: 0,id,x,female\n"
	for i := range 20 {
		texts += fmt.Sprintf("t%d,%c,Text number%d.\n", i, "MF"[i/10], i)
		numbers += fmt.Sprintf("%d,%d,t%d,%d,%d\n", i+1, 2*i, i, i%3, i/10)
	}
	studytest.Folder(t, map[string]string{"c.csv": texts, "n.csv": numbers, "bare.csv": strings.Replace(numbers, ",female", ",", 1),
		"s.yaml": "corpora: {m: {path: c.csv, language: en}}\nfeatures: {f: {table: n.csv}}\nexperiments: {scores: {kind: classify}}"})
	if status, _, log := studytest.Command(t, "export", "s.yaml", "--out", "out"); status == 0 || !strings.Contains(log, `"female"`) {
		t.Errorf("status %d: %s", status, log)
	}
	for set, want := range map[string]int{"features.f.table=bare.csv": 1, "features.f.columns=[X, x, female]": 3} {
		export(t, "s.yaml", "--set", set)
		if got := len(exported(t, "f")[0]); got != want {
			t.Errorf("%s gives %d features, want %d", set, got, want)
		}
	}
}

func TestATableOfTextsIsNotSpreadOverTheirParts(t *testing.T) {
	studytest.Folder(t, map[string]string{"c.csv": tableCorpus, "n.csv": "id,x\nt1,1\nt2,2\nt3,3\nt4,4\n",
		"s.yaml": "corpora: {m: {path: c.csv, language: en}}\ndocuments: {sentences: 1}\nfeatures: {f: {table: n.csv}}\n" +
			"experiments: {scores: {kind: classify, folds: 2, seeds: [1]}}"})
	if status, _, log := studytest.Command(t, "run", "s.yaml"); status == 0 || !strings.Contains(log, "only a part of a text") {
		t.Errorf("status %d: %s", status, log)
	}
}

func TestExportedCountsComeBackAsATable(t *testing.T) {
	studytest.Folder(t, map[string]string{"s.yaml": `corpora: {m: {synthetic: {}, language: en}}
documents: {sentences: 5}
features: {words: {top: 30}}
experiments: {scores: {kind: classify, seeds: [1], classes: [all], lengths: whole, show: []}}`})
	export(t, "s.yaml")
	before := exported(t, "words")
	if err := os.Rename("out/features/words.csv", "mine.csv"); err != nil {
		t.Fatal(err)
	}
	export(t, "s.yaml", "--set", "features={mine: {table: mine.csv}}")
	if diff := cmp.Diff(before, exported(t, "mine")); diff != "" {
		t.Error(diff)
	}
}

func TestATableOfFrequenciesIsClusteredAndClassified(t *testing.T) {
	names := []string{"Ash_one", "Ash_two", "Birch_one", "Birch_two"}
	rows := [][]float64{{50, 30, 20}, {54, 28, 18}, {40, 44, 16}, {36, 42, 22}}
	byRow, counts, byColumn := "text,the,and,of\n", "text\tthe\tand\tof\n", `"`+strings.Join(names, `" "`)+"\"\n"
	for i, row := range rows {
		byRow += fmt.Sprintf("%s,%v,%v,%v\n", names[i], row[0]/100, row[1]/100, row[2]/100)
		counts += fmt.Sprintf("%s\t%v\t%v\t%v\n", names[i], row[0]*float64(i+1), row[1]*float64(i+1), row[2]*float64(i+1))
	}
	for j, word := range []string{"the", "and", "of"} {
		byColumn += fmt.Sprintf("%q %v %v %v %v\n", word, rows[0][j]/10, rows[1][j]/10, rows[2][j]/10, rows[3][j]/10)
	}
	// Burrows's Delta on the two most frequent words, whose variances are 212/3 and 200/3.
	want := (4/math.Sqrt(212.0/3) + 2/math.Sqrt(200.0/3)) / 2
	for _, content := range []string{byRow, counts, byColumn, "   " + strings.ReplaceAll(byColumn, " ", "   ")} {
		studytest.Folder(t, map[string]string{"f.txt": content, "s.yaml": `corpora: {m: {frequencies: f.txt, language: en}}
features: {words: {top: 2}}
experiments:
  tree: {kind: cluster, distances: [delta], show: []}
  scores: {kind: classify, models: [delta], folds: 2, seeds: [1], show: []}`})
		tree := studytest.Run(t, "s.yaml")
		if got := studytest.Rows(t, tree, "tree/distances.csv", "text=Ash_one", "other=Ash_two")[0]["value"].Float(); math.Abs(got-want) > 1e-5 {
			t.Errorf("Delta is %v, want %v, for\n%s", got, want, content)
		}
		if got := studytest.Rows(t, tree, "scores/summary.csv", "metric=accuracy", "classes=Ash+Birch")[0]["mean"].Float(); got != 1 {
			t.Errorf("the accuracy is %v for\n%s", got, content)
		}
	}
	if err := os.WriteFile("tags.csv", []byte(strings.Replace(byRow, "the,and,of", "the_DT,and_CC,of_IN", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	for set, want := range map[string]string{
		"corpora.m.frequencies=tags.csv":     "say `texts: rows`",
		"experiments.sizes={kind: describe}": "describe needs texts", "features.words.of=chars": "has no texts",
	} {
		if status, _, log := studytest.Command(t, "run", "s.yaml", "--set", set); status != 2 || !strings.Contains(log, want) {
			t.Errorf("status %d: %s", status, log)
		}
	}
}
