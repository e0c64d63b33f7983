package geo

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"
)

func TestProjectionsGiveThePublishedFigures(t *testing.T) {
	// Snyder (1987), p. 332, on a sphere of radius 3.
	got := Projection{Centre: orb.Point{-100, 40}}.Forward(orb.Point{100, -20})
	if planar.Distance(orb.Point{got[0] * 3 / earthRadius, got[1] * 3 / earthRadius}, orb.Point{-4.2339303, 4.0257775}) > 1e-6 {
		t.Errorf("Lambert gives %v", got)
	}
	// Šavrič et al. (2018): the equator is 2.05458 times as long as the axis.
	world := Projection{World: true}
	if shape := world.Forward(orb.Point{180, 0}).X() / world.Forward(orb.Point{0, 90}).Y(); math.Abs(shape-2.05458) > 1e-5 {
		t.Errorf("Equal Earth has the shape %v", shape)
	}
	if quarter := Distance(orb.Point{179, 0}, orb.Point{-91, 0}); math.Abs(quarter-10007.56) > 0.01 {
		t.Errorf("a quarter of the equator is %v km", quarter)
	}
}

func TestInverseUndoesForward(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		centre := orb.Point{rapid.Float64Range(-180, 180).Draw(t, "lon"), rapid.Float64Range(-60, 60).Draw(t, "lat")}
		q := orb.Point{centre[0] + rapid.Float64Range(-40, 40).Draw(t, "east"), centre[1] + rapid.Float64Range(-25, 25).Draw(t, "north")}
		for _, p := range []Projection{{Centre: centre}, {World: true}} {
			if back := p.Inverse(p.Forward(q)); planar.Distance(back, q) > 1e-6 {
				t.Fatalf("%v came back as %v", q, back)
			}
		}
	})
}

func TestCountriesHaveTheirAreas(t *testing.T) {
	// Square kilometres, from the CIA's World Factbook. Fiji lies across the antimeridian.
	for name, want := range map[string]struct {
		town orb.Point
		area float64
	}{"Switzerland": {orb.Point{7.45, 46.95}, 41277}, "Lesotho": {orb.Point{28.2, -29.5}, 30355}, "Fiji": {orb.Point{178, -17.8}, 18274}} {
		at := slices.IndexFunc(Countries(), func(c orb.MultiPolygon) bool { return planar.MultiPolygonContains(c, want.town) })
		area := planar.Area(Projection{Centre: want.town}.Visible(Countries()[at], orb.Point{}.Bound().Pad(900)))
		if math.Abs(area/want.area-1) > 0.05 {
			t.Errorf("%s has %.0f km², want %.0f", name, area, want.area)
		}
	}
}

func TestABorderAlongAParallelStaysOnIt(t *testing.T) {
	montana, alberta := orb.Point{-110, 48.9}, orb.Point{-110, 49.1}
	p := Projection{Centre: montana}
	at := slices.IndexFunc(Countries(), func(c orb.MultiPolygon) bool { return planar.MultiPolygonContains(c, montana) })
	drawn := p.Visible(Countries()[at], orb.Point{}.Bound().Pad(100))
	if !planar.MultiPolygonContains(drawn, p.Forward(montana)) || planar.MultiPolygonContains(drawn, p.Forward(alberta)) {
		t.Errorf("the United States end at %v", p.Inverse(drawn.Bound().Max))
	}
}

func somePlaces(t *rapid.T) (places []orb.Point) {
	// A coarse grid brings about the hard cases: places in a row, on a circle and on one spot.
	steps := rapid.SampledFrom([]int{4, 1000}).Draw(t, "steps")
	for range rapid.IntRange(1, 30).Draw(t, "places") {
		x, y := rapid.IntRange(0, steps).Draw(t, "x"), rapid.IntRange(0, steps).Draw(t, "y")
		places = append(places, orb.Point{math.Remainder(179.5+float64(x)/float64(steps), 360), float64(y)/float64(steps) - 0.5})
	}
	return places
}

func TestAUnionHoldsWhatIsNearestToItsPlacesAndInReach(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		places, reach := somePlaces(t), rapid.Float64Range(5, 60).Draw(t, "reach")
		cells := NewCells(places, reach)
		even := cells.Union(func(place int) bool { return place%2 == 0 })
		for x := -90.3; x < 90; x += 9.1 {
			for y := -90.7; y < 90; y += 9.1 {
				q, nearest, least := orb.Point{x, y}, 0, math.Inf(1)
				for i, place := range places {
					if d := planar.Distance(cells.Forward(place), q); d < least {
						nearest, least = i, d
					}
				}
				if want := nearest%2 == 0 && least < reach; math.Abs(least/reach-1) > 0.005 && planar.MultiPolygonContains(even, q) != want {
					t.Fatalf("%v lies %.1f km from place %d; inside should be %v", q, least, nearest, want)
				}
			}
		}
	})
}

func TestPoolsHaveEnoughUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points, least := somePlaces(t), rapid.IntRange(2, 5).Draw(t, "least")
		units := make([]int, len(points))
		for i := range units {
			units[i] = i / 2
		}
		pools := Pool(points, units, least, 4)
		for pool, place := range pools.Places {
			var members []orb.Point
			having := map[int]bool{}
			for i, of := range pools.Of {
				if of == pool {
					members, having[units[i]] = append(members, points[i]), true
				}
				if partner := i ^ 1; of == pool && (partner >= len(points) || pools.Of[partner] != pool) {
					members = append(members, points[i]) // a unit with one point here weighs as much as one with two
				}
			}
			if len(pools.Places) > 4 || len(having) < least || Distance(place, Centre(members)) > 0.02 {
				t.Fatalf("pool %d of %d lies at %v, and has %v", pool, len(pools.Places), place, members)
			}
		}
	})
}

func TestAThinPlaceJoinsItsNeighbourUnlessItIsRemote(t *testing.T) {
	points := []orb.Point{{7, 47}, {7, 47}, {8, 47}, {8, 47}, {9, 47}, {9, 47}, {9.3, 47}, {151, -34}}
	pools := Pool(points, []int{0, 1, 2, 3, 4, 5, 6, 7}, 2, 10)
	if !slices.Equal(pools.Of, []int{0, 0, 1, 1, 2, 2, 2, -1}) || pools.Places[2].Lon() != 9.1 {
		t.Errorf("got %v", pools)
	}
}

func TestOutlinesAreReadOrRefusedWithTheCause(t *testing.T) {
	const polygon = `{"type":"Polygon","coordinates":[[[7,46,500],[8,46,500],[8,47,500],[7,46,500]]]}`
	const feature = `{"type":"Feature","properties":{},"geometry":` + polygon + `}`
	for text, want := range map[string]string{
		polygon: "", feature: "",
		`{"type":"FeatureCollection","features":[{"type":"Feature","geometry":null},` + feature + `]}`: "",
		`{"type":"Point","coordinates":[7,46]}`:                                                        "no polygons",
		`{"type":"Topology","objects":{}}`:                                                             "not GeoJSON",
		"lat,lon":                                                                                      "not GeoJSON",
		strings.ReplaceAll(polygon, "46", "1200000"):                                                   "WGS 84",
	} {
		path := filepath.Join(t.TempDir(), "outline.geojson")
		if err := os.WriteFile(path, []byte("\ufeff"+text), 0o600); err != nil {
			t.Fatal(err)
		}
		outline, err := ReadOutline(path)
		if want == "" && (err != nil || len(outline) != 1) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gives %v, %v", text, outline, err)
		}
	}
}

func TestAProlificAuthorDoesNotDrawAPoolToHerHome(t *testing.T) {
	points, units := []orb.Point{{0, 0}, {1, 0}, {1, 0}, {0, 1}, {0, 1}}, []int{0, 1, 2, 3, 4}
	for range 500 {
		points, units = append(points, orb.Point{-0.2, 0}), append(units, 5)
	}
	pools := Pool(points, units, 2, 10)
	if len(pools.Places) != 3 || Distance(pools.Places[0], orb.Point{-0.1, 0}) > 0.1 {
		t.Errorf("the pools are at %v", pools.Places)
	}
}

func TestShapesAreCutAtTheAntimeridian(t *testing.T) {
	// A C that opens to the east, of 9 square degrees less 2.
	c := orb.MultiPolygon{{{{178.5, 0}, {181.5, 0}, {181.5, 1}, {179.5, 1}, {179.5, 2}, {181.5, 2}, {181.5, 3}, {178.5, 3}, {178.5, 0}}}}
	area := Wrapped(c).(orb.MultiPolygon)
	if len(area) != 3 || math.Abs(planar.Area(area)-7) > 1e-9 || area.Bound().Right() > 180 {
		t.Errorf("the area is %v", area)
	}
	line := Wrapped(orb.MultiLineString{{{-181, 0}, {-179, 2}}})
	if !orb.Equal(line, orb.MultiLineString{{{-180, 1}, {-179, 2}}, {{179, 0}, {180, 1}}}) {
		t.Errorf("the line is %v", line)
	}
}
