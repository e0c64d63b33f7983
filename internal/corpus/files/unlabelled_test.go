package files

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func named(texts []corpus.Text) (lines []string) {
	for _, text := range texts {
		lines = append(lines, text.ID+": "+text.Label+strings.Join(text.Sentences, "|"))
	}
	return lines
}

func TestEveryRowAndLineIsAnUnlabelledText(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		options Options
		want    []string
	}{
		"a.txt":   {"One, two.\n\n‘Three.’\n", Options{Unit: "line"}, []string{"a.txt line 1: One, two.", "a.txt line 2: ", `a.txt line 3: "Three."`}},
		"a.csv":   {"id,text,remark\n1,a,something longer\n2,,x\n", Options{}, []string{"a.csv row 1: a", "a.csv row 2: "}},
		"b.csv":   {"id,fr,en\n1,a,long\n", Options{Text: "fr"}, []string{"b.csv row 1: a"}},
		"c.csv":   {"text\nWell, yes\nNo\n", Options{}, []string{"c.csv row 1: Well, yes", "c.csv row 2: No"}},
		"a.tsv":   {"Well, yes\nNo, never\n", Options{Text: "2"}, []string{"a.tsv row 1: Well, yes", "a.tsv row 2: No, never"}},
		"b.tsv":   {"Yes\nIt was a long time before anybody spoke.\n", Options{}, []string{"b.tsv row 1: Yes", "b.tsv row 2: It was a long time before anybody spoke."}},
		"a.jsonl": {`{"id":1,"essay":"a"}` + "\n" + `{"id":2}`, Options{}, []string{"a.jsonl row 1: a", "a.jsonl row 2: "}},
	} {
		t.Chdir(files{name: c.content}.write(t))
		got, err := ReadUnlabelled(c.options, name)
		if diff := cmp.Diff(c.want, named(got)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestDisputedTextsAreNeverAmongTheOthers(t *testing.T) {
	dir := files{"A_x.txt": "a", "B_y.txt": "b", "B_copy.txt": "Who?", "Anon_z.txt": "z", "unsigned/1.txt": "Who?\n"}.write(t)
	got, err := Read(Options{Disputed: []Root{{Path: filepath.Join(dir, "unsigned")}, {Path: filepath.Join(dir, "Anon_z.txt")}}}, Root{Path: dir})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"A: a", "B: b"}, outline(got)) + cmp.Diff([]string{"unsigned/1.txt: Who?", "Anon_z.txt: z"}, named(got.Disputed)) +
		cmp.Diff([]string{"Texts left out for being among the disputed ones: 1 (B_copy.txt)"}, got.Warnings); diff != "" {
		t.Error(diff)
	}
}
