package files

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/corpus"
)

func TestEveryTableFormatGivesTheSameCorpus(t *testing.T) {
	named, numbered := Options{Label: "author", Group: "book"}, Options{Text: "3", Label: "1", Group: "2"}
	latin, nested := named, Options{Label: "meta.author", Group: "meta.book"}
	latin.Encoding = "windows-1252"
	cases := []readCase{
		{name: "csv", options: named, files: files{"a.csv": "author,book,text\nZoë,1,\"Go, now. Stay.\"\nAl,2,Yes\n"}},
		{name: "spreadsheet", options: latin, files: files{"a.CSV": "Corpus;;\r\nAuthor;Book;Text\r\nZo\xeb;1;Go, now. Stay.\r\n;;\r\nAl;2;Yes\r\n"}},
		{name: "tabs as txt", options: named, files: files{"a.txt": "author\tbook\ttext\nZoe\u0308\t1\tGo, now. Stay.\nAl\t2\tYes"}},
		{name: "numbered", options: numbered, files: files{"a.tsv.gz": "Zoë\t1\tGo, now. Stay.\nAl\t2\tYes\n"}},
		{name: "json lines", options: named, files: files{"a.jsonl": `{"author":"Zoë","book":1,"text":["Go, now.","Stay."]}` + "\n\n" + `{"Text":"Yes","book":"2","author":["Al"]}`}},
		{name: "json array", options: nested, files: files{"a.json": `[{"meta":{"author":"Zoë","book":1},"text":"Go, now. Stay."},` + "\n" + `{"meta":{"author":"Al","book":2},"text":"Yes"}]`}},
		{name: "json rows", options: numbered, files: files{"a.jsonl": `["Zoë",1,"Go, now. Stay."]` + "\n" + `["Al",2,"Yes"]`}},
	}
	for i := range cases {
		cases[i].want = []string{"Zoë/1: Go, now.|Stay.", "Al/2: Yes"}
	}
	checkReads(t, cases)
}

func TestRowsThatNeedCare(t *testing.T) {
	several := files{"a.csv": "label;text\nGB;a\nUS;b\nUS, GB;c\nAusten, Jane;d\n"}
	checkReads(t, []readCase{
		{"incomplete", files{"a.csv": "label,g,text\nA,1,a\nA,1,\n,1,c\nB,,d\nlabel,g,text\n"}, Options{Group: "g"}, []string{"A/1: a"}, []string{
			"Rows left out for repeating the header: 1 (a.csv line 6)", "Empty texts left out: 1 (a.csv line 3)",
			"Texts left out for having no label: 1 (a.csv line 4)", "Texts left out for having no group: 1 (a.csv line 5)"}},
		{"letter case", files{"a.csv": "label,text\nirish,a\nIrish,b\nIrish,c\n"}, Options{}, []string{"Irish: a", "Irish: b", "Irish: c"},
			[]string{"Labels read as another spelling of theirs (`match-case: true` keeps them apart): 1 (\"irish\" as \"Irish\")"}},
		{"missing", files{"a.csv": "label,text\n1,a\n1.0,NA\nNA,c\n#N/A,d\n1.10,e\n"}, Options{}, []string{"1: a", "1: NA", "1.10: e"}, []string{"Texts left out for having no label: 2 (a.csv line 4; a.csv line 5)"}},
		{"Namibia", files{"a.csv": "label,text\nNA,a\n"}, Options{Missing: []string{}}, []string{"NA: a"}, nil},
		{"group column", files{"a.csv": "label,Group,text\nA,kim,a\n"}, Options{}, []string{"A/kim: a"}, nil},
		{"group none", files{"a.csv": "label,group,text\nA,kim,a\n"}, Options{Group: "none"}, []string{"A: a"}, nil},
		{"group as the label", files{"a.csv": "group,text\nA,a\n"}, Options{Label: "group"}, []string{"A: a"}, nil},
		{"no labels", files{"a.csv": "text\nYes, a\n"}, Options{Label: "none"}, []string{": Yes, a"}, nil},
		{"separator", files{"a.txt": "label§text\nA§a,b;c\n"}, Options{Separator: "§"}, []string{"A: a,b;c"}, nil},
		{"a row inside a cell", files{"a.csv": "text,label\n\"Hi, B\nBye\",A\nb,B\nc,B\n"}, Options{}, []string{"A: Hi, B|Bye", "B: b", "B: c"}, nil},
		{"several labels kept", files{"a.csv": "label;text\nGB;a\nIE, gb;b\n"}, Options{MultiLabel: "keep"}, []string{"GB: a", "GB,IE: b"}, nil},
		{"match case", files{"a.csv": "label,text\nt,a\nT,b\n"}, Options{MatchCase: true}, []string{"t: a", "T: b"}, nil},
		{"several labels", several, Options{}, []string{"GB: a", "US: b", "GB,US//spare: c", "Austen, Jane: d"},
			[]string{"Texts with several labels, counted but not compared (`multi-label: keep` scores them, and `class` makes them a class): 1 (a.csv line 4)"}},
		{"several labels as a class", several, Options{MultiLabel: "class"}, []string{"GB: a", "US: b", "GB,US: c", "Austen, Jane: d"}, nil},
		{"part column", files{"a.csv": "label,text,split\nA,a,Train\nA,b,dev\nA,c,test\n"}, Options{Part: "split"}, []string{"A//train: a", "A//dev: b", "A//test: c"}, nil},
		{"parts by name", files{"x_train.tsv": "A\ta\n", "x_dev.tsv": "A\tb\n", "README.txt": "About."}, Options{Text: "2", Label: "1"}, []string{"A//test: b", "A//train: a"}, nil},
		{"overlap", files{"train.tsv": "A\ta\n", "test.tsv": "B\ta\n"}, Options{Text: "2", Label: "1"}, []string{"B//test: a", "A//train: a"},
			[]string{"Texts that the training and the test files share, whatever their labels: 1 (train.tsv line 1 = test.tsv line 1)"}},
		{"numbers under a header", files{"a.csv": "class,text\nA,a\n"}, Options{Text: "2", Label: "1"}, []string{"A: a"},
			[]string{"Rows taken for a header (set `header` to true or false to settle it): 1 (a.csv line 1)"}},
	})
}

func TestTranslationsInTwoFilesShareTheirIDs(t *testing.T) {
	dir := files{"en.csv": "label,text\nA,Yes.\nB,No.\n", "fr.csv": "Titre\n\nlabel;text\nA;Oui.\nB;Non.\n"}.write(t)
	var sides []*corpus.Corpus
	for _, name := range []string{"en.csv", "fr.csv"} {
		side, err := Read(Options{}, Root{Path: filepath.Join(dir, name), Part: corpus.Test})
		if err != nil {
			t.Fatal(err)
		}
		sides = append(sides, side)
	}
	if sides[0].Texts[1].ID != "test row 2" || sides[1].Texts[1].ID != "test row 2" || !sides[0].Presplit() {
		t.Errorf("got %v and %v", sides[0].Texts, sides[1].Texts)
	}
}

func TestFaultsNameThePlaceAndTheRemedy(t *testing.T) {
	for _, c := range []struct {
		files   files
		options Options
		want    string
	}{
		{files{"a.csv": "autor,text\nA,a\n"}, Options{}, `a.csv:1: no column is named "label"; this row has "autor", "text"; the keys`},
		{files{"a.csv": "A,a\n"}, Options{Text: "3", Label: "1"}, "a.csv:1: there is no column 3"},
		{files{"a.csv": "label,text\n"}, Options{}, "a.csv holds no labelled text"},
		{files{"a.csv": "label,text,n\nA,a,1\nA,b,1\n"}, Options{ID: "n"}, `a.csv:3: "1" is already the ID of a.csv line 2`},
		{files{"a.csv": "label,text,p\nA,a,x\n"}, Options{Part: "p"}, `a.csv:2: the part "x" is none of`},
		{files{"a.jsonl": "{\"text\":\"a\"}\n\n{\"text\":\"b\",}\n"}, Options{}, "a.jsonl:3: this is not valid JSON"},
		{files{"a.json": "[{\"text\":\"a\",\"label\":\"A\"}\n"}, Options{}, "this is not valid JSON"},
		{files{"a.jsonl": `{"text":"a","who":{"name":"A"}}`}, Options{}, `no row has the key "label"; the first has text, who.name`},
		{files{"a.xlsx": "PK"}, Options{}, "save the sheet as CSV"},
		{files{"A/1.pdf": "%", "B/1.pdf": "%"}, Options{}, "Files left out for their format: 2"},
		{files{"A/1.txt": "a\nth\xe9", "B/1.txt": "b"}, Options{}, "1.txt:2: byte 0xE9 is not UTF-8; save the file as UTF-8, or give its encoding with the `encoding` key"},
		{files{"A/1.txt": "a", "B/1.txt": "b"}, Options{Label: "author"}, `no document has the field "author"; for ` + "`label`, `group` and `where` they have folder, file, 1"},
		{files{"a.xml": "<html><text>a</text></html>"}, Options{}, "this XML has no <TEI> element"},
	} {
		if _, err := Read(c.options, Root{Path: c.files.root(t)}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
