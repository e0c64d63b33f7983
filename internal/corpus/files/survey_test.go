package files

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/internal/testenv"
)

// rows fills a pattern's four verbs with a row number, a class, a speaker and a text.
func rows(header, pattern string) string {
	for i := range 12 {
		header += fmt.Sprintf(pattern, i, []string{"North", "South"}[i%2], fmt.Sprint("p", i%4), fmt.Sprint("This is what was said in recording ", i))
	}
	return header
}

// lines gives 30 lines, whose lengths follow from a step.
func lines(step int) (text string) {
	for i := range 30 {
		text += strings.Repeat("so ", 1+i*step%11) + "\n"
	}
	return text
}

func TestSurveyGuessesTheColumns(t *testing.T) {
	no, yes := false, true
	const header = "n,dialect,speaker,text\n"
	spoken, others := rows(header, "%v,%v,%v,%v\n"), rows(header, "%v,%v,x%v,%v\n")
	for name, c := range map[string]struct {
		files       files
		given, want Options
	}{
		"usual names":       {files{"a.csv": rows("id,Dialect,Speaker ID,Sentence\n", "%v,%v,%v,%v\n")}, Options{}, Options{Text: "Sentence", Label: "Dialect", Group: "Speaker ID"}},
		"unknown names":     {files{"a.csv": rows("n;kraj;kdo;věta\n", "%v;%v;%v;%v\n")}, Options{}, Options{Text: "věta", Label: "kraj", Group: "kdo"}},
		"no header":         {files{"a.txt": rows("", "%v\t%v\t%v\t%v\n")}, Options{}, Options{Format: "csv", Text: "4", Label: "2", Group: "3", Header: &no}},
		"row names":         {files{"a.csv": rows(",author,book,text\n", "%v,%v,%v,%v\n")}, Options{}, Options{Text: "text", Label: "author", Group: "book", Header: &yes}},
		"json":              {files{"a.jsonl": rows("", `{"n":%v,"meta":{"l1":%q,"user":%q},"essay":%q}`+"\n")}, Options{}, Options{Text: "essay", Label: "meta.l1", Group: "meta.user"}},
		"given label":       {files{"a.csv": rows("id,dialect,speaker,text\n", "%v,%v,%v,%v\n")}, Options{Label: "Speaker"}, Options{Text: "text", Label: "speaker"}},
		"a slip in a label": {files{"a.csv": rows("n,kraj,kdo,text\n12,north.,p0,Said.\n", "%v,%v,%v,%v\n")}, Options{}, Options{Text: "text", Label: "kraj", Group: "kdo"}},
		"one book each":     {files{"a.csv": "author,book_title,text\nA,x,a\nA,x,b\nB,y,c\n"}, Options{}, Options{Text: "text", Label: "author", Group: "book_title"}},
		"parts":             {files{"a.csv": "text,fold,y\na,train,0\nb,train,1\nc,test,0\nd,test,1\n"}, Options{}, Options{Text: "text", Label: "y", Part: "fold"}},
		"tables as .txt":    {files{"train.txt": rows("", "%v\t%v\t%v\t%v\n"), "dev.txt": rows("", "%v\t%v\tx%v\t%v\n"), "test.txt": "No labels."}, Options{}, Options{Format: "tsv", Text: "4", Label: "2", Group: "3", Header: &no}},
		"shared speakers":   {files{"train.csv": spoken, "test.csv": spoken}, Options{}, Options{Text: "text", Label: "dialect"}},
		"other speakers":    {files{"train.csv": spoken, "test.csv": others}, Options{}, Options{Text: "text", Label: "dialect", Group: "speaker"}},
		"transcripts":       {files{"A_x.txt": rows("", "%v\t%v\t%v\t%v\n"), "B_x.txt": rows("", "%v\t%v\t%v\t%v\n")}, Options{}, Options{Label: "1"}},
		"parties":           {files{"a.csv": rows("n,party,speaker,text\n", "%v,%v,%v,%v\n")}, Options{}, Options{Text: "text", Label: "party", Group: "speaker"}},
		"years":             {files{"a.csv": rows("year,author,text\n", "18%02[1]v,%[3]v,%[4]v\n")}, Options{}, Options{Text: "text", Label: "none", Number: "year"}},
		"degrees":           {files{"a.txt": rows("", "46.%[1]v5\t7.%[1]v5\t%[4]v\n")}, Options{}, Options{Format: "csv", Text: "3", Label: "none", Place: []string{"1", "2"}, Header: &no}},
		"coordinates":       {files{"a.csv": rows("Lng,Lat,text\n", "%[1]v,4.%[1]v5,%[4]v\n")}, Options{}, Options{Text: "text", Label: "none", Place: []string{"Lat", "Lng"}}},
		"in German":         {files{"a.csv": rows("Länge,Breite,text\n", "%[1]v,4.%[1]v5,%[4]v\n")}, Options{}, Options{Text: "text", Label: "none", Place: []string{"Breite", "Länge"}}},
		"segments":          {files{"a.csv": "seg_id,by,text\n1,man,a\n1,engine,b\n2,man,c\n2,engine,d\n"}, Options{}, Options{Text: "text", Label: "by", Pair: "seg_id"}},
		"aligned":           {files{"n.ref.A.cs": lines(1), "n.hyp.X.cs": lines(1), "n.hyp.Y.cs": lines(1), "n.src.en": lines(1)}, Options{}, Options{Language: "cs", Label: "word-2", Pair: "line"}},
		"as many lines":     {files{"A_x.txt": lines(1), "B_x.txt": lines(5)}, Options{}, Options{Label: "1"}},
		"folders":           {files{"A/x/1.txt": "a", "B/y/1.txt": "b"}, Options{}, Options{Label: "folder", Group: "subfolder"}},
	} {
		found, err := Survey(c.given, c.files.root(t))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(c.want, found.Options); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// The counts are those of `cut -f1 | sort | uniq -c` on the two files.
func TestSurveyOfDSLML(t *testing.T) {
	dir := testenv.Data(t, "dsl-ml-2024", "EN")
	found, err := Survey(Options{}, dir)
	if err != nil {
		t.Fatal(err)
	}
	wantRoots := []Root{{Path: filepath.Join(dir, "EN_train.tsv"), Part: "train"}, {Path: filepath.Join(dir, "EN_dev.tsv"), Part: "test"}}
	counts := map[string]int{}
	for _, text := range found.Corpus.Texts {
		counts[strings.Fields(text.ID)[0]+" "+text.Label]++
	}
	want := map[string]int{"train EN-GB": 755, "train EN-GB,EN-US": 273, "train EN-US": 1069, "test EN-GB": 211, "test EN-GB,EN-US": 76, "test EN-US": 312}
	if diff := cmp.Diff(wantRoots, found.Roots) + cmp.Diff(want, counts); diff != "" {
		t.Error(diff)
	}
}
