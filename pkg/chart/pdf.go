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
	"gonum.org/v1/plot/vg"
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
			face := map[bool]string{false: "LiberationSans-Regular", true: "LiberationSans-Bold"}[group.attribute("font-weight") == "bold"]
			start := vg.Point{X: vg.Length(e.number("x")), Y: -vg.Length(e.number("y"))}
			traceOutlines(page, newStyle(face, vg.Length(group.number("font-size"))).outlines(e.Text, start))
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

// traceOutlines fills a path whose y points upwards.
func traceOutlines(page *fpdf.Fpdf, path vg.Path) {
	var last vg.Point
	for _, step := range path {
		x, y, control := float64(step.Pos.X), -float64(step.Pos.Y), step.Control
		if len(control) == 1 { // a PDF's curves are cubic
			third := control[0].Scale(2. / 3)
			control = []vg.Point{last.Scale(1. / 3).Add(third), step.Pos.Scale(1. / 3).Add(third)}
		}
		switch last = step.Pos; step.Type {
		case vg.MoveComp:
			page.MoveTo(x, y)
		case vg.LineComp:
			page.LineTo(x, y)
		default:
			page.CurveBezierCubicTo(float64(control[0].X), -float64(control[0].Y), float64(control[1].X), -float64(control[1].Y), x, y)
		}
	}
	if path != nil {
		page.DrawPath("F")
	}
}
