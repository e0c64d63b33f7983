package geo

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/geojson"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

//go:embed world-atlas-2.0.2.gob.gz
var atlas []byte

// Countries returns Natural Earth's countries, as generate.go stored them. Callers share them.
var Countries = sync.OnceValue(func() (countries []orb.MultiPolygon) {
	var stored [][][][]int32
	unpacked, err := gzip.NewReader(bytes.NewReader(atlas))
	if err == nil {
		err = gob.NewDecoder(unpacked).Decode(&stored)
	}
	if err != nil {
		panic(err) // the file is part of the program
	}
	for _, polygons := range stored {
		country := make(orb.MultiPolygon, len(polygons))
		for i, rings := range polygons {
			for _, steps := range rings {
				country[i] = append(country[i], walk(steps))
			}
		}
		countries = append(countries, country)
	}
	return countries
})

func walk(steps []int32) orb.Ring {
	const perDegree = 200
	ring := make(orb.Ring, len(steps)/2)
	var x, y int32
	for i := range ring {
		x, y = x+steps[2*i], y+steps[2*i+1]
		ring[i] = orb.Point{float64(x) / perDegree, float64(y) / perDegree}
	}
	return ring
}

// Visible returns polygons on the plane, cut to a window there.
func (p Projection) Visible(polygons orb.MultiPolygon, window orb.Bound) (visible orb.MultiPolygon) {
	middle := p.Inverse(window.Center())
	sight := math.Hypot(window.Right()-window.Left(), window.Top()-window.Bottom())
	for _, polygon := range polygons {
		// What is far away is not worth projecting, and what holds the antipode would turn inside out.
		if !p.World && gap(polygon.Bound(), middle) > min(sight, math.Pi/2*earthRadius) {
			continue
		}
		var projected orb.Polygon
		for _, ring := range polygon {
			projected = append(projected, p.bend(ring))
		}
		cut := clip.Polygon(window, projected)
		if len(cut) > 0 {
			visible = append(visible, cut)
		}
	}
	return visible
}

// bend projects a ring in short steps, since a border that follows a parallel is a curve on the map.
func (p Projection) bend(ring orb.Ring) (projected orb.Ring) {
	const longest = 0.5 // degrees
	for i, to := range ring {
		from := ring[max(0, i-1)]
		steps := math.Ceil(max(math.Abs(to[0]-from[0]), math.Abs(to[1]-from[1])) / longest)
		for left := max(1, steps) - 1; left >= 0; left-- {
			share := left / max(1, steps)
			projected = append(projected, p.Forward(orb.Point{to[0] + share*(from[0]-to[0]), to[1] + share*(from[1]-to[1])}))
		}
	}
	return projected
}

// gap is about the distance from a point to the nearest part of a bound.
func gap(b orb.Bound, p orb.Point) float64 {
	longitude := b.Center().Lon() + math.Remainder(p.Lon()-b.Center().Lon(), 360)
	return Distance(p, orb.Point{max(b.Left(), min(b.Right(), longitude)), max(b.Bottom(), min(b.Top(), p.Lat()))})
}

// ReadOutline returns the polygons in a GeoJSON file: a feature collection, a feature or a geometry.
func ReadOutline(path string) (orb.MultiPolygon, error) {
	text, err := textfile.ReadAll(path, "")
	if err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	geometry, err := readGeometry([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s is not GeoJSON (%w); in QGIS, export the layer as GeoJSON", name, err)
	}
	polygons := polygonsOf(geometry)
	if len(polygons) == 0 {
		return nil, fmt.Errorf("%s has no polygons; an outline is made of areas, such as countries or districts", name)
	}
	b := polygons.Bound()
	if b.Left() < -360 || b.Right() > 360 || b.Bottom() < -90 || b.Top() > 90 {
		return nil, fmt.Errorf("the coordinates in %s are not longitudes and latitudes; export it in WGS 84 (EPSG:4326)", name)
	}
	return polygons, nil
}

func readGeometry(data []byte) (orb.Geometry, error) {
	var object struct {
		Features []json.RawMessage
		Geometry json.RawMessage
	}
	err := json.Unmarshal(data, &object)
	switch {
	case err != nil || string(bytes.TrimSpace(data)) == "null":
		return nil, err
	case object.Geometry != nil:
		return readGeometry(object.Geometry)
	case object.Features == nil:
		geometry, err := geojson.UnmarshalGeometry(data)
		if err != nil {
			return nil, err
		}
		return geometry.Geometry(), nil
	}
	all := make(orb.Collection, len(object.Features))
	for i, feature := range object.Features {
		all[i], err = readGeometry(feature)
		if err != nil {
			return nil, fmt.Errorf("feature %d: %w", i+1, err)
		}
	}
	return all, nil
}

func polygonsOf(geometry orb.Geometry) (polygons orb.MultiPolygon) {
	switch g := geometry.(type) {
	case orb.Polygon:
		if len(g) > 0 && len(g[0]) > 2 {
			polygons = append(polygons, g)
		}
	case orb.MultiPolygon:
		for _, part := range g {
			polygons = append(polygons, polygonsOf(part)...)
		}
	case orb.Collection:
		for _, part := range g {
			polygons = append(polygons, polygonsOf(part)...)
		}
	}
	return polygons
}
