package files

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// designCase reads the file or folder t, with the tables m1.csv and m2.csv as its metadata if they are there.
type designCase struct {
	files   files
	options Options
	// want is part of the error, or of the texts as "label/group/number/place/pair/stratum" and the warnings.
	want string
}

func checkDesigns(t *testing.T, cases map[string]designCase) {
	for name, c := range cases {
		dir, root := c.files.write(t), "t"
		for file := range c.files {
			if strings.HasPrefix(file, "t.") {
				root = file
			}
		}
		for i, table := range []string{"m1.csv", "m2.csv"} {
			if c.files[table] != "" && len(c.options.Metadata) == i {
				c.options.Metadata = append(c.options.Metadata, &Metadata{})
			}
			if c.files[table] != "" {
				c.options.Metadata[i].Path = filepath.Join(dir, table)
			}
		}
		read, err := Read(c.options, Root{Path: filepath.Join(dir, root)})
		got := fmt.Sprint(err)
		if err == nil {
			var lines []string
			for _, text := range read.Texts {
				line := fmt.Sprintf("%s/%s/%.6g/%v/%s/%s", text.Label, text.Group, text.Number, text.Place, text.Pair, text.Stratum)
				lines = append(lines, strings.TrimRight(strings.NewReplacer("/0/", "//", "{0 0}", "").Replace(line), "/"))
			}
			got = "^" + strings.Join(append(lines, read.Warnings...), "|") + "$"
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestNumbersAndCovariates(t *testing.T) {
	year := Options{Number: "year"}
	many := "label,text\n"
	for i := range 13 {
		many += fmt.Sprintf("%d,a\n", 1850+i)
	}
	checkDesigns(t, map[string]designCase{
		"no label": {files{"t.csv": "year,text\n1850,a\nNA,b\n1851.5,c\n"}, year, "^//1850|//1851.5|Texts left out for having no year: 1 (t.csv line 3)$"},
		"a label":  {files{"t.csv": "year,label,text\n1850,A,a\n"}, year, "^A//1850$"},
		// 28 July is day 209 of 365, and July's middle lies 196.5 days into the year.
		"dates":     {files{"t.csv": "year,text\n1914-07-28,a\n1914-07,b\n1914,c\n"}, year, "^//1914.57|//1914.54|//1914.5$"},
		"file name": {files{"t/Ann_1850.txt": "a", "t/Bob_1860.txt": "b"}, Options{Number: "2"}, "^//1850|//1860$"},
		"metadata":  {files{"t/a.txt": "a", "t/b.txt": "b", "m1.csv": "file,year\na,1850\nb,soon\n"}, year, `m1.csv:3: in year, "soon" is neither`},
		"decimal":   {files{"t.csv": "n;text\n1.200;a\n850;b\n"}, Options{Number: "n", Decimal: "comma"}, "^//1200|//850$"},
		"as labels": {files{"t.csv": many}, Options{}, "write `number: label`"},
		"covariates": {files{"t.csv": "label,sex,age,text\nA,F,29.9,a\nB,f,30,b\nB,F,,c\n"},
			Options{Covariates: []Binned{{Field: "sex"}, {"age", []string{"30"}, []string{"young", "old"}}}}, "^A/////F / young|B/////F / old|Values of sex"},
		"the label held constant": {files{"t.csv": "label,text\nA,a\n"}, Options{Covariates: []Binned{{Field: "Label"}}}, "cannot be held constant"},
		"months in a range":       {files{"t.csv": "label,d,text\nA,01.1990,a\nB,12.1975,b\n"}, Options{Where: []Condition{{Field: "d", To: "1975"}}}, "^B|Texts left"},
		"packed dates":            {files{"t.csv": "label,d,text\nA,19140727,a\nB,19140728,b\n"}, Options{Where: []Condition{{Field: "d", From: "1914-07-28"}}}, "^B|Texts left"},
		"bins of ages":            {files{"t.csv": "age,text\n17.6,a\n18,b\n65,c\n"}, Options{Label: "age", Bins: []string{"18", "65"}}, "^under 18|18 to under 65|65 and over$"},
		"bins of months":          {files{"t.csv": "d,text\n1914-06-30,a\n1915,b\n"}, Options{Label: "d", Bins: []string{"1914-07"}}, "^1914-06 and earlier|1914-07 and later$"},
		"a year at a bin":         {files{"t.csv": "d,text\n1913,a\n1914,b\n"}, Options{Label: "d", Bins: []string{"1914-07"}}, `t.csv:3: in d, "1914", beside the bound 1914-07, may lie on either side`},
	})
}

func TestPlaces(t *testing.T) {
	named := Options{Place: []string{"lat", "lon"}}
	table := func(rows string) files { return files{"t.csv": "lat;lon;text\n" + rows} }
	const towns = "town,lat,lon\nBern,46.95,7.45\nChur,46.85,9.53\n"
	checkDesigns(t, map[string]designCase{
		"no header": {files{"t.txt": "47.35\t8.72\t\"Ja, gäll\n46.9\t7.0\tNei\n"}, Options{Text: "3", Place: []string{"1", "2"}}, "^///{47.35 8.72}|///{46.9 7}$"},
		"commas":    {table("47,350;8,720;a\n;8;b\n"), named, "^///{47.35 8.72}|Texts left out for having no place: 1 (t.csv line 3)$"},
		"one field": {files{"t.csv": "at;text\n47.35, 8.72;a\n"}, Options{Place: []string{"at"}}, "^///{47.35 8.72}$"},
		"towns":     {files{"t.csv": "town,text\nchur,a\nBern,b\nBern,c\n", "m1.csv": towns}, named, "^///{46.85 9.53}|///{46.95 7.45}|///{46.95 7.45}$"},
		"speakers and their towns": {files{"t/kim_1.txt": "a", "t/lee_1.txt": "b", "m1.csv": "name,town\nKim,Chur\nLee,Bern\n", "m2.csv": towns},
			Options{Place: named.Place, Metadata: []*Metadata{{By: "1"}}}, "^///{46.85 9.53}|///{46.95 7.45}$"},
		"two keys":         {files{"t.csv": "id,town,text\n1,Chur,a\n2,Bern,b\n", "m1.csv": "id,town,lat,lon\n1,Bern,1,1\n2,Chur,2,2\n"}, named, `"id" and "town" both fit`},
		"swapped names":    {table("47;8;a\n"), Options{Place: []string{"lon", "lat"}}, "by their names they are swapped"},
		"swapped values":   {table("151.2;-33.9;a\n"), named, "t.csv:2: in lat, the latitude 151.2 lies beyond 90°"},
		"one row swapped":  {table("47;8;a\n46;7;b\n8.5;47.1;c\n47.5;9;d\n"), named, "t.csv:4: in lat, 8.5, 47.1 lies far"},
		"a far place":      {table("47;8;a\n46;7;b\n-34;151;c\n47.5;9;d\n"), named, "{-34 151}"},
		"metres":           {table("1200000;2600000;a\n"), named, "national grid"},
		"east all round":   {table("40;286;a\n"), named, "count from -180 to 180"},
		"no place found":   {table("0;0;a\n"), named, "geocoders"},
		"a town for place": {files{"t.csv": "town,text\nBern,a\n"}, Options{Place: []string{"town"}}, "join a table of places"},
	})
}

func TestPairs(t *testing.T) {
	lines := Options{Pair: "line"}
	checkDesigns(t, map[string]designCase{
		"a column":  {files{"t.csv": "label,seg,text\nA,1,a\nB,1.0,b\nB,,c\n"}, Options{Pair: "seg"}, "^A////1|B////1|Texts left out for having no pair: 1"},
		"no repeat": {files{"t.csv": "label,seg,text\nA,1,a\nB,2,b\n"}, Options{Pair: "seg"}, "`pair` joins none"},
		"empty lines": {files{"t/A/x.txt": "a\n\nc\n", "t/B/y.txt": "\nb\nc\n\n"}, lines,
			"^A////line 1|A////line 3|B////line 2|B////line 3|Empty texts left out: 3"},
		"two texts": {files{"t/A_x.txt": "a", "t/A_y.txt": "a", "t/B_x.txt": "b", "t/B_y.txt": "b"}, lines,
			"^A////line 1 of x|A////line 1 of y|B////line 1 of x|B////line 1 of y$"},
		"a line lost": {files{"t/A/x.txt": "a\nb\n", "t/B/y.txt": "a\n"}, lines, "y.txt has 1, so they are not aligned"},
	})
}

func TestEachTextKeepsItsOtherFields(t *testing.T) {
	long := strings.Repeat("word ", 30)
	for name, content := range map[string]string{
		"a.csv":   "label,sex,lat,prompt,text\nA,F,47," + long + ",a\nB,f,46," + long + ",b\n",
		"a.jsonl": `{"label":"A","sex":"F","lat":47,"text":"a"}` + "\n" + `{"label":"B","sex":"f","text":"b"}`,
	} {
		got, err := Read(Options{}, Root{Path: files{name: content}.root(t)})
		if err != nil || fmt.Sprint(got.Texts[1].Fields) != "{[label sex] [B F]}" || got.Texts[0].Field("sex") != "F" {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAFieldHasOneMeaning(t *testing.T) {
	documents := func(table string) files { return files{"t/a.txt": "a", "t/b.txt": "b", "m1.csv": table} }
	checkDesigns(t, map[string]designCase{
		"twice":     {documents("file,who,who\na,x,A\nb,x,B\n"), Options{Label: "who"}, `m1.csv:1: 2 columns are named "who"`},
		"unused":    {documents("file,label,n,n\na,A,1,2\nb,B,1,2\n"), Options{}, "^A|B$"},
		"signs":     {documents("file,C,C#\na,x,A\nb,x,B\n"), Options{Label: "c#"}, "^A|B$"},
		"no sign":   {documents("file,C\na,A\nb,B\n"), Options{Label: "C#"}, `no document has the field "C#"`},
		"disagree":  {files{"t.csv": "id,label,text\n1,A,a\n", "m1.csv": "id,label\n1,B\n"}, Options{}, `m1.csv:2: the label is "B" here and "A" in t.csv line 2`},
		"fills in":  {files{"t.csv": "id,label,text\n1,A,a\n2,,b\n", "m1.csv": "id,label\n1,\n2,B\n"}, Options{}, "^A|B$"},
		"documents": {files{"t/a.xml": tei("Ann", "a"), "m1.csv": "file,author\na,Bob\n"}, Options{Label: "author"}, "^Bob|Texts whose own author gives way"},
	})
}
