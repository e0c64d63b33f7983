package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

const (
	// foldedFrom is the number of rows from which a table shows only its top until asked.
	foldedFrom = 19
	// mostCells keeps the page quick to open. The table's file has every row.
	mostCells = 20_000
	// wrappedFrom is the length of text from which a column may take several lines.
	wrappedFrom = 32
)

type caption struct {
	results.Exhibit
	Name       string
	Extensions []string
}

// newCaption calls table2 "Table 2", and anything else by its name within its section.
func newCaption(section string, exhibit results.Exhibit, extensions ...string) caption {
	name := strings.TrimPrefix(path.Base(exhibit.Path), section+"-")
	for prefix, word := range map[string]string{"table": "Table ", "figure": "Figure "} {
		if number, cut := strings.CutPrefix(name, prefix); cut && strings.IndexFunc(number, unicode.IsDigit) == 0 {
			name = word + strings.Replace(number, "-", ", ", 1)
		}
	}
	return caption{exhibit, name, extensions}
}

// grid is a table as the page shows it.
type grid struct {
	Caption caption
	Header  []cell
	Rows    [][]cell
	// Total counts the rows that are left out too.
	Total  int
	Folded bool
	// Image, unless nil, is the figure of the same name.
	Image *image
}

// cell is a text with the class that sets it.
type cell struct{ Text, Class string }

func newGrid(c caption, t *table.Table) grid {
	g := grid{Caption: c, Total: len(t.Rows), Folded: len(t.Rows) >= foldedFrom}
	rows := t.Rows[:min(len(t.Rows), max(foldedFrom, mostCells/len(t.Columns)))]
	for column, name := range t.Columns {
		g.Header = append(g.Header, cell{name, columnClass(rows, column)})
	}
	for _, row := range rows {
		cells := slices.Clone(g.Header)
		for column := range cells {
			cells[column].Text = row[column].Text
		}
		g.Rows = append(g.Rows, cells)
	}
	return g
}

// columnClass is n for numbers, w for text that wraps, and empty for short text.
func columnClass(rows [][]table.Cell, column int) string {
	class := "n"
	for _, row := range rows {
		switch c := row[column]; {
		case len(c.Text) >= wrappedFrom:
			return "w"
		case c.Text != "" && math.IsNaN(c.Float()):
			class = ""
		}
	}
	return class
}

type image struct {
	Caption caption
	Source  template.URL
	// Points is the width that the figure was drawn for.
	Points string
}

// newImage embeds a figure in its smaller form. As an img, an SVG can run and fetch nothing.
func newImage(tree *results.Tree, c caption) (image, error) {
	svg, err := tree.Read(c.Path + ".svg")
	if err != nil {
		return image{}, err
	}
	png, err := tree.Read(c.Path + ".png")
	if err != nil {
		return image{}, err
	}
	picture := image{Caption: c, Source: dataURL("image/svg+xml", svg)}
	if len(png) < len(svg) && !bytes.ContainsFunc(svg, onlyInSVG) {
		picture.Source = dataURL("image/png", png)
	}
	if width := regexp.MustCompile(`width="([0-9.]+)pt"`).FindSubmatch(svg); width != nil {
		picture.Points = string(width[1])
	}
	return picture, nil
}

// onlyInSVG reports whether a letter is of a script that a chart's PNG cannot show.
func onlyInSVG(r rune) bool {
	return r > unicode.MaxASCII && unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hebrew)
}

func dataURL(mediaType string, data []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data))
}
