package atlas_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb/geojson"

	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// posts returns 480 synthetic texts, each at a point of its own. West of 8°E they say nid, and east of it nöd.
// A writer's gender goes with the side too, and only that decides between hoi and sali.
func posts() (file string, latitudes []string) {
	random, rows := seed.Stream(1, "posts"), []string{"text,lat,lon,gender"}
	for range 480 {
		lat, lon := fmt.Sprintf("%.4f", 46.7+0.6*random.Float64()), 7.4+1.2*random.Float64()
		side := int(lon) - 7
		gender := side
		if random.IntN(5) == 0 {
			gender = 1 - side
		}
		words := []string{[]string{"nid", "nöd"}[side], []string{"hoi", "sali"}[gender]}
		for range 20 {
			words = append(words, fmt.Sprintf("w%c%c", 'a'+random.IntN(8), 'a'+random.IntN(8)))
		}
		rows = append(rows, fmt.Sprintf("%s,%s,%.4f,%c", strings.Join(words, " "), lat, lon, "fm"[gender]))
		latitudes = append(latitudes, fmt.Sprintf("%s,%.4f", lat, lon), fmt.Sprintf("%.4f,%s", lon, lat))
	}
	return strings.Join(rows, "\n"), latitudes
}

const spec = `
corpora: {main: {path: posts.csv, language: gsw, place: {latitude: lat, longitude: lon}}}
experiments: {e: {kind: map, min-units: 10, variants: {not: [Nöd, nid, nit]}, show: [variants]}}
`

func layer(t *testing.T, tree *results.Tree, name string) []*geojson.Feature {
	data, err := tree.Read("e/" + name + ".geojson")
	if err != nil {
		t.Fatal(err)
	}
	read, err := geojson.UnmarshalFeatureCollection(data)
	if err != nil {
		t.Fatal(err)
	}
	return read.Features
}

func significant(t *testing.T, tree *results.Tree) (names []string) {
	for _, row := range studytest.Rows(t, tree, "e/regional.csv", "significant=true") {
		names = append(names, row["feature"].Text)
	}
	slices.Sort(names)
	return names
}

func TestAPlantedBorderIsFoundAndNoTextIsLocated(t *testing.T) {
	file, points := posts()
	studytest.Folder(t, map[string]string{"posts.csv": file, "s.yaml": spec})
	tree := studytest.Run(t, "s.yaml")
	if found := significant(t, tree); !slices.Equal(found, []string{"hoi", "nid", "nöd", "sali"}) {
		t.Errorf("found %q", found)
	}
	lines := slices.Concat(layer(t, tree, "isoglosses")[:1], layer(t, tree, "borders"))
	for _, line := range lines {
		if b := line.Geometry.Bound(); math.Abs(b.Left()-8) > 0.2 || math.Abs(b.Right()-8) > 0.2 || b.Top()-b.Bottom() < 0.6 {
			t.Errorf("%v spans %v", line.Properties, b)
		}
	}
	if regions := layer(t, tree, "regions"); len(regions) != 2 || regions[0].Properties["typical"] != "nid, hoi" {
		t.Errorf("the first of %d regions is %v", len(regions), regions[0].Properties)
	}
	for _, place := range layer(t, tree, "variants") {
		if lon := place.Point().Lon(); math.Abs(lon-8) > 0.1 && (place.Properties["leader"] == "nid") != (lon < 8) {
			t.Errorf("%v at %v", place.Properties, place.Point())
		}
	}
	for _, name := range []string{"e/places.csv", "e/places.geojson", "e/rates.csv", "e/variants.geojson", "report.html"} {
		data, err := tree.Read(name)
		if err != nil || slices.ContainsFunc(points, func(point string) bool { return strings.Contains(string(data), point) }) {
			t.Errorf("%s holds a text's coordinates, or %v", name, err)
		}
	}
	if report, _ := tree.Read("report.html"); !strings.Contains(string(report), "480 sites were pooled") || !strings.Contains(string(report), "“nit” of not never") {
		t.Error("the report is silent on the pooling, or on the variant that never occurs")
	}
}

func TestACovariateIsHeldConstant(t *testing.T) {
	file, _ := posts()
	studytest.Folder(t, map[string]string{"posts.csv": file, "s.yaml": spec})
	tree := studytest.Run(t, "s.yaml", "--set", "corpora.main.covariates=[gender]", "--set", "experiments.e.show=[]")
	if found := significant(t, tree); !slices.Equal(found, []string{"nid", "nöd"}) {
		t.Errorf("found %q", found)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	file, _ := posts()
	studytest.Folder(t, map[string]string{"posts.csv": file, "s.yaml": spec,
		"swiss.json": `{"type":"Polygon","coordinates":[[[2600000,1200000],[2700000,1200000],[2700000,1300000],[2600000,1200000]]]}`})
	for setting, want := range map[string]string{
		"experiments.e.min-units=1":                                   "single text",
		"experiments.e.min-units=200":                                 "Lower `min-units`",
		"experiments.e.outline=swiss.json":                            "WGS 84",
		"experiments.e.landmarks={Bern: [46.9]}":                      "[latitude, longitude]",
		"corpora.main={path: posts.csv, language: de, label: gender}": "place: {latitude",
	} {
		status, _, log := studytest.Command(t, "run", "s.yaml", "--out", t.TempDir(), "--set", setting)
		if status == 0 || !strings.Contains(log, want) {
			t.Errorf("%s gives status %d and %s", setting, status, log)
		}
	}
}
