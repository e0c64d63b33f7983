package delimited

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
)

// read returns the named columns, or all columns of a table without a header.
func read(data string, names ...string) (rows [][]string, lines []int, err error) {
	text, err := textfile.NewReader(strings.NewReader(data), "in.csv", "")
	if err != nil {
		return nil, nil, err
	}
	r, err := NewReader(text)
	if err != nil {
		return nil, nil, err
	}
	var columns []int
	if names != nil {
		if columns, err = r.Header(names...); err != nil {
			return nil, nil, err
		}
	}
	for r.Next() {
		cells := r.Row().Cells
		if names != nil {
			cells = nil
			for _, column := range columns {
				cells = append(cells, r.Row().Cells[column])
			}
		}
		rows, lines = append(rows, cells), append(lines, r.Row().Line)
	}
	return rows, lines, r.Err()
}

func TestSavedFormsGiveTheSameRows(t *testing.T) {
	want := [][]string{{"A", "one, two"}, {"B", `say "hi"`}}
	for name, data := range map[string]string{
		"clean":          "the_label,text\nA,\"one, two\"\nB,\"say \"\"hi\"\"\"\n",
		"bare quotes":    "the_label,text\nA,\"one, two\"\nB,say \"hi\"",
		"semicolons":     "\ufeffThe Label;TEXT \r\nA;one, two\r\n;\r\nB;say \"hi\"\r\n;\r\n",
		"tabs, old mac":  "text\tthe_label\rone, two\tA\rsay \"hi\"\tB\r",
		"sep line":       "sep=|\nthe_label|text\nA|one, two\nB|say \"hi\"\n",
		"titles":         "My corpus, 2nd try, final\n# by me, today, here\n\nthe_label;text\nA;one, two\n \nB;say \"hi\"\n",
		"spaces":         "the_label, text\nA, \"one, two\" \nB, say \"hi\"\n",
		"unused columns": "id,the_label,text,note,\n1,A,\"one, two\",,,\n2,B,say \"hi\"\n",
	} {
		got, _, err := read(data, "the_label", "text")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestQuotesNeverLoseARow(t *testing.T) {
	for data, want := range map[string][][]string{
		"A\t\"Go\nB\tstay\nA\t2\"\nB\ta \"b\n":   {{"A", `"Go`}, {"B", "stay"}, {"A", `2"`}, {"B", `a "b`}},
		"A,a; b\nB,c; d\n":                       {{"A", "a; b"}, {"B", "c; d"}},
		"\"A\"\t\"a \\\"b\\\"\"\n\"B\"\t\"c\"\n": {{"A", `a "b"`}, {"B", "c"}},
		"A\t\"Go,\" he said\nB\t\"Stay\"\n":      {{"A", `"Go," he said`}, {"B", `"Stay"`}},
		"\"A\"\t\"Go\"\n\"B\"\t\"Stay\"\n":       {{"A", "Go"}, {"B", "Stay"}},
		"A,x\nA,\"Go\nB,stay\nA,2\"\n":           {{"A", "x"}, {"A", "Go\nB,stay\nA,2"}},
		"A,x\nA,\"Go\nwell, stay\"\n":            {{"A", "x"}, {"A", "Go\nwell, stay"}},
		"x,A\n\"Go, or\nstay\",A\ny,A\n":         {{"x", "A"}, {"Go, or\nstay", "A"}, {"y", "A"}},
		"A,\"a, b; c\"\nB,\"d, e; f\"\n":         {{"A", "a, b; c"}, {"B", "d, e; f"}},
		"A\tx\nA\t\"Title\n\tIndented.\"\n":      {{"A", "x"}, {"A", "Title\n\tIndented."}},
		"Title\nA\t\"never closed\nB\tat all\n ": {{"A", `"never closed`}, {"B", "at all"}},
	} {
		got, _, err := read(data)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", data, err, diff)
		}
	}
}

func TestBooksInCellsKeepTheirLines(t *testing.T) {
	book := strings.Repeat("It was, she said; \"\"dark\"\".\n\n", 50000)
	rows, lines, err := read("author,text\nA,\""+book+"\"\n\nB,\""+book+"\"\n", "author", "text")
	want := strings.TrimSpace(strings.ReplaceAll(book, `""`, `"`))
	if err != nil || !cmp.Equal(lines, []int{2, 100004}) || rows[1][1] != want {
		t.Errorf("lines %v, %v", lines, err)
	}
}

func TestFaultsNameTheLineAndTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"label,text\nA,one, two\nB,three, four\n": "in.csv:2: the table has 2 columns but this row has 3; put quotes",
		"label,text\nA,\"one\ntwo\n":              "in.csv:2: a quote starts a cell but does not end it",
		"text\tlabel\n\"Go\tB\n2\"\tA\n":          "in.csv:2: lines 2 to 3 may be rows, or one row",
		"Title\nlabel,txt\nA,one\n":               `in.csv:2: no column is named "text"; this row has "label", "txt"`,
		"label,text,text\n":                       `in.csv:1: 2 columns are named "text"`,
		"\n":                                      "in.csv: the file is empty",
		"label,text\nA,th\xe9\n":                  "in.csv:2: byte 0xE9",
	} {
		if _, _, err := read(data, "label", "text"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestReadsWhatEncodingCSVWrites(t *testing.T) {
	cell := rapid.StringMatching(`[a-c"]([a-c ",;\n]{0,8}[a-c"])?`)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 6).Draw(t, "rows")
		var data strings.Builder
		w := csv.NewWriter(&data)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		_ = w.WriteAll(append([][]string{{"x", "y", "z"}}, want...))
		got, _, err := read(data.String(), "x", "y", "z")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("%q: %v\n%s", data.String(), err, diff)
		}
	})
}

// The file quotes nothing, so cutting each line at its tab gives the truth.
func TestDSLMLArrivesWhole(t *testing.T) {
	data, err := textfile.ReadAll(testenv.Data(t, "dsl-ml-2024", "EN", "EN_train.tsv"), "")
	if err != nil {
		t.Fatal(err)
	}
	var want [][]string
	for line := range strings.Lines(data) {
		label, text, _ := strings.Cut(line, "\t")
		want = append(want, []string{label, strings.TrimSpace(text)})
	}
	got, _, err := read(data)
	if diff := cmp.Diff(want, got); err != nil || len(got) != 2097 || diff != "" {
		t.Errorf("%d rows, %v\n%s", len(got), err, diff)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a,b\n1,\"2\n3\"\n", "sep=;\na;b\n", "t\n\na\tb\n\"\t\"\n", "sep=,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		for _, names := range [][]string{nil, {}, {"a"}, {"a", "b"}} {
			rows, lines, _ := read(data, names...)
			for i := 1; i < len(rows); i++ {
				if len(rows[i]) != len(rows[0]) || lines[i] <= lines[i-1] {
					t.Fatalf("rows %q at lines %v", rows, lines)
				}
			}
		}
	})
}
