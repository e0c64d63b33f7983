package files

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func novels(table string) files {
	return files{"texts/a.txt": "a", "texts/b.txt": "b", "texts/c.txt.gz": "c", "texts/d.txt": "d", "list.csv": table}
}

const novelList = "file;Author;Gender;year\na;Ann;F;1869-12-31\nB.txt;Bob;M;1870\nscans\\c.txt;Ann;f;1899-06\ne;Eve;F;NA\n"

func readWith(t *testing.T, fs files, root string, options Options) ([]string, error) {
	dir := fs.write(t)
	options.Metadata = []*Metadata{{Path: filepath.Join(dir, "list.csv")}}
	got, err := Read(options, Root{Path: filepath.Join(dir, root)})
	if err != nil {
		return nil, err
	}
	return append(outline(got), got.Warnings...), nil
}

func TestMetadataLabelsAndChoosesTexts(t *testing.T) {
	const lone = "Texts without a row in list.csv: 1 (d.txt)\nRows of list.csv without a text: 1 (e)\n"
	for name, c := range map[string]struct {
		options Options
		want    string
	}{
		"bins": {Options{Label: "year", Bins: []string{"1870", "1890"}, Group: "author"},
			"1869 and earlier/Ann: a\n1870–1889/Bob: b\n1890 and later/Ann: c\n" + lone + "Texts left out for having no label: 1 (d.txt)"},
		"value": {Options{Label: "author", Where: []Condition{{Field: "gender", Values: []string{"F", "X"}}}},
			"Ann: a\nAnn: c\n" + lone + "Values in `where` that no text has: 1 (gender \"X\")\nTexts left out by `where` for their gender: 1 (b.txt)\nTexts left out for having no gender: 1 (d.txt)"},
		"range": {Options{Label: "author", Where: []Condition{{Field: "year", From: "1870", To: "1899"}}},
			"Bob: b\nAnn: c\n" + lone + "Texts left out by `where` for their year: 1 (a.txt)\nTexts left out for having no year: 1 (d.txt)"},
	} {
		got, err := readWith(t, novels(novelList), "texts", c.options)
		if diff := cmp.Diff(strings.Split(c.want, "\n"), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestMetadataJoinsRowsByID(t *testing.T) {
	got, err := readWith(t, files{"a.csv": "text,ID\na,1\nb,2.0\n", "list.csv": "label,n,group\nA,2,kim\nB,1,lee\n"}, "a.csv", Options{})
	if diff := cmp.Diff([]string{"B/lee: a", "A/kim: b"}, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestFaultsOfMetadataNameThePlace(t *testing.T) {
	since := Options{Label: "file", Where: []Condition{{Field: "year", From: "1900"}}}
	for table, want := range map[string]string{
		"file,year\na,01/02/1900\n":        `list.csv:2: in year, "01/02/1900" may start with its day or its month`,
		"file,year\na,\"1,900\"\n":         `list.csv:2: in year, "1,900" may have decimals or thousands`,
		"file,year\nb,1\nc,2\na,3\na,4\n":  "list.csv:5: this row and line 4 are both about a.txt",
		"file,year\nx,1900\n":              `no row has a text's name, such as "a", in the column "file"`,
		"file,year\na,1850\n":              "`where` leaves no text once it asks for the year, which has values such as \"1850\"",
		"file,date\na,1850\nb,1850\nc,1\n": `no document has the field "year"`,
	} {
		if _, err := readWith(t, novels(table), "texts", since); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSurveyNoticesMetadataBesideAFolder(t *testing.T) {
	fs := novels("n,file,author,gender\n1,a,Ann,F\n2,b,Bob,M\n3,c,Cy,M\n4,d,Di,F\n")
	fs["other.csv"], fs["tagged/a.txt"] = "x,y\n1,2\n", "a"
	for _, root := range []string{"texts", "."} {
		dir := fs.write(t)
		found, err := Survey(Options{}, filepath.Join(dir, root))
		if err != nil {
			t.Fatal(err)
		}
		want := Options{Label: "gender", Group: "author", Metadata: []*Metadata{{Path: filepath.Join(dir, "list.csv"), Key: "file"}}}
		if diff := cmp.Diff(want, found.Options) + cmp.Diff([]Root{{Path: filepath.Join(dir, "texts")}}, found.Roots); diff != "" {
			t.Error(root, diff)
		}
	}
}

func TestMetadataFindsTheRightRow(t *testing.T) {
	const rows = "text,id,speaker\na,1,2\nb,2,2\nc,3,1\n"
	for name, c := range map[string]struct {
		fs        files
		key, want string
	}{
		"id before other numbers": {files{"t/a.csv": rows, "list.csv": "age,id,label\n1,3,C\n2,1,A\n3,2,B\n"}, "", "A: a|B: b|C: c"},
		"two columns of numbers":  {files{"t/a.csv": rows, "list.csv": "age,n,label\n1,3,C\n2,1,A\n3,2,B\n"}, "", `"age" and "n" both fit`},
		"speakers":                {files{"t/a.csv": rows, "list.csv": "speaker,label\n1,F\n2,M\n"}, "speaker", "M: a|M: b|F: c"},
		"speeches":                {files{"t/a.xml": tei("A", `<u who="#x">a</u>`), "list.csv": "who,label\nx,F\n"}, "who", "F: a"},
		"whole paths":             {files{"t/A/1.txt": "a", "t/B/1.txt": "b", "list.csv": "file,label\nC:\\t\\A\\1.txt,F\n./B/1.txt,M\n"}, "", "F: a|M: b"},
		"one name twice":          {files{"t/A/1.txt": "a", "t/B/1.txt": "b", "list.csv": "file,label\n1.txt,F\n"}, "", "F: a|F: b|Files of one name"},
	} {
		dir := c.fs.write(t)
		read, err := Read(Options{Metadata: []*Metadata{{Path: filepath.Join(dir, "list.csv"), Key: c.key}}}, Root{Path: filepath.Join(dir, "t")})
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.Join(append(outline(read), read.Warnings...), "|")
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSurveyTakesNoOtherCorpusForMetadata(t *testing.T) {
	long := strings.Repeat("word ", 20)
	dir := files{"t/A/1.txt": "a", "t/B/2.txt": "b", "other.csv": "id,text\n1," + long + "\n2," + long + "\n"}.write(t)
	if found, err := Survey(Options{}, filepath.Join(dir, "t")); err != nil || found.Options.Metadata != nil {
		t.Error(found, err)
	}
}
