package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// svgCanvas writes what a pen draws. It names a look once for all that has it, and so takes
// half the bytes of gonum's, which a report holds for every figure.
type svgCanvas struct {
	vg.Canvas // nil: a pen calls only the methods below
	height    float64
	color     color.NRGBA
	line      string
	// transform turns upright text, whose origin it has moved.
	transform string
	// looks lists the attributes in use, and groups the elements. Neighbours with one look are one group.
	looks  []string
	groups [][]byte
	// joinable means that the last element can take more steps.
	joinable bool
}

const pathStart, pathEnd = `<path d="`, `"/>`

func (g page) svg() []byte {
	c := &svgCanvas{height: g.height}
	p := pen{c, g.height}
	p.fill(g.whole(), paper())
	g.draw(p)
	out := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%spt" height="%spt" viewBox="0 0 %[1]s %[2]s" `+
		`fill="none" font-family="Liberation Sans,Arial,Helvetica,sans-serif">`+"\n", tenths(g.width), tenths(g.height))
	for i, look := range c.looks {
		out = fmt.Appendf(out, "<g %s>%s</g>\n", look, c.groups[i])
	}
	return append(out, "</svg>\n"...)
}

func tenths[Length ~float64](v Length) string {
	return strconv.FormatFloat(math.Round(10*float64(v))/10, 'f', -1, 64)
}

func (c *svgCanvas) add(look, element string) {
	last := len(c.looks) - 1
	if last < 0 || c.looks[last] != look {
		c.looks, c.groups, c.joinable, last = append(c.looks, look), append(c.groups, nil), false, last+1
	}
	// Opaque rectangles and upright lines look the same as one path.
	steps, isPath := strings.CutPrefix(element, pathStart)
	joinable := isPath && c.color.A == math.MaxUint8 && !strings.Contains(steps, "L")
	if joinable && c.joinable {
		c.groups[last], element = bytes.TrimSuffix(c.groups[last], []byte(pathEnd)), steps
	}
	c.groups[last], c.joinable = append(c.groups[last], element...), joinable
}

func (c *svgCanvas) paint(what string) string {
	paint := fmt.Sprintf(`%s="#%02x%02x%02x"`, what, c.color.R, c.color.G, c.color.B)
	if c.color.A < math.MaxUint8 {
		paint += fmt.Sprintf(` %s-opacity="%.2f"`, what, float64(c.color.A)/math.MaxUint8)
	}
	return paint
}

func (c *svgCanvas) SetColor(to color.Color) { c.color = to.(color.NRGBA) }
func (c *svgCanvas) SetLineWidth(width vg.Length) {
	c.line = fmt.Sprintf(`stroke-width="%v"`, float64(width))
}

func (c *svgCanvas) SetLineDash(dashes []vg.Length, _ vg.Length) {
	if len(dashes) > 0 {
		c.line += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(dashes), "[]") + `"`
	}
}

func (c *svgCanvas) Push()                 {}
func (c *svgCanvas) Pop()                  { c.transform = "" }
func (c *svgCanvas) Translate(to vg.Point) { c.transform = "translate(" + c.xy(to, "%s %s") + ")" }
func (c *svgCanvas) Rotate(radians float64) {
	c.transform += "rotate(" + tenths(-radians*180/math.Pi) + ")"
}
func (c *svgCanvas) Fill(path vg.Path) { c.add(c.paint("fill"), c.shape(path)) }

func (c *svgCanvas) Stroke(path vg.Path) {
	c.add(c.paint("stroke")+" "+c.line, c.shape(path))
}

// xy formats a point, since SVG counts from the top.
func (c *svgCanvas) xy(q vg.Point, format string) string {
	if c.transform != "" {
		return fmt.Sprintf(format, tenths(q.X), tenths(-q.Y))
	}
	return fmt.Sprintf(format, tenths(q.X), tenths(vg.Length(c.height)-q.Y))
}

func (c *svgCanvas) shape(path vg.Path) string {
	var steps strings.Builder
	var last vg.Point
	for _, step := range path {
		switch {
		case step.Type == vg.ArcComp: // a pen's only arcs are circles
			return "<circle " + c.xy(step.Pos, `cx="%s" cy="%s"`) + ` r="` + tenths(step.Radius) + `"/>`
		case step.Type == vg.CloseComp:
			steps.WriteString("Z")
		case step.Type == vg.MoveComp:
			steps.WriteString(c.xy(step.Pos, "M%s,%s"))
		case step.Pos.Y == last.Y:
			steps.WriteString(c.xy(step.Pos, "H%[1]s"))
		case step.Pos.X == last.X:
			steps.WriteString(c.xy(step.Pos, "V%[2]s"))
		default:
			steps.WriteString(c.xy(step.Pos, "L%s,%s"))
		}
		last = step.Pos
	}
	return pathStart + steps.String() + pathEnd
}

// FillString states a line's width, which keeps labels in their places for a viewer that has only a wider font.
func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	s := style{face: face}
	look := c.paint("fill") + ` font-size="` + tenths(s.size()) + `"`
	if s.isBold() {
		look += ` font-weight="bold"`
	}
	if c.transform != "" {
		look += ` transform="` + c.transform + `"`
	}
	element := bytes.NewBufferString("<text " + c.xy(at, `x="%s" y="%s"`))
	const shortest = 6 // a shorter text cannot stray far
	if len(text) >= shortest && FontAdvice(text) == "" {
		element.WriteString(` textLength="` + tenths(s.width(text)) + `"`)
	}
	if s.needsShaping(text) { // spacing alone would part joined letters
		element.WriteString(` lengthAdjust="spacingAndGlyphs"`)
	}
	if readsRightToLeft(text) {
		element.WriteString(` direction="rtl" text-anchor="end"`)
	}
	element.WriteString(">")
	_ = xml.EscapeText(element, []byte(text)) // a buffer takes every write
	c.add(look, element.String()+"</text>")
}
