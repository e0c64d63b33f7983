package chart

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"

	"github.com/isogloss/isogloss/internal/testenv"
)

func glyphsOf(line string) (ids []uint32, clusters []int) {
	for _, run := range regularFonts().shape(line) {
		for _, glyph := range run.Glyphs {
			ids, clusters = append(ids, uint32(glyph.GlyphID)), append(clusters, glyph.TextIndex())
		}
	}
	return ids, clusters
}

// The built-in font has Hebrew. The orders are those of Unicode's bidirectional algorithm.
func TestGlyphsStandInReadingOrder(t *testing.T) {
	for line, want := range map[string]string{
		"אבג": "[2 1 0]", "אב 12 ג": "[6 5 3 4 2 1 0]", "ab אב c": "[0 1 2 4 3 5 6]", "א ab": "[2 3 1 0]",
		"a אב 12 ג b": "[0 1 8 7 5 6 4 3 2 9 10]", "a א (12) b": "[0 1 7 5 6 4 3 2 8 9]", "a א 1.5% b": "[0 1 4 5 6 7 3 2 8 9]",
	} {
		if _, got := glyphsOf(line); fmt.Sprint(got) != want {
			t.Errorf("%s stands as %v, want %s", line, got, want)
		}
	}
	if svg, _ := SVG(Bars{Categories: []string{"אב 12"}}); strings.Count(string(svg), `direction="rtl"`) != 1 {
		t.Error("the SVG does not give the label's direction")
	}
	european := newFonts(liberationsansregular.TTF, font.WeightNormal)
	european.system = func() *fontscan.FontMap {
		t.Fatal("European text would wait for the system's fonts")
		return nil
	}
	european.shape("Émile, Ψυχή, Жук – 5 % −1…")
}

func TestEveryScriptIsDrawn(t *testing.T) {
	labels := []string{"普通话与粤语", "ひらがな カタカナ", "한국어", "اللهجة المصرية (12)", "עברית", "हिन्दी की क्षेत्रीय बोलियाँ", "தமிழ்", "ภาษาไทยถิ่นเหนือ", "አማርኛ", "ʔə̃ɫ t͡ʃ ☃"}
	if advice := FontAdvice(strings.Join(labels, "")); advice != "" {
		testenv.Skip(t, advice)
	}
	for _, label := range labels {
		steps := 0
		for _, g := range labelStyle().set(label).glyphs {
			labelStyle().trace(g, func(opentype.SegmentOp, [3]point) { steps++ })
		}
		if ids, _ := glyphsOf(label); strings.Contains(fmt.Sprint(" ", ids), " 0 ") || steps < 20 {
			t.Errorf("%s has the glyphs %v", label, ids)
		}
	}
	alone, _ := glyphsOf("ع")
	if joined, _ := glyphsOf("ععع"); len(joined) != 3 || joined[0] == joined[1] || joined[1] == alone[0] {
		t.Errorf("an Arabic letter is %v alone and %v joined", alone, joined)
	}
	values := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	picture, svg, err := Render(Bars{Title: "方言 and لهجات", Label: "频率", Categories: labels, Horizontal: true, Series: []Series{{Values: values}}})
	if err != nil {
		t.Fatal(err)
	}
	saveForViewing(t, "scripts.png", picture)
	saveForViewing(t, "scripts.svg", svg)
	checkBlankBorder(t, picture)
	one, _, _ := Render(Bars{Categories: []string{"山"}})
	if other, _, _ := Render(Bars{Categories: []string{"水"}}); bytes.Equal(one, other) {
		t.Error("two Chinese labels give one picture")
	}
}

func TestAFigureSaysWhichFontItLacks(t *testing.T) {
	const unassigned = "\U000DFFF0"
	height := func(label string) int {
		picture, _, _ := Render(Bars{Categories: []string{label}, Horizontal: true})
		saveForViewing(t, "lacking.png", picture)
		size, _ := png.DecodeConfig(bytes.NewReader(picture))
		return size.Height
	}
	if !strings.Contains(FontAdvice(unassigned), "Install") || FontAdvice("a\u200dé") != "" || height("a") >= height(unassigned) {
		t.Errorf("the advice is %q", FontAdvice(unassigned))
	}
	for r, want := range map[rune]string{'語': "CJK", 'ক': "Bengali", '😀': "Emoji", 'ᓀ': "Canadian Aboriginal"} {
		if !strings.Contains(fontFor(r), want) {
			t.Errorf("%c needs %s", r, fontFor(r))
		}
	}
}

func TestLinesKeepMarksWithTheirLetters(t *testing.T) {
	for _, line := range labelStyle().wrap(strings.Repeat("q\u0303\u0301", 90), 40, 3) {
		if strings.Count(line, "q\u0303\u0301")*len("q\u0303\u0301") != len(strings.Replace(line, "…", "", 1)) {
			t.Errorf("got the line %q", line)
		}
	}
}

func TestAWideGlyphIsPaintedWhole(t *testing.T) {
	const basmala, side = "\ufdfd", 200
	if advice := FontAdvice(basmala); advice != "" {
		testenv.Skip(t, advice)
	}
	c := newCanvas(side, side, 1)
	c.palette.index(paper(), 0)
	c.draw(mark{stroke: solid(ink(), 0), at: point{0, side / 2}, text: basmala, style: titleStyle()})
	reach := 0
	for i, pixel := range c.rows {
		if pixel != 0 {
			reach = max(reach, i%(1+side))
		}
	}
	if width := titleStyle().width(basmala); float64(reach) < 0.8*width {
		t.Errorf("the ink reaches %d of %.0f points", reach, width)
	}
}
