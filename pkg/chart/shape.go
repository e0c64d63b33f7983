package chart

import (
	"slices"
	"strings"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"
)

// em is the size at which text is shaped: large, so that no advance is rounded.
const em = 1000

// needsShaping reports whether a line takes more than the built-in font's letters from left to right.
func (s style) needsShaping(line string) bool {
	const firstMark, firstHebrew = 0x0300, 0x0590
	return strings.ContainsFunc(line, func(r rune) bool {
		return r >= firstMark && classOf(r) == bidi.NSM || r >= firstHebrew && isRightToLeft(classOf(r)) || s.lacks(r)
	})
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func isRightToLeft(class bidi.Class) bool { return class == bidi.R || class == bidi.AL }

// readsRightToLeft goes by a line's first letter, as Unicode does.
func readsRightToLeft(line string) bool {
	for _, r := range line {
		if class := classOf(r); class == bidi.L || isRightToLeft(class) {
			return class != bidi.L
		}
	}
	return false
}

// shape returns the runs of a line as they stand from left to right.
func (f *fonts) shape(line string) []shaping.Output {
	text := []rune(line)
	whole := shaping.Input{Text: text, RunEnd: len(text), Size: fixed.I(em)}
	if readsRightToLeft(line) {
		whole.Direction = di.DirectionRTL
	}
	inside := numbersInsideRightToLeft(text)
	var runs []shaping.Output
	var levels []int
	for _, run := range f.segmenter.Split(whole, f) {
		// The segmenter joins such a number to the left-to-right text beside it.
		for part := run; part.RunStart < run.RunEnd; part.RunStart = part.RunEnd {
			part.RunEnd = run.RunEnd
			if change := slices.Index(inside[part.RunStart:run.RunEnd], !inside[part.RunStart]); change > 0 {
				part.RunEnd = part.RunStart + change
			}
			level := 0
			if run.Direction.Progression() == di.TowardTopLeft {
				level = 1
			} else if whole.Direction == di.DirectionRTL || inside[part.RunStart] {
				level = 2
			}
			runs, levels = append(runs, f.shaper.Shape(part)), append(levels, level)
		}
	}
	reverseFrom(2, levels, runs)
	reverseFrom(1, levels, runs)
	return runs
}

// reverseFrom turns round each stretch of runs at a level or above: Unicode's rule L2.
func reverseFrom(level int, levels []int, runs []shaping.Output) {
	start := 0
	for end := range len(runs) + 1 {
		if end == len(runs) || levels[end] < level {
			slices.Reverse(runs[start:end])
			start = end + 1
		}
	}
}

// numbersInsideRightToLeft marks the numbers that move with right-to-left words: those
// after such a word, and Arabic digits anywhere.
func numbersInsideRightToLeft(text []rune) []bool {
	inside := make([]bool, len(text))
	is := func(at int, classes ...bidi.Class) bool {
		return 0 <= at && at < len(text) && slices.Contains(classes, classOf(text[at]))
	}
	letter := bidi.L
	for i, r := range text {
		switch class := classOf(r); class {
		case bidi.L, bidi.R, bidi.AL:
			letter = class
		case bidi.AN, bidi.EN:
			inside[i] = class == bidi.AN || letter != bidi.L
		case bidi.CS, bidi.ES:
			inside[i] = is(i-1, bidi.AN, bidi.EN) && inside[i-1] && is(i+1, bidi.AN, bidi.EN)
		case bidi.ET:
			inside[i] = letter == bidi.R && (is(i-1, bidi.EN) || is(i+1, bidi.EN))
		}
	}
	return inside
}

// eachGlyph visits a line's glyphs with their places, and returns its width, all in points.
// A glyph that no font has takes a full square, since an SVG's viewer may have it.
func (s style) eachGlyph(line string, visit func(run shaping.Output, glyph shaping.Glyph, at vg.Point)) (width float64) {
	f := regularFonts
	if s.isBold() {
		f = boldFonts
	}
	f().Lock()
	defer f().Unlock()
	points := func(length fixed.Int26_6) float64 { return float64(length) / float64(fixed.I(em)) * s.size() }
	for _, run := range f().shape(line) {
		for _, glyph := range run.Glyphs {
			visit(run, glyph, vg.Point{X: vg.Length(width + points(glyph.XOffset)), Y: vg.Length(points(glyph.YOffset))})
			if glyph.GlyphID == 0 {
				width += s.size()
			} else {
				width += points(glyph.Advance)
			}
		}
	}
	return width
}

func (s style) shapedWidth(line string) float64 {
	return s.eachGlyph(line, func(shaping.Output, shaping.Glyph, vg.Point) {})
}

// outlines returns the shapes of a line whose baseline starts at a point.
func (s style) outlines(line string, start vg.Point) (path vg.Path) {
	s.eachGlyph(line, func(run shaping.Output, glyph shaping.Glyph, at vg.Point) {
		outline, _ := run.Face.GlyphDataOutline(glyph.GlyphID)
		scale := vg.Length(s.size() / float64(run.Face.Upem()))
		for _, segment := range outline.Segments {
			var p [3]vg.Point
			for i, arg := range segment.ArgsSlice() {
				p[i] = vg.Point{X: vg.Length(arg.X), Y: vg.Length(arg.Y)}.Scale(scale).Add(at).Add(start)
			}
			switch segment.Op {
			case opentype.SegmentOpMoveTo:
				path.Move(p[0])
			case opentype.SegmentOpLineTo:
				path.Line(p[0])
			case opentype.SegmentOpQuadTo:
				path.QuadTo(p[0], p[1])
			case opentype.SegmentOpCubeTo:
				path.CubeTo(p[0], p[1], p[2])
			}
		}
	})
	return path
}
