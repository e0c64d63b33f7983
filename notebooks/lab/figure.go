package lab

import (
	"path"

	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
)

// Figure is a finished picture.
type Figure struct {
	png, svg []byte
	caption  string
}

// Figure returns one of the tree's figures, by the name under which it lists it.
func (r *Results) Figure(name string) Figure {
	var figures []results.Exhibit
	for _, s := range r.sections() {
		figures = append(figures, s.Figures...)
	}
	nameOf := func(e results.Exhibit) string { return path.Base(e.Path) }
	shown := pick(figures, nameOf, name, "the results of "+r.tree.Manifest.Name+" have no figure")
	return Figure{must(r.tree.Read(shown.Path + ".png")), must(r.tree.Read(shown.Path + ".svg")), shown.Caption}
}

// Draw draws a chart of package chart.
func Draw(c chart.Chart) Figure {
	png, svg, err := chart.Render(c)
	check(err)
	return Figure{png, svg, "chart"}
}

// PNG returns the picture.
func (f Figure) PNG() []byte { return f.png }

// SVG returns the picture.
func (f Figure) SVG() string { return string(f.svg) }

// Save writes the picture to a .png, .svg or .pdf file.
func (f Figure) Save(path string) { savePicture(path, f.PNG, f.SVG) }

// String returns the caption.
func (f Figure) String() string { return f.caption }
