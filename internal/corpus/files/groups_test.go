package files

import (
	"fmt"
	"strings"
	"testing"
)

// speakers gives 24 rows of two classes, with a field that is made of each row's number.
func speakers(name string, field func(row int) any) files {
	table := "label,book," + name + ",text\n"
	for i := range 24 {
		table += fmt.Sprintf("%c,%d,%v,a\n", 'A'+i/12, i, field(i))
	}
	return files{"t.csv": table}
}

func TestAFieldThatBehavesAsAuthorsDoIsTheGroup(t *testing.T) {
	byFour := func(row int) any { return fmt.Sprint("p", row/4) }
	none := "^" + strings.Repeat("A|", 12) + strings.Repeat("B|", 11) + "B$"
	rowsOf := func(label string) string { return "text,label\na," + label + "\nb," + label + "\n" }
	named := files{"m1.csv": "file,label\n"}
	for i := range 8 {
		name := fmt.Sprintf("%c_%d", 'a'+i/2, i)
		named["t/"+name+".txt"], named["m1.csv"] = "a", named["m1.csv"]+fmt.Sprintf("%s,%c\n", name, 'A'+i/4)
	}
	split := func(tested func(row int) bool) files {
		return speakers("kdo,part", func(row int) any {
			return fmt.Sprint(byFour(row), ",", map[bool]string{false: "train", true: "test"}[tested(row)])
		})
	}
	parts := Options{Part: "part"}
	checkDesigns(t, map[string]designCase{
		"any name":                 {speakers("kdo", byFour), Options{}, "B/p5|Texts are grouped by kdo"},
		"overruled":                {speakers("speaker", byFour), Options{Group: "none"}, none},
		"across the classes":       {speakers("topic", func(row int) any { return row % 6 }), Options{}, none},
		"the label again":          {speakers("code", func(row int) any { return row / 12 }), Options{}, none},
		"a repeat by chance":       {speakers("words", func(row int) any { return max(row, 1) }), Options{}, none},
		"one author in both":       {speakers("kdo", func(row int) any { return (row + 1) / 2 }), Options{}, "grouped by kdo"},
		"no name keeps a text":     {speakers("speaker", func(row int) any { return []any{byFour(row), ""}[row/23] }), Options{}, "B/p5|B|Texts are"},
		"a rating":                 {speakers("star_rating", func(row int) any { return 1 + row/6 }), Options{}, none},
		"numbered authors":         {speakers("kdo", func(row int) any { return 1 + row/6 }), Options{}, "B/4|Texts are grouped by kdo"},
		"parts of all authors":     {split(func(row int) bool { return row%4 == 0 }), parts, ")|The given parts share the values of kdo"},
		"parts that leak a little": {split(func(row int) bool { return row%12 < 7 }), parts, ")|Texts are grouped by kdo"},
		"a covariate":              {speakers("kdo", byFour), Options{Covariates: []Binned{{Field: "kdo"}}}, "B/////p5$"},
		"books of an author":       {speakers("author", byFour), Options{Group: "book"}, "B/p5|Texts are grouped by author and not just by book"},
		"books and no more":        {speakers("author", byFour), Options{Group: "book", OnlyGroup: true}, "B/23$"},
		"books of a shelf":         {speakers("shelf", byFour), Options{Group: "book"}, "B/23|The field shelf holds whole groups"},
		"a table each":             {files{"t/1.csv": rowsOf("A"), "t/2.csv": rowsOf("A"), "t/3.csv": rowsOf("B"), "t/4.csv": rowsOf("B")}, Options{}, "B/4|Texts are grouped by file"},
		"file names":               {named, Options{}, "B/d|Texts are grouped by piece 1 of the file names"},
		"authors over years":       {speakers("author", byFour), Options{Number: "book", Label: "none"}, "/p5/23|Texts are grouped by author"},
		"genres over years":        {speakers("genre", byFour), Options{Number: "book", Label: "none"}, "|//23$"},
	})
}
