package results

import (
	"path"
	"strings"

	"github.com/isogloss/isogloss/pkg/chart"
)

// AddPDFs gives each figure of a tree that is being built a PDF beside its SVG.
func (t *Tree) AddPDFs() error {
	for _, name := range t.Names() {
		stem, drawn := strings.CutSuffix(name, ".svg")
		if !drawn || path.Base(path.Dir(name)) != "figures" {
			continue
		}
		page, err := chart.PDF(t.built[name].Data)
		if err == nil {
			err = t.Add(File{Name: stem + ".pdf", Data: page})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
