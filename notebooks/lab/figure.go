package lab

import (
	"path"

	"github.com/isogloss/isogloss/pkg/chart"
)

// Figure is a finished picture.
type Figure struct {
	png, svg []byte
	caption  string
}

// Figure returns one of the tree's figures, by the name under which it lists it.
func (r *Results) Figure(name string) Figure {
	for _, s := range r.sections() {
		for _, shown := range s.Figures {
			if path.Base(shown.Path) == name {
				return Figure{must(r.tree.Read(shown.Path + ".png")), must(r.tree.Read(shown.Path + ".svg")), shown.Caption}
			}
		}
	}
	fail("the results of %s have no figure %q; %s", r.tree.Manifest.Name, name, choices(r.Contents().where("is", "figure").Strings("name")))
	return Figure{}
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
