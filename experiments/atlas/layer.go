package atlas

import (
	"encoding/json"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// Layer is a table with a geometry for each row, as a GIS has it.
type Layer struct {
	*table.Table
	geometries []orb.Geometry
}

// NewLayer returns a layer without rows.
func NewLayer(columns ...string) *Layer { return &Layer{Table: table.New(columns...)} }

// Add appends a row, with values as a table takes them.
func (l *Layer) Add(geometry orb.Geometry, values ...any) {
	const toTenMetres = 1e4
	l.Table.Add(values...)
	l.geometries = append(l.geometries, orb.Round(geo.Wrapped(geometry), toTenMetres))
}

// GeoJSON returns the layer as a file, with a feature on each line.
func (l *Layer) GeoJSON(name string) results.File {
	data, separator := []byte(`{"type":"FeatureCollection","features":[`), "\n"
	for i, row := range l.Rows {
		feature := geojson.NewFeature(l.geometries[i])
		for column, cell := range row {
			var value any = cell.Text
			if cell.Number {
				value = cell.Float()
			}
			if cell.Text == "" {
				value = nil
			}
			feature.Properties[l.Columns[column]] = value
		}
		line, _ := json.Marshal(feature) // a cell's number is finite
		data, separator = append(append(data, separator...), line...), ",\n"
	}
	return results.File{Name: name + ".geojson", Data: append(data, "\n]}\n"...)}
}
