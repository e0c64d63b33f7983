package chart

import (
	"bytes"
	"fmt"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas notes the width of each line of text. Stated in the SVG, it keeps
// labels in their places for a viewer that has only a wider font.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []string // as attributes; empty where the width is a guess
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	width := ""
	if FontAdvice(text) == "" {
		width = fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, style{face: face}.width(text))
	}
	if readsRightToLeft(text) {
		width += `direction="rtl" text-anchor="end" `
	}
	c.widths = append(c.widths, width)
	c.Canvas.FillString(face, at, text)
}

// svg edits gonum's output. No label can match the patterns, because its quotes
// and brackets are escaped.
func (g page) svg() ([]byte, error) {
	canvas := &svgCanvas{Canvas: vgsvg.New(vg.Length(g.width), vg.Length(g.height))}
	g.draw(pen{canvas, g.height})
	var raw strings.Builder
	if _, err := canvas.WriteTo(&raw); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	for i, part := range strings.SplitAfter(nameFontOnce(raw.String()), "<text ") {
		if i > 0 {
			out.WriteString(canvas.widths[i-1])
		}
		out.WriteString(part)
	}
	return out.Bytes(), nil
}

// nameFontOnce moves the font to the root element, and adds others of the same metrics.
func nameFontOnce(svg string) string {
	const family = "\n\tstyle=\"font-family:Liberation Sans;font-variant:normal;font-weight:"
	return strings.NewReplacer(
		family+"normal;font-style:normal;", ` style="`,
		family+"bold;font-style:normal;", ` style="font-weight:bold;`,
		"<svg ", `<svg font-family="'Liberation Sans',Arial,Helvetica,sans-serif" `,
	).Replace(svg)
}
