package chart

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/font/opentype"
)

// element is one of the few that an SVG of this package has.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e element) attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

var numberPattern, stepPattern = regexp.MustCompile(`-?[\d.]+`), regexp.MustCompile(`[A-Z][^A-Z]*`)

func numbersIn(text string) (numbers []float64) {
	for _, found := range numberPattern.FindAllString(text, -1) {
		number, _ := strconv.ParseFloat(found, 64)
		numbers = append(numbers, number)
	}
	return numbers
}

func (e element) number(name string) float64 { return append(numbersIn(e.attribute(name)), 0)[0] }

// PDF turns an SVG that this package drew, now or for a stored tree, into a page of the same size.
// Text becomes outlines, so the page needs no font and takes every script.
func PDF(svg []byte) ([]byte, error) {
	var root element
	if err := xml.Unmarshal(svg, &root); err != nil || root.number("width") == 0 || root.attribute("font-family") == "" {
		return nil, errors.New("chart: this figure is not as isogloss draws them today; run its spec again")
	}
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: root.number("width"), Ht: root.number("height")}})
	page.SetCatalogSort(true) // with the fixed dates, the same chart gives the same bytes
	page.SetCreationDate(time.Unix(0, 0).UTC())
	page.SetModificationDate(time.Unix(0, 0).UTC())
	page.AddPage()
	for _, group := range root.Children {
		drawGroup(page, group)
	}
	var out bytes.Buffer
	err := page.Output(&out)
	return out.Bytes(), err
}

func drawGroup(page *fpdf.Fpdf, group element) {
	paint, way := "fill", "F"
	if group.attribute("stroke") != "" {
		paint, way = "stroke", "D"
	}
	hex, _ := strconv.ParseUint(strings.TrimPrefix(group.attribute(paint), "#"), 16, 32)
	c := rgb(uint32(hex))
	page.SetFillColor(int(c.R), int(c.G), int(c.B))
	page.SetDrawColor(int(c.R), int(c.G), int(c.B))
	page.SetAlpha(numbersIn(cmp.Or(group.attribute(paint+"-opacity"), "1"))[0], "Normal")
	page.SetLineWidth(group.number("stroke-width"))
	page.SetDashPattern(numbersIn(group.attribute("stroke-dasharray")), 0)
	if moved := numbersIn(group.attribute("transform")); len(moved) == 3 {
		page.TransformBegin()
		defer page.TransformEnd()
		page.TransformTranslate(moved[0], moved[1])
		page.TransformRotate(-moved[2], 0, 0)
	}
	for _, e := range group.Children {
		switch e.XMLName.Local {
		case "circle":
			page.Circle(e.number("cx"), e.number("cy"), e.number("r"), way)
		case "path":
			traceSteps(page, e.attribute("d"))
			page.DrawPath(way)
		case "text":
			s := style{size: group.number("font-size"), bold: group.attribute("font-weight") == "bold"}
			traceText(page, s, point{e.number("x"), e.number("y")}, e.Text)
		}
	}
}

func traceSteps(page *fpdf.Fpdf, steps string) {
	var at point
	for _, step := range stepPattern.FindAllString(steps, -1) {
		switch to := append(numbersIn(step), 0, 0); step[0] {
		case 'Z':
			page.ClosePath()
			continue
		case 'H':
			at.x = to[0]
		case 'V':
			at.y = to[0]
		default:
			at = point{to[0], to[1]}
		}
		if step[0] == 'M' {
			page.MoveTo(at.x, at.y)
		} else {
			page.LineTo(at.x, at.y)
		}
	}
}

func traceText(page *fpdf.Fpdf, s style, start point, text string) {
	for _, g := range s.set(text).glyphs {
		x, y := start.x+s.size*g.at.x, start.y+s.size*g.at.y
		s.trace(g, func(op opentype.SegmentOp, p [3]point) {
			switch op {
			case opentype.SegmentOpMoveTo:
				page.MoveTo(x+p[0].x, y+p[0].y)
			case opentype.SegmentOpLineTo:
				page.LineTo(x+p[0].x, y+p[0].y)
			default:
				page.CurveBezierCubicTo(x+p[0].x, y+p[0].y, x+p[1].x, y+p[1].y, x+p[2].x, y+p[2].y)
			}
		})
	}
	if text != "" {
		page.DrawPath("F")
	}
}
