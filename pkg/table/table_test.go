package table

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/internal/testenv"
)

const awkward = `<b>=1+1 & 50%_a/b`

func TestCSVReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("'=+-@ \t\n\",;aé0"))).Draw(t, "text")
		written := New(text, "n")
		written.Add(text, -1.5)
		read, err := ReadCSV(bytes.NewReader(written.CSV()))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(written.Records(), read.Records()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestFormats(t *testing.T) {
	table := New("label", "value")
	table.Add("=1+1", -0.5)
	table.Add(awkward, math.NaN())
	table.Add("'s", 1.2345e-7)
	for name, c := range map[string]struct{ got, want string }{
		"csv":      {string(table.CSV()), "label,value\n'=1+1,-0.5\n" + awkward + ",\n's,1.23e-07\n"},
		"markdown": {string(table.Markdown()), `| &lt;b&gt;=1+1 &amp; 50%\_a/b |  |`},
		"latex":    {string(table.LaTeX()), `\textless{}b\textgreater{}=1+1 \& 50\%\_a/b &  \\`},
	} {
		if !strings.Contains(c.got, c.want) {
			t.Errorf("%s lacks %q:\n%s", name, c.want, c.got)
		}
	}
	var rows []map[string]any
	if err := json.Unmarshal(table.JSON(), &rows); err != nil {
		t.Fatal(err)
	}
	if rows[0]["value"] != -0.5 || rows[1]["label"] != awkward || rows[1]["value"] != nil {
		t.Errorf("JSON gave %v", rows)
	}
}

func TestLaTeXCompiles(t *testing.T) {
	pdflatex := testenv.Program(t, "pdflatex")
	table := New("label", "F1 ± sd")
	for _, text := range []string{awkward, `\input{missing} $^~#`, "[3]", "*", "Éire\nœ ≥ α"} {
		table.Add(text, 1)
	}
	dir := t.TempDir()
	document := `\documentclass{article}\begin{document}` + string(table.LaTeX()) + `\end{document}`
	if err := os.WriteFile(filepath.Join(dir, "t.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	compile := exec.Command(pdflatex, "-halt-on-error", "-interaction=nonstopmode", "t.tex")
	compile.Dir = dir
	if log, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
}

func FuzzReadCSV(f *testing.F) {
	f.Add("a,'=b\n\"x,y\",'-1\n")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := ReadCSV(strings.NewReader(text))
		if err != nil || len(first.Columns) < 2 || strings.Contains(text, "\r") {
			return
		}
		second, err := ReadCSV(bytes.NewReader(first.CSV()))
		if err != nil || !cmp.Equal(first, second) {
			t.Fatalf("%v became %v: %v", first, second, err)
		}
	})
}

func TestFixedRoundsAsStrconvDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		eighths := rapid.Map(rapid.IntRange(-9999, 9999), func(n int) float64 { return float64(n) / 800 }) // many are ties
		value, decimals := rapid.OneOf(eighths, rapid.Float64Range(-1e10, 1e10)).Draw(t, "value"), rapid.IntRange(0, 11).Draw(t, "decimals")
		want := strconv.FormatFloat(value, 'f', decimals, 64)
		if strings.Trim(want, "-0.") == "" {
			want = strings.TrimPrefix(want, "-")
		}
		if got := Fixed(value, decimals).Text; got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}
