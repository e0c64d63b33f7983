package parallel

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func zipped(namesAndContents ...string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for i := 0; i < len(namesAndContents); i += 2 {
		member, _ := w.Create(namesAndContents[i])
		_, _ = member.Write([]byte(namesAndContents[i+1]))
	}
	w.Close()
	return archive.String()
}

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(content))
	w.Close()
	return packed.String()
}

func readAll(text Text) (pairs []Pair, err error) {
	for pair, err := range text.Pairs() {
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, pair)
	}
	return pairs, nil
}

func expect(t *testing.T, text Text, want []Pair, options ...cmp.Option) {
	t.Helper()
	got, err := readAll(text)
	if diff := cmp.Diff(want, got, options...); err != nil || diff != "" {
		t.Errorf("%+v: %v\n%s", text, err, diff)
	}
}

func expectError(t *testing.T, text Text, want string) {
	t.Helper()
	if _, err := readAll(text); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%+v gave %v, want %q", text, err, want)
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const plain = "Row, then.\tRame, alors.\nDive.\tPlonge.\n"
	want := []Pair{{Source: "Row, then.", Target: "Rame, alors."}, {Source: "Dive.", Target: "Plonge."}}
	for name, content := range map[string]string{
		"plain.txt":     plain,
		"packed.TSV.gz": gzipped(plain),
		"archive.zip":   zipped("d/", "", "__MACOSX/d/._x.txt", "?", "d/_about.txt", "?", "README.md", "?", "d/x.txt", plain),
		"credits.tsv":   "Row, then.\tRame, alors.\tCC-BY\nDive.\tPlonge.\tCC-BY\n",
		"ids.tsv":       "1\tRow, then.\t7\tRame, alors.\n2\tDive.\t8\tPlonge.\n",
		"header.csv":    "\ufeffOur pairs\r\nTarget;Note;Source\r\nRame, alors.;x;Row, then.\r\n;;\r\nPlonge.;;Dive.\r\n",
		"codes.csv":     "de,fr-FR,EN\nx,\"Rame, alors.\",\"Row, then.\"\ny,Plonge.,Dive.\n",
		"language.tsv":  "English\tFrançais\n" + plain,
	} {
		expect(t, Text{Path: write(t, name, content), TargetLanguage: "fr"}, want, cmpopts.IgnoreFields(Pair{}, "Line"))
	}
	expect(t, Text{Path: write(t, "x.tsv", "b\ta\n"), Columns: []string{"2", "1"}}, []Pair{{Source: "a", Target: "b", Line: 1}})
	expect(t, Text{Path: write(t, "x.tsv", "new\told\nb\ta\n"), Columns: []string{"old", "new"}}, []Pair{{Source: "a", Target: "b", Line: 2}})
}

func TestBadTablesAndArchives(t *testing.T) {
	two := write(t, "two.zip", zipped("a.tsv", "a\tb\n", "d/b.tsv", "c\td\n"))
	expect(t, Text{Path: two, Member: "b.tsv"}, []Pair{{Source: "c", Target: "d", Line: 1}})
	expectError(t, Text{Path: two}, `one of ["a.tsv" "d/b.tsv"]`)
	expectError(t, Text{Path: write(t, "x.zip", "a\tb\n")}, "is no zip archive")
	expectError(t, Text{Path: write(t, "x.zip", zipped("x.tsv", strings.Repeat("a\tb\n", 17<<20)))}, "unpacks to more than the limit")
	expectError(t, Text{Path: write(t, "x.txt", "Row.\nDive.\n")}, "x.txt:1: expected a source and its translation")
	expectError(t, Text{Path: write(t, "x.tsv", "a\tb\nc\td\ne\tf\tg\n")}, "x.tsv:3:")
	expectError(t, Text{Path: write(t, "x.tsv", "a\tb\n"), Columns: []string{"1", "3"}}, "has 2 columns")
}

func TestAlignedFiles(t *testing.T) {
	source := write(t, "x.en", "a\rb\r\n\nc\u2028d\u0085e\n")
	expect(t, Text{Source: source, Target: write(t, "x.fr", "1\n2\n3\n\n\n")},
		[]Pair{{Source: "a\rb", Target: "1", Line: 1}, {Target: "2", Line: 2}, {Source: "c\u2028d\u0085e", Target: "3", Line: 3}})
	expectError(t, Text{Target: write(t, "x.fr", "a\n"+strings.Repeat("b", maxSegment+1))}, "x.fr:2: the segment or its source is longer")
	for content, want := range map[string]string{"1\n2\n": "x.fr has 2;", "1\n2\n3\n4\n": "x.fr has 4;", "1\n2\n3\n\n5": "x.fr has 5;"} {
		text := Text{Source: source, Target: write(t, "x.fr", content)}
		expectError(t, text, want)
		expectError(t, text, "x.en has 3 lines")
	}
}

func TestWrittenPairsKeepOneLineAndTwoColumns(t *testing.T) {
	side := rapid.StringOf(rapid.RuneFrom([]rune("a \t\r\n\v\u2028\u00a0")))
	rapid.Check(t, func(t *rapid.T) {
		pair := Pair{Source: side.Draw(t, "source"), Target: side.Draw(t, "target")}
		var out strings.Builder
		_ = WriteTSV(&out, pair)
		line := out.String()
		if strings.Count(line, "\t") != 1 || strings.Count(line, "\n") != 1 || strings.ContainsAny(line, "\r\v\u2028") ||
			!cmp.Equal(strings.Fields(line), strings.Fields(pair.Source+" "+pair.Target)) {
			t.Fatalf("wrote %q", line)
		}
	})
}
