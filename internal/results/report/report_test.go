package report

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const awkward = `<b>=1+1 & 50%_a/b`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rendered(tree *results.Tree) ([]byte, error) { return Render(tree, Additions{}) }

func numbered(rows int) *table.Table {
	t := table.New("word", "count")
	for i := range rows {
		t.Add("w", i)
	}
	return t
}

func treeOf(output results.Output, files ...results.File) *results.Tree {
	tree := results.New("study")
	section := must(tree.AddOutput(results.Section{Name: "scores", Kind: "classify", Folder: "scores"}, output, func(own string) string { return own }))
	tree.Manifest.Experiments = []results.Section{section}
	must(0, tree.Add(append(files, results.File{Name: "spec.yaml", Data: []byte("name: study\n")})...))
	return tree
}

// labelled returns a tree that has a text in every place where a user's can stand.
func labelled(text string) *results.Tree {
	var output results.Output
	wide := table.New(text, "a", "b", "c", "d", "e", "f", "g", "h", "i")
	wide.Add(text, text, 0.123456, 0.123456, 0.123456, 0.123456, 0.123456, 0.123456, 0.123456, strings.Repeat("long", 40))
	output.AddTable("table2", text, wide)
	output.AddTable("long", "Words.", numbered(100))
	must(0, output.AddFigure("figure1", text, chart.Bars{Categories: []string{text}, Series: []chart.Series{{Values: []float64{1}}}}))
	output.Warn(text)
	output.Note(text)
	paper := table.New("table", "corpus", "row", "column", "published", "measured", "difference")
	paper.Add(text, text, text, text, 0.9, 0.85, -0.05)
	var judged results.Output
	results.Claims.Add(&judged, []results.ClaimRow{{Claim: text, Verdict: results.Unsettled, Evidence: text, Exhibit: "tables/table2"}})
	tree := treeOf(output, results.File{Name: results.PublishedFile, Data: paper.CSV()}, judged.Files[0])
	m := &tree.Manifest
	m.Name, m.Title, m.Inputs, m.Credits = text, text, map[string]string{text: strings.Repeat("0", 64), "b": "1"}, map[string]string{text: text, "b": "c"}
	m.Corpora = []results.Section{{Name: text, Folder: "corpora/" + results.Slug(text), Warnings: []string{text}}}
	return tree
}

func TestTextAddsNoMarkup(t *testing.T) {
	withoutImages := func(page []byte) []byte { return regexp.MustCompile(`='data:[^']*'|<wbr>`).ReplaceAll(page, nil) }
	plain := withoutImages(must(rendered(labelled("plain"))))
	for _, text := range []string{awkward, `'><b x='`, `"><script>alert(1)</script>`, `</pre></title><img src=x>`} {
		page := withoutImages(must(rendered(labelled(text))))
		for _, mark := range []string{"<", ">", `"`} {
			if got, want := bytes.Count(page, []byte(mark)), bytes.Count(plain, []byte(mark)); got != want {
				t.Errorf("with %s the page has %d of %s, want %d", text, got, mark, want)
			}
		}
	}
}

func TestSameTreeSameBytes(t *testing.T) {
	tree := labelled(awkward)
	tree.Narrow = nil // a folder does not keep them
	built, dir := must(rendered(tree)), t.TempDir()
	must(tree.Write(t.Context(), dir))
	if !bytes.Equal(built, must(rendered(must(results.Open(dir))))) {
		t.Error("the tree gives another page once it is written and opened")
	}
}

func TestPublishedBesideMeasured(t *testing.T) {
	paper := table.New("table", "corpus", "row", "column", "published", "measured", "difference")
	paper.Add(2, "en", "words", "A+B", 0.9, 0.912, 0.012)
	paper.Add(2, "en", "pos", "A+B", 0.85, 0.81, -0.04)
	paper.Add(2, "en", "pos", "A+C", 1, 0.984, -0.016)
	paper.Add(2, "en", "cnn", "A+B", 0.97, nil, nil)
	paper.Add(6, "en", "A+B", "mean", 0.05, nil, nil)
	page := string(must(rendered(treeOf(results.Output{}, results.File{Name: results.PublishedFile, Data: paper.CSV()}))))
	for _, want := range []string{
		"3 of 4 cells measured. The largest difference is −0.04 (en, pos, A&#43;B).",
		"<b>0.91</b><small>0.90 (&#43;0.01)</small>", "<b>0.98</b><small>1.00 (−0.02)</small>",
		"not measured<small>0.97</small>", "This run measured none of its 1 cells.",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestHugeTableSaysWhatIsLeftOut(t *testing.T) {
	var output results.Output
	output.AddTable("words", "Words.", numbered(30_000))
	page := string(must(rendered(treeOf(output))))
	if rows := strings.Count(page, `<tr><td class="t">w`); rows != 10_000 || !strings.Contains(page, "first 10000 rows. tables/words.csv has all 30000.") {
		t.Errorf("the page has %d rows, or does not say so", rows)
	}
}

func TestFiguresSurviveEmbedding(t *testing.T) {
	const svg = `<svg width="9pt"><text>粵語 'x' &amp; 5% #1</text>` + "\n</svg>"
	narrow := strings.Replace(svg, "9pt", "5pt", 1)
	page := must(rendered(treeOf(results.Output{Figures: []results.Figure{{Name: "f", Drawing: chart.Drawing{SVG: []byte(svg), Narrow: []byte(narrow)}}}})))
	for attribute, want := range map[string]string{"src": svg, "srcset": narrow} {
		found := regexp.MustCompile(attribute + `='data:image/svg\+xml,([^'&#\n]*)'`).FindSubmatch(page)
		if found == nil || must(url.PathUnescape(string(found[1]))) != want {
			t.Errorf("%s holds %q", attribute, found)
		}
	}
}

func TestALongTitleStaysAmongARowsNames(t *testing.T) {
	long := strings.Repeat("title ", 9)
	scores := table.New("corpus", "features", "F1", "low")
	scores.Add(long, long, 0.9, 0.8)
	if row := newGrid(caption{}, scores, nil).Rows[0]; row[0].More != " · "+long || row[1].Class != "k w" {
		t.Errorf("a phone would show %+v", row)
	}
}

func TestALongListOfNamesFoldsAway(t *testing.T) {
	names := strings.Repeat("a & b.txt, ", 12)
	if got := string(coded("Left out: " + names + "z. Add texts.")); !strings.Contains(got, "b.txt, <label") || !strings.HasSuffix(got, "z</span></label>. Add texts.") {
		t.Errorf("got %s", got)
	}
	if got := string(coded("One, two, three, and four.")); strings.Contains(got, "label") {
		t.Errorf("got %s", got)
	}
}

func TestAFigureLinksToItsPDFIfThereIsOne(t *testing.T) {
	tree := labelled("plain")
	for _, want := range []bool{false, true} {
		if got := bytes.Contains(must(rendered(tree)), []byte(`href="./figures/figure1.pdf"`)); got != want {
			t.Errorf("a link: got %t, want %t", got, want)
		}
		if !want {
			must(0, tree.AddPDFs())
		}
	}
}
