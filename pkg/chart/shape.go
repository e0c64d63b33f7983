package chart

import (
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// em is the size at which text is shaped: large, so that no advance is rounded.
const em = 1000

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

// setLine is a line of text as glyphs. Its lengths are multiples of the text's size.
type setLine struct {
	glyphs []glyph
	width  float64
}

type glyph struct {
	face *font.Face
	id   font.GID
	at   point
}

// set shapes a line. A glyph that no font has takes a full square, since an SVG's viewer may have it.
func (s style) set(text string) setLine {
	const mostKept = 20_000
	f := s.fonts()
	f.Lock()
	defer f.Unlock()
	line, known := f.lines[text]
	if known {
		return line
	}
	ems := func(length fixed.Int26_6) float64 { return float64(length) / float64(fixed.I(em)) }
	for _, run := range f.shape(text) {
		for _, g := range run.Glyphs {
			line.glyphs = append(line.glyphs, glyph{run.Face, g.GlyphID, point{line.width + ems(g.XOffset), -ems(g.YOffset)}})
			if g.GlyphID == 0 {
				g.Advance = fixed.I(em)
			}
			line.width += ems(g.Advance)
		}
	}
	if len(f.lines) == mostKept {
		clear(f.lines)
	}
	f.lines[text] = line
	return line
}

// trace visits the steps of a glyph's outline, in points from its origin. All curves are cubic, as a PDF needs them.
func (s style) trace(g glyph, visit func(op opentype.SegmentOp, points [3]point)) {
	s.fonts().Lock()
	defer s.fonts().Unlock()
	outline, _ := g.face.GlyphDataOutline(g.id)
	scale := s.size / float64(g.face.Upem())
	var last point
	for _, segment := range outline.Segments {
		var p [3]point
		for i, arg := range segment.Args {
			p[i] = point{scale * float64(arg.X), -scale * float64(arg.Y)}
		}
		end := p[len(segment.ArgsSlice())-1]
		if segment.Op == opentype.SegmentOpQuadTo {
			p = [3]point{last.towards(p[0], 2./3), end.towards(p[0], 2./3), end}
		}
		visit(segment.Op, p)
		last = end
	}
}
