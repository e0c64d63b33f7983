package files

import (
	"archive/zip"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func (fs files) zipped() string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for name, content := range fs {
		member, _ := archive.Create(name)
		_, _ = io.WriteString(member, content)
	}
	archive.Close()
	return out.String()
}

func docx(body string) string {
	return files{"word/document.xml": `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`, "word/footnotes.xml": "<t>Note</t>"}.zipped()
}

// workbook has a table in its last sheet, below a title and from the second column on.
func workbook(t *testing.T, sheets ...string) string {
	book := excelize.NewFile()
	for _, sheet := range sheets {
		_, _ = book.NewSheet(sheet)
		_ = book.SetCellValue(sheet, "A1", "My corpus")
	}
	date, _ := book.NewStyle(&excelize.Style{NumFmt: 14})
	last := sheets[len(sheets)-1]
	_ = book.SetSheetRow(last, "B3", &[]any{"text", "label", "date"})
	_ = book.SetSheetRow(last, "B4", &[]any{"Go, \"now\".\n\nStay.", 1, time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC)})
	_ = book.SetSheetRow(last, "B6", &[]any{"Yes", 2})
	_ = book.SetCellStyle(last, "D4", "D4", date)
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestWorkbooksWordFilesAndArchives(t *testing.T) {
	letter := docx(`<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Dear</w:t><w:tab/><w:t>Si</w:t></w:r><w:ins><w:r><w:t>r</w:t></w:r></w:ins></w:p>
		<w:p><w:del><w:r><w:delText>No</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText><w:t>well</w:t><w:noBreakHyphen/><w:t>met</w:t></w:r></w:p>`)
	archive := files{"c/A/1.txt": "a", `c\B\2.docx`: letter, "c/Zoë/3.txt": "c", "__MACOSX/c/A/._1.txt": "\x00", "c/README.txt": "x", "c/A/": ""}.zipped()
	checkReads(t, []readCase{
		{"workbook", files{"a.xlsx": workbook(t, "Texts")}, Options{}, []string{`1: Go, "now".|Stay.`, "2: Yes"}, nil},
		{"a sheet's dates", files{"a.xlsx": workbook(t, "Notes", "Texts")}, Options{Sheet: "texts", Label: "date"}, []string{`2001-02-03: Go, "now".|Stay.`},
			[]string{"Texts left out for having no label: 1 (a.xlsx line 6)"}},
		{"word", files{"A/1.docx": letter, "A/~$1.docx": "lock", "B/1.txt": "b"}, Options{}, []string{"A: Dear Sir|well-met", "B: b"}, nil},
		{"archive", files{"a.zip": archive}, Options{}, []string{"A: a", "B: Dear Sir|well-met", "Zoë: c"}, nil},
		{"archived tables", files{"a.zip": files{"train.csv": "label,text\nA,a\n", "test.csv": "label,text\nA,b\n"}.zipped()}, Options{}, []string{"A//test: b", "A//train: a"}, nil},
	})
	for want, fs := range map[string]files{
		`it has the sheets "Notes", "Texts"`: {"a.xlsx": workbook(t, "Notes", "Texts")},
		"save it again as .docx":             {"a.docx": "PK"},
		"50 times its size":                  {"a.zip": files{"1.txt": strings.Repeat("a ", 3<<20), "2.txt": strings.Repeat("a ", 3<<20)}.zipped()},
		"this is RTF":                        {"A/1.txt": `{\rtf1\ansi{\fonttbl} a}`, "B/1.txt": "b"},
	} {
		if _, err := Read(Options{}, Root{Path: fs.root(t)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
