package lab

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// frameOf reads rows parted by spaces, of values parted by commas.
func frameOf(text string) *Frame {
	var records [][]string
	for row := range strings.FieldsSeq(text) {
		records = append(records, strings.Split(row, ","))
	}
	return FromRecords(records)
}

func flat(f *Frame) string {
	var rows []string
	for _, record := range f.Records() {
		rows = append(rows, strings.Join(record, ","))
	}
	return strings.Join(rows, " ")
}

func failure(call func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	call()
	return ""
}

const scoresText = "set,seed,f1 pos,1,0.5 pos,2,0.75 words,10,1.0 words,2, pos,3,0.25"

func TestVerbs(t *testing.T) {
	f, names := frameOf(scoresText), frameOf("set,f1 pos,a pos,b chars,c")
	for want, got := range map[string]*Frame{
		"f1,set 0.5,pos":                     f.Select("f1", "set").Head(1),
		"features,f1 words,1.0":              f.Where("f1", 1).Drop("seed").Rename("set", "features"),
		"sum 3":                              frameOf("n 1 NA 2").AsNumbers("n", "NA").GroupBy().Aggregate(Sum("n")),
		"seed 2 10 2":                        f.Where("seed", "2.0", []string{"10"}).Select("seed"),
		"seed 2 10":                          f.Filter(func(r Row) bool { return r.Float("f1") > 0.5 }).Select("seed"),
		"seed 1 2 2 3 10":                    f.Sort("seed").Select("seed"),
		"seed,f1 10,1.0 2, 2,0.75 1,0.5":     f.Sort("-set", "-f1").Drop("set").Head(4),
		"set,seed,f1 pos,1,0.5 words,10,1.0": f.GroupBy("set").Head(1),
		"set,count,mean,sd,median,sum,min,best pos,3,0.5,0.25,0.5,1.5,0.25,0.75 words,2,1,,1,1,1,1": f.GroupBy("set").Aggregate(
			Count(), Mean("f1"), SD("f1"), Median("f1"), Sum("f1"), Min("f1"), Max("f1").As("best")),
		"median 0.625": f.GroupBy().Aggregate(Median("f1")),
		"set,1,2,10,3 pos,0.5,0.75,,0.25 words,,,1.0,": f.Pivot("seed", "f1", "set"),
		"set,seed,f1,f1_right pos,1,0.5,a pos,1,0.5,b": f.Where("seed", 1, 10).Join(names, "set"),
		"set,seed,f1,f1_right words,10,1.0,":           f.Where("seed", 10).LeftJoin(names, "set"),
		"set,f1 pos,0.5 pos,a":                         f.Drop("seed").Head(1).Concat(names.Select("f1", "set").Head(1)),
		"set,seed,f1,run pos!,1,0.17,a": f.Head(1).Derive("f1", func(r Row) float64 { return r.Float("f1") / 3 }).
			Label("set", func(r Row) string { return r.Text("set") + "!" }).Tag("run", "a").Round(2),
	} {
		if flat(got) != want {
			t.Errorf("got  %s\nwant %s", flat(got), want)
		}
	}
	if flat(f) != scoresText {
		t.Errorf("a verb changed its frame to %s", flat(f))
	}
}

func TestWordsStayText(t *testing.T) {
	for _, word := range []string{"nan", "NaN", "inf", "Infinity", "007", "0x1F", "1_000", "1e999", "12345678901234567890", "1,5"} {
		f := FromRecords([][]string{{"w"}, {"1"}, {word}})
		if got := f.Sort("w").Where("w", word).Round(1).Strings("w"); f.column("w").numeric() || !slices.Equal(got, []string{word}) {
			t.Errorf("%s became %v", word, got)
		}
	}
	if got := frameOf("n,m -1.5e-07, 0,1").Floats("n"); !slices.Equal(got, []float64{-1.5e-7, 0}) {
		t.Errorf("got %v", got)
	}
	if got := frameOf("id 007 7").Join(frameOf("id,x 7,a"), "id"); flat(got) != "id,x 7,a" {
		t.Errorf("joined as %s", flat(got))
	}
}

func TestMistakesNameTheRemedy(t *testing.T) {
	f := frameOf(scoresText)
	for want, call := range map[string]func(){
		`no column is named "F1"; choose from set, seed, f1`: func() { f.Sort("-F1") },
		`"set" holds text, not numbers: row 1 is "pos"`:      func() { f.GroupBy("seed").Aggregate(Mean("set")) },
		`several rows have set "pos" (they differ in seed)`:  func() { f.Bar("set", "f1").SVG() },
		`several rows have seed "2" (they differ in set)`:    func() { f.Pivot("seed", "f1") },
		`two columns would be named "mean"`:                  func() { f.GroupBy().Aggregate(Mean("f1"), Mean("seed")) },
		"has 1 values, but the frame has 5 rows":             func() { f.WithFloats("x", []float64{1}) },
		"row 1 has 1 values, but the header has 2":           func() { frameOf("a,b 1") },
		"Diagonal is not for a Box plot":                     func() { f.Box("set", "f1").Diagonal() },
		"Derive the ends":                                    func() { f.Dots("set", "f1").Interval("seed", "f1") },
		"but both are":                                       func() { f.Dots("set", "f1").Interval("f1", "f1") },
		"Axes takes two names":                               func() { f.Scatter("seed", "f1").Axes("F1") },
		"end the name in .csv":                               func() { f.Save("scores.xlsx") },
		"is no results tree":                                 func() { Open(t.TempDir()) },
	} {
		if got := failure(call); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShowsTextAsTextAndNumbersAligned(t *testing.T) {
	f := frameOf("<w>,x $a$,0.5 <b>,1e-07 c,0.123456").Concat(frameOf("<w>,x" + strings.Repeat(" z,", 70)))
	for _, want := range []string{"&lt;w&gt;", "&lt;b&gt;", "<span>$</span>a", "<td>0.5000</td>", "<td>1e-07</td>", "<td>0.1235</td>", "first 60 of 73 rows"} {
		if !strings.Contains(f.HTML(), want) {
			t.Errorf("the HTML lacks %s", want)
		}
	}
}

func TestSavedFramesReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "frame.csv")
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[=@a-c0,;"é-]{1,5}`), 3, 3).Draw(t, "words")
		numbers := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.Just(math.NaN())), 3, 3).Draw(t, "numbers")
		f := frameOf("row 1 2 3").WithStrings("word", words).WithFloats("x", numbers)
		f.Save(path)
		read := ReadCSV(path, "word")
		if diff := cmp.Diff(f.Records(), read.Records()); diff != "" || !read.column("x").numeric() {
			t.Fatalf("read back differently: %s", diff)
		}
	})
}

func TestReadsWhatSpreadsheetsSave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ratings.csv")
	if err := os.WriteFile(path, []byte("\ufeffMy ratings\r\n\r\nword;n\r\nnan;1\r\n;\r\n007;2\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := flat(ReadCSV(path)); got != "word,n nan,1 007,2" {
		t.Errorf("got %s", got)
	}
}

func TestJoinAgreesWithNestedLoops(t *testing.T) {
	side := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "1:a", "1"}), 3, 3), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		left, right := side.Draw(t, "left"), side.Draw(t, "right")
		want := [][]string{{"j", "k", "x", "y"}}
		for _, l := range left {
			for _, r := range right {
				if l[0] == r[0] && l[1] == r[1] {
					want = append(want, []string{l[0], l[1], l[2], r[2]})
				}
			}
		}
		a, b := FromRecords(append([][]string{{"j", "k", "x"}}, left...)), FromRecords(append([][]string{{"j", "k", "y"}}, right...))
		if diff := cmp.Diff(want, a.Join(b, "j", "k").Records()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestWhereTakesAListOfWhichSomeOccur(t *testing.T) {
	f := frameOf(scoresText)
	if got := f.Where("set", []string{"chars", "words"}).Len(); got != 2 {
		t.Errorf("got %d rows, want 2", got)
	}
	if got := failure(func() { f.Where("set", []string{"chars"}) }); !strings.Contains(got, "choose from pos, words") {
		t.Error(got)
	}
}

func TestWhereTakesWholeNumbersAndShowShowsAll(t *testing.T) {
	records := [][]string{{"n"}}
	for n := range 100 {
		records = append(records, []string{fmt.Sprint(n)})
	}
	f := FromRecords(records)
	if got := f.Where("n", []int{3, 99, 1000}).Len(); got != 2 {
		t.Errorf("got %d rows, want 2", got)
	}
	if strings.Contains(f.HTML(), ">99<") || !strings.Contains(f.Show(0).HTML(), ">99<") || !strings.Contains(f.Show(70).String(), "first 70 of 100") {
		t.Error("Show does not set how many rows are shown")
	}
	if svg := f.Scatter("n", "n").Axes("across", "upwards").SVG(); !strings.Contains(svg, ">across<") || !strings.Contains(svg, ">upwards<") {
		t.Error("the axes lack their names")
	}
}

func TestSaveNamesAMissingFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tables", "f1.csv")
	if got := failure(func() { frameOf(scoresText).Save(path) }); !strings.Contains(got, "there is no folder "+filepath.Dir(path)+"; correct the path") {
		t.Error(got)
	}
}
