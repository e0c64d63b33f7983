package chart

import (
	"bytes"
	"image/png"
	"math"
	"slices"
	"testing"
)

func galleryMaps() map[string]Chart {
	latitudes, longitudes := normal(60, 53.2, 1.1), normal(60, -1.8, 0.8)
	cities := Points{X: []float64{-0.13, -3.19}, Y: []float64{51.51, 55.95}, Labels: []string{"London", "Edinburgh"}}
	return map[string]Chart{
		"map-areas": Map{Title: "Rates", Latitudes: latitudes, Longitudes: longitudes, Values: latitudes, ValueLabel: "per cent",
			Reach: -1, Landmarks: cities},
		"map-world": Map{Latitudes: []float64{51.5, 40.7, -33.9, 6.5}, Longitudes: []float64{-0.1, -74, 151.2, 3.4},
			Classes: []string{"GB", "US", "AU", "NG"}},
		"map-antimeridian": Map{Latitudes: []float64{-18.1, -16.8, -21.1}, Longitudes: []float64{178.4, 179.9, -175.2},
			Labels: []string{"Suva", "Buca", "Nukuʻalofa"}, Values: []float64{-1, math.NaN(), 2}},
		"map-empty":      Map{},
		"scatter-values": Scatter{Classes: []Points{{X: longitudes, Y: latitudes}}, Values: [][]float64{latitudes}, ValueLabel: "year"},
	}
}

// coloured returns the share of a map's pixels that are not grey.
func coloured(t *testing.T, m Map) float64 {
	picture, _, err := Render(m)
	if err != nil {
		t.Fatal(err)
	}
	img, _ := png.Decode(bytes.NewReader(picture))
	count, size := 0.0, img.Bounds().Max
	for i := range size.X * size.Y {
		r, _, b, _ := img.At(i%size.X, i/size.X).RGBA()
		if b > r+0x2000 {
			count++
		}
	}
	return count / float64(size.X*size.Y)
}

func TestColourLiesOnlyOnLandNearPlaces(t *testing.T) {
	// Two places in the Sahara, two circles: twice the reach, four times the area, on a frame that grows a little.
	desert := Map{Latitudes: []float64{25, 25}, Longitudes: []float64{0, 6}, Reach: 15}
	near := coloured(t, desert)
	desert.Reach = 30
	if ratio := coloured(t, desert) / near; near > 0.02 || math.Abs(ratio-4) > 0.3 {
		t.Errorf("the circles take %.3f of the picture, and then %.1f times that", near, ratio)
	}
	// Malta's 316 km² are a 25th of the circle around it.
	malta := Map{Latitudes: []float64{35.88, 35.89}, Longitudes: []float64{14.44, 14.45}, Reach: 50}
	if share := coloured(t, malta); share < 0.015 || share > 0.04 {
		t.Errorf("Malta takes %.3f of the picture", share)
	}
}

func TestAMapHasAScaleAndRefusesWhatIsNotOnTheEarth(t *testing.T) {
	svg, err := SVG(galleryMaps()["map-areas"])
	if said := texts(t, svg); err != nil || !slices.Contains(said, "London") || !slices.Contains(said, "100 km") || !slices.Contains(said, "2°W") {
		t.Error(said, err)
	}
	if _, err := SVG(Map{Latitudes: []float64{151}, Longitudes: []float64{-34}}); err == nil {
		t.Error("a latitude of 151° was drawn")
	}
}

func TestAPlaceOnAnIsletShowsItsColour(t *testing.T) {
	// Viti Levu and Grande Terre are large, and have no class. Tongatapu, Funafuti and Niue are specks.
	m := Map{Latitudes: []float64{-17.8, -21.5, -21.18, -8.52, -19.05}, Longitudes: []float64{178, 165.5, -175.2, 179.2, -169.87},
		Classes: []string{"", "", "a", "a", "a"}, Reach: -1}
	areas := coloured(t, m)
	m.Reach = 0
	if dots := coloured(t, m); areas < 0.8*dots {
		t.Errorf("%v of the map has colour, and %v with dots", areas, dots)
	}
}

func TestPanelsShareOnlyTheSameGround(t *testing.T) {
	m := galleryMaps()["map-areas"].(Map)
	wider, moved := m, m
	wider.Reach, moved.Latitudes = 80, normal(60, 52, 1)
	for name, second := range map[string]Map{"same": m, "wider": wider, "moved": moved} {
		together, _ := SVG(Grid{Panels: []Chart{m, second}})
		apart, _ := SVG(Grid{Panels: []Chart{m, struct{ Chart }{second}}})
		if len(together) == 0 || !bytes.Equal(together, apart) {
			t.Errorf("the %s map depends on the one before it", name)
		}
	}
}
