package rating

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func open(content string) (*delimited.Reader, error) {
	text, err := textfile.NewReader(strings.NewReader(content), "sheet.csv", "")
	if err != nil {
		return nil, err
	}
	return delimited.NewReader(text)
}

func collect(content string) ([]Rating, error) {
	sheet, err := open(content)
	if err != nil {
		return nil, err
	}
	collector := NewCollector([]Item{{ID: "b"}, {ID: "c"}})
	_, err = collector.Read(sheet, "r1")
	return collector.Ratings, err
}

func TestSheetsAreBlindShuffledAndSafe(t *testing.T) {
	sources, systems := []string{"", "=row(1)", "=row(1)"}, []System{{Name: "alpha"}, {Name: "beta"}}
	for i := range 40 {
		sources = append(sources, fmt.Sprint("row ", i))
	}
	for i := range sources {
		systems[0].Translations = append(systems[0].Translations, "rame, \"0\"\n")
		systems[1].Translations = append(systems[1].Translations, fmt.Sprintf("rame, \"%d\"", min(i/3, 1)))
	}
	items, err := Draw(seed.Stream(1), sources, systems, 400)
	if err != nil || len(items) != 1+2*40 {
		t.Fatalf("%d items, want one for the repeated source and two for each other: %v", len(items), err)
	}
	sheet := string(Sheet(items))
	if strings.Contains(sheet, "alpha") || strings.Contains(sheet, ",=") || !strings.Contains(sheet, "'=row(1)") {
		t.Errorf("the sheet names a system or holds a formula:\n%s", sheet)
	}
	adjacent := 0
	for i := 1; i < len(items); i++ {
		if items[i].Segment == items[i-1].Segment {
			adjacent++
		}
	}
	if few, _ := Draw(seed.Stream(1), sources, systems[:1], 7); adjacent > 8 || len(few) != 7 {
		t.Errorf("%d neighbours share a segment; a sample of 7 has %d", adjacent, len(few))
	}
	key, _ := open(string(Key(items).CSV()))
	read, err := ReadKey(key)
	if diff := cmp.Diff(items, read, cmpopts.IgnoreFields(Item{}, "Source", "Translation")); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestFilledSheetsAsSpreadsheetsSaveThem(t *testing.T) {
	want := []Rating{{"b", "r1", [3]int{3, 4, 3}}, {"c", "r1", [3]int{1, 0, 1}}}
	for _, content := range []string{
		"item,adequacy,fluency,formality\nb,most,４,Formal.\nc,none,,informal\n",
		"\ufeffMy sheet\r\n\r\nFormality;Item;Adequacy (1-4);Fluency\r\nF;B;3,0;4.0\r\n;;;\r\ni;c; 1 ;n/a\r\n",
		"item\tsource\tadequacy\tfluency\tformality\trater\nb\t\"a\nb\"\t3 - Most\tFLAWLESS (4)\tFormal\tR1\nc\tx\t1\t-\tinformal\t\nc\tx\t1\t\ti\t\n",
	} {
		if got, err := collect(content); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %v, %v", content, got, err)
		}
	}
}

func TestDoubtfulAnswersAreRefused(t *testing.T) {
	for rows, want := range map[string]string{
		"b,5,,":          `sheet.csv:2: adequacy is "5"; write one of 1 none, 2 little`,
		"b,2.5,,":        `adequacy is "2.5"`,
		"b,-3,,":         `adequacy is "-3"`,
		"b,3-4,,":        `adequacy is "3-4"`,
		"b,,most,":       `fluency is "most"`,
		"b,,,2":          `formality is "2"`,
		"d,1,,":          `no item is called "d"`,
		"b,1,,\nb,2,,\n": "sheet.csv:3: r1 rated item b twice",
	} {
		if _, err := collect("item,adequacy,fluency,formality\n" + rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", rows, err, want)
		}
	}
}

func TestEachSegmentWeighsTheSame(t *testing.T) {
	items := []Item{{ID: "b", Systems: []string{"x", "y"}}, {ID: "c", Segment: 2, Systems: []string{"x"}}, {ID: "d", Segment: 3, Systems: []string{"x"}}}
	ratings := []Rating{{"b", "r1", [3]int{4}}, {"b", "r2", [3]int{3}}, {"b", "r3", [3]int{3}}, {"c", "r1", [3]int{2}}}
	for system, want := range map[string]float64{"x": 0.5, "y": 1} {
		if got, _ := Share(items, ratings, system, Measures()[0]); got.Value != want || got.Low > 0.01 {
			t.Errorf("%s has %v, want %v", system, got, want)
		}
	}
}

func FuzzSheets(f *testing.F) {
	f.Add("item,segment,system,adequacy,fluency,formality,rater\nb,1,x,3 - most,2.0,f,r\n")
	f.Fuzz(func(t *testing.T, content string) {
		ratings, _ := collect(content)
		for _, rating := range ratings {
			for i, scale := range Scales() {
				if rating.Answers[i] < 0 || rating.Answers[i] > len(scale.Answers) {
					t.Errorf("%v is off the scale", rating)
				}
			}
		}
		if key, err := open(content); err == nil {
			_, _ = ReadKey(key)
			matrix, _ := open(content)
			_, _, _ = ReadMatrix(matrix, []string{"a", "f"})
		}
	})
}
