package files

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func sheetOf(t *testing.T, fill func(book *excelize.File, sheet string)) string {
	book := excelize.NewFile()
	fill(book, "Sheet1")
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestACellIsItsValueHoweverItIsShown(t *testing.T) {
	day := time.Date(1990, 1, 31, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		value        any
		format, want string
	}{
		{day, "mm.yyyy", "1990-01-31"}, {day, `[$-407]d\.\ mmmm`, "1990-01-31"}, {day, "mmm", "1990-01-31"},
		{day.Add(90 * time.Minute), "d/m/yy h:mm AM/PM", "1990-01-31 01:30"},
		// As openpyxl stores 4 March 1850 and noon on 4 March 1897.
		{-18198, "dd.mm.yyyy", "1850-03-04"}, {-1030.5, "yyyy-mm-dd h:mm", "1897-03-04 12:00"},
		{0.0, "h:mm", "00:00:00"}, {0.378472222222222, "h:mm AM/PM", "09:05:00"}, {day.Add(90 * time.Minute), "h:mm", "1990-01-31 01:30"},
		{1.10416666666667, "[h]:mm:ss", "26:30:00"}, {2.5, "[mm]:ss", "60:00:00"}, {1.25, "h:mm", "30:00:00"}, {-0.0625, "[h]:mm", "-01:30:00"},
		{17.6, "0", "17.6"}, {12500, "#,##0", "12500"}, {0.25, "0%", "0.25"}, {-3, `[Red]0 "days"`, "-3"}, {"north", `"in the "@`, "north"},
	} {
		content := sheetOf(t, func(book *excelize.File, sheet string) {
			style, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
			_ = book.SetSheetRow(sheet, "A1", &[]any{"text", "label"})
			_ = book.SetSheetRow(sheet, "A2", &[]any{"a", c.value})
			_ = book.SetCellStyle(sheet, "B2", "B2", style)
			_ = book.SetRowVisible(sheet, 2, false)
		})
		checkDesigns(t, map[string]designCase{c.format: {files{"t.xlsx": content}, Options{}, "^" + c.want + "$"}})
	}
}

func TestWhatSpreadsheetsDoToTables(t *testing.T) {
	wide := sheetOf(t, func(book *excelize.File, sheet string) {
		_ = book.SetCellValue(sheet, "XFD1", "stray")
		for row := range 300 {
			_ = book.SetSheetRow(sheet, fmt.Sprint("A", row+1), &[]any{"text", []string{"label", "A"}[min(row, 1)]})
		}
	})
	checkDesigns(t, map[string]designCase{
		"errors": {files{"t.csv": "label,text\n#DIV/0!,a\n#ZAHL!,b\nA,#NAME?\n#WOW!,#SPILL! again\n"}, Options{Missing: []string{}},
			"^#WOW!|Texts left out for having no label: 2 (t.csv line 2; t.csv line 3)|Texts left out for having no text but a spreadsheet's error"},
		"a stray cell": {files{"t.xlsx": wide}, Options{}, "16384 columns wide"},
		"lost zeros":   {files{"t/007.txt": "a", "t/012.txt": "b", "m1.csv": "file,label\n7,A\n12,B\n"}, Options{}, "^A|B$"},
		"broken XML":   {files{"t.xlsx": files{"xl/worksheets/sheet1.xml": "<worksheet><t>Q & A</t></worksheet>"}.zipped()}, Options{}, "XML syntax error"},
	})
}

func TestANumberIsOneValueHoweverASpreadsheetSavedIt(t *testing.T) {
	pairsOf := func(fs files, o Options) (pairs []string, warnings string) {
		c, err := Read(o, Root{Path: fs.write(t)})
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range c.Texts {
			pairs = append(pairs, text.Pair)
		}
		return pairs, strings.Join(c.Warnings, "\n")
	}
	table := func(label string, ids ...string) string {
		return fmt.Sprintf("label\tseg\ttext\n%s\t%s\ta\n%[1]s\t%[3]s\tb\n%[1]s\t9\tc\n", label, ids[0], ids[1])
	}
	for _, ids := range [][]string{{"01", "012500"}, {"1.0", "12500.0"}, {"1,0", "12500,00"}, {"001.00", "12,500"}, {"1", "12\u00a0500"},
		{"1.000", "12.500"}, {"1E+00", "1,25E+04"}} {
		fs := files{"a.tsv": table("A", "1", "12500"), "b.tsv": table("B", ids...)}
		if got, _ := pairsOf(fs, Options{Pair: "seg"}); !slices.Equal(got[:3], got[3:]) || got[0] == got[1] {
			t.Errorf("%q give the pairs %q", ids, got)
		}
	}
	fs := files{"a.tsv": table("A", "1", "2"), "b.tsv": table("B", "01", "2.0")}
	if got, warnings := pairsOf(fs, Options{Pair: "seg", MatchCase: true}); got[3] != "01" || !strings.Contains(warnings, `("1" and "01"; "2" and "2.0")`) {
		t.Errorf("match-case gives %q and %q", got, warnings)
	}
	fs = files{"A/01.txt": "a", "A/02.txt": "b", "B/1.txt": "c", "B/2.txt": "d"}
	if got, _ := pairsOf(fs, Options{Pair: LinePairs}); !slices.Equal(got[:2], got[2:]) || got[0] == got[1] {
		t.Errorf("numbered files give the pairs %q", got)
	}
	checkReads(t, []readCase{{"labels, groups and where", files{"a.csv": "label,group,text\n1,07,a\n01,7,b\n1,07,c\n2,8,d\n"},
		Options{Where: []Condition{{Field: "group", Values: []string{"7", "08"}}}}, []string{"1/07: a", "1/07: b", "1/07: c", "2/8: d"}, []string{
			"Labels read as another spelling of theirs (`match-case: true` keeps them apart): 1 (\"01\" as \"1\")",
			"Groups read as another spelling of theirs (`match-case: true` keeps them apart): 1 (\"7\" as \"07\")"}}})
	checkDesigns(t, map[string]designCase{
		"zeros in the metadata": {files{"t/7.txt": "a", "t/12.txt": "b", "m1.csv": "file,label\n007,A\n012,B\n"}, Options{}, "^B|A$"},
		"a formatted group":     {files{"t.csv": "label,group,text\nA,1.200,a\nA,1200,b\nB,1.300,c\n"}, Options{}, "^A/1200|A/1200|B/1.300$"},
		"a thousand or one":     {files{"t.csv": "label,n,text\nA,1,a\nA,1000,b\nB,1.000,c\n"}, Options{Pair: "n"}, ":4: in n, 1.000 may be 1 or 1000"},
		"both spellings":        {files{"t/01.txt": "a", "t/1.txt": "b", "m1.csv": "file,label\n1,A\n01,B\n"}, Options{}, "^B|A$"},
	})
}

func TestAnEmptyRowKeepsItsNumberAmongUnlabelledTexts(t *testing.T) {
	gap := sheetOf(t, func(book *excelize.File, sheet string) {
		_ = book.SetSheetCol(sheet, "A1", &[]any{"text", "a", nil, "c"})
	})
	for name, content := range map[string]string{"a.xlsx": gap, "pandas.csv": "text\na\n\"\"\nc\n", "excel.csv": "text\na\n\nc\n", "two.csv": "text,n\na,1\n\n,\nc,3\n"} {
		t.Chdir(files{name: content}.write(t))
		got, err := ReadUnlabelled(Options{}, name)
		if want := "row 1: a|row 2: |row 3: c"; strings.ReplaceAll(strings.Join(named(got), "|"), name+" ", "") != want {
			t.Errorf("%s: got %q, %v", name, named(got), err)
		}
	}
}

func TestTheColumnThatIsAskedForIsRead(t *testing.T) {
	t.Chdir(files{"a.csv": "id,reply,question\n1,a,a longer one\n", "b.txt": "1\ta\tlonger\n2\tb\tlonger\n"}.write(t))
	for asked, want := range map[[2]string]string{
		{"a.csv", "Reply"}: "[a.csv row 1: a]", {"a.csv", "2"}: "[a.csv row 1: a]", {"b.txt", "2"}: "[b.txt row 1: a b.txt row 2: b]",
		{"a.csv", "repyl"}: "did you mean", {"a.csv", "4"}: "there is no column 4",
	} {
		got, err := ReadUnlabelled(Options{Column: asked[1]}, asked[0])
		if !strings.Contains(fmt.Sprint(named(got), err), want) {
			t.Errorf("%v: got %q, %v", asked, named(got), err)
		}
	}
}
