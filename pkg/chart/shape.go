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
	var runs []shaping.Output
	against := 0 // where the runs against the line's direction began
	for _, run := range f.segmenter.Split(whole, f) {
		if run.Direction.Progression() == whole.Direction.Progression() {
			runs, against = append(runs, f.shaper.Shape(run)), len(runs)+1
		} else {
			runs = slices.Insert(runs, against, f.shaper.Shape(run))
		}
	}
	if whole.Direction == di.DirectionRTL {
		slices.Reverse(runs)
	}
	return runs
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
