package lab

import (
	"cmp"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/chart"
)

// Map draws a dot for each row on a map, from two columns of degrees.
func (f *Frame) Map(latitude, longitude string) Plot {
	return f.plot("Map", func(p Plot) chart.Chart {
		m := chart.Map{
			Title: p.title, Latitudes: p.frame.Floats(latitude), Longitudes: p.frame.Floats(longitude),
			Reach: p.reach, Outline: p.outline,
		}
		switch {
		case p.color != "" && p.by != "":
			fail("a map has one colour for each place; keep By(%q) or Color(%q), and give the other to Panels", p.by, p.color)
		case p.color != "":
			m.Values, m.ValueLabel, m.Range = p.frame.Floats(p.color), p.color, p.span
		case p.by != "":
			p.parts() // refuses too many
			m.Classes, m.Order = p.frame.Strings(p.by), p.series
		}
		if p.labels != "" {
			m.Labels = p.frame.Strings(p.labels)
		}
		return m
	}, latitude, longitude, "", "")
}

// Areas lets each place of a map colour the land that is nearest to it, up to so many kilometres.
// With 0, that follows from how far the places lie apart.
func (p Plot) Areas(kilometres float64) Plot {
	p.only("Areas", "Map")
	p.reach = cmp.Or(kilometres, -1)
	return p
}

// Outline draws a map on the polygons of a GeoJSON file, in place of the built-in coasts and borders.
func (p Plot) Outline(path string) Plot {
	p.only("Outline", "Map")
	p.outline = must(geo.ReadOutline(path))
	return p
}
