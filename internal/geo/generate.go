//go:build ignore

// Generate writes the built-in coasts and borders. They are Natural Earth's countries at 1:10 million
// (public domain), from the npm package world-atlas:
//
//	npm pack world-atlas@2.0.2 && tar -xOf world-atlas-2.0.2.tgz package/countries-10m.json | go run generate.go > world-atlas-2.0.2.gob.gz
//
// Lines are simplified to about a kilometre, and Antarctica is left out.
package main

import (
	"compress/gzip"
	"encoding/gob"
	"encoding/json"
	"errors"
	"log"
	"math"
	"os"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/simplify"
)

const tolerance, perDegree = 0.01, 200

type topology struct {
	Arcs      []orb.LineString
	Transform struct{ Scale, Translate orb.Point }
	Objects   struct {
		Countries struct {
			Geometries []struct {
				Type       string
				Arcs       json.RawMessage
				Properties struct{ Name string }
			}
		}
	}
}

func main() {
	var t topology
	check(json.NewDecoder(os.Stdin).Decode(&t))
	for i, arc := range t.Arcs {
		var x, y float64
		for j, step := range arc {
			x, y = x+step[0], y+step[1]
			arc[j] = orb.Point{x*t.Transform.Scale[0] + t.Transform.Translate[0], y*t.Transform.Scale[1] + t.Transform.Translate[1]}
		}
		// Neighbours share an arc, so their borders still meet.
		t.Arcs[i] = simplify.DouglasPeucker(tolerance).LineString(arc)
	}
	var countries [][][][]int32
	for _, g := range t.Objects.Countries.Geometries {
		if g.Type == "Polygon" {
			g.Arcs = []byte("[" + string(g.Arcs) + "]")
		}
		var polygons [][][]int
		check(json.Unmarshal(g.Arcs, &polygons))
		if g.Properties.Name != "Antarctica" {
			countries = append(countries, t.country(polygons))
		}
	}
	out, _ := gzip.NewWriterLevel(os.Stdout, gzip.BestCompression)
	check(errors.Join(gob.NewEncoder(out).Encode(countries), out.Close()))
}

// country cuts polygons at the antimeridian, and returns their rings as steps.
func (t topology) country(polygons [][][]int) (encoded [][][]int32) {
	for _, rings := range polygons {
		for _, turn := range []float64{-360, 0, 360} {
			var polygon orb.Polygon
			for _, arcs := range rings {
				polygon = append(polygon, t.ring(arcs, turn))
			}
			var kept [][]int32
			for i, ring := range clip.Polygon(orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}}, polygon) {
				if len(ring) > 3 && (i == 0 || kept != nil) {
					kept = append(kept, steps(ring))
				}
			}
			if kept != nil {
				encoded = append(encoded, kept)
			}
		}
	}
	return encoded
}

func (t topology) ring(arcs []int, turn float64) (ring orb.Ring) {
	for _, index := range arcs {
		arc := t.Arcs[max(index, ^index)].Clone()
		if index < 0 {
			arc.Reverse()
		}
		for _, p := range arc[min(1, len(ring)):] {
			if len(ring) > 0 {
				turn = 360 * math.Round((ring[len(ring)-1][0]-p[0])/360)
			}
			ring = append(ring, orb.Point{p[0] + turn, p[1]})
		}
	}
	return ring
}

func steps(ring orb.Ring) (steps []int32) {
	var lastX, lastY int32
	for _, p := range ring {
		x, y := int32(math.Round(p[0]*perDegree)), int32(math.Round(p[1]*perDegree))
		steps = append(steps, x-lastX, y-lastY)
		lastX, lastY = x, y
	}
	return steps
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
