package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// svg names a look once for all neighbours that have it, since a report holds every figure.
func (g page) svg() []byte {
	const pathStart, pathEnd = `<path d="`, `"/>`
	out := new(bytes.Buffer)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%spt" height="%spt" viewBox="0 0 %[1]s %[2]s" `+
		`fill="none" font-family="Liberation Sans,Arial,Helvetica,sans-serif">`+"\n", tenths(g.width), tenths(g.height))
	fmt.Fprintf(out, `<g fill="#ffffff"><path d="M0,0H%sV%sH0Z"/>`, tenths(g.width), tenths(g.height))
	last, joinable := "", false
	for _, m := range g.marks {
		if look := m.look(); look != last {
			out.WriteString("</g>\n<g " + look + ">")
			last, joinable = look, false
		}
		switch {
		case m.text != "":
			m.writeText(out)
		case m.radius > 0:
			fmt.Fprintf(out, `<circle cx="%s" cy="%s" r="%s"/>`, tenths(m.at.x), tenths(m.at.y), tenths(m.radius))
			joinable = false
		default:
			// Opaque rectangles and upright lines look the same as one path.
			steps := m.steps()
			plain := m.color.A == math.MaxUint8 && !slices.Contains(steps, 'L')
			if plain && joinable {
				out.Truncate(out.Len() - len(pathEnd))
			} else {
				out.WriteString(pathStart)
			}
			out.Write(append(steps, pathEnd...))
			joinable = plain
		}
	}
	return append(out.Bytes(), "</g>\n</svg>\n"...)
}

// tenths rounds a length, which keeps the SVG short.
func tenths(v float64) string { return strconv.FormatFloat(math.Round(10*v)/10, 'f', -1, 64) }

func (m mark) look() string {
	paint, more := "fill", ""
	if m.width > 0 {
		paint, more = "stroke", fmt.Sprintf(` stroke-width="%.3g"`, m.width)
	}
	if m.dashes != nil {
		more += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(m.dashes), "[]") + `"`
	}
	if m.color.A < math.MaxUint8 {
		more += fmt.Sprintf(` %s-opacity="%.2f"`, paint, float64(m.color.A)/math.MaxUint8)
	}
	if m.text != "" {
		more += ` font-size="` + tenths(m.style.size) + `"`
	}
	if m.style.bold {
		more += ` font-weight="bold"`
	}
	if m.upright {
		more += ` transform="translate(` + tenths(m.pivot.x) + " " + tenths(m.pivot.y) + `)rotate(-90)"`
	}
	return fmt.Sprintf(`%s="#%02x%02x%02x"%s`, paint, m.color.R, m.color.G, m.color.B, more)
}

func (m mark) steps() (steps []byte) {
	for _, line := range m.lines {
		var lastX, lastY string
		for i, q := range line {
			x, y := tenths(q.x), tenths(q.y)
			switch {
			case i == 0:
				steps = append(steps, "M"+x+","+y...)
			case y == lastY:
				steps = append(steps, "H"+x...)
			case x == lastX:
				steps = append(steps, "V"+y...)
			default:
				steps = append(steps, "L"+x+","+y...)
			}
			lastX, lastY = x, y
		}
		if m.closed {
			steps = append(steps, 'Z')
		}
	}
	return steps
}

// writeText states a line's width, which keeps labels in their places for a viewer that has only a wider font.
func (m mark) writeText(out *bytes.Buffer) {
	const shortest = 6 // a shorter text cannot stray far
	out.WriteString(`<text x="` + tenths(m.at.x) + `" y="` + tenths(m.at.y) + `"`)
	if len(m.text) >= shortest && FontAdvice(m.text) == "" {
		out.WriteString(` textLength="` + tenths(m.style.width(m.text)) + `"`)
	}
	if strings.ContainsFunc(m.text, func(r rune) bool { return unicode.In(r, unicode.Lo, unicode.M) }) {
		out.WriteString(` lengthAdjust="spacingAndGlyphs"`) // spacing alone would part joined letters
	}
	if readsRightToLeft(m.text) {
		out.WriteString(` direction="rtl" text-anchor="end"`)
	}
	out.WriteString(">")
	_ = xml.EscapeText(out, []byte(m.text)) // a buffer takes every write
	out.WriteString("</text>")
}
