package atlas

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// Ground holds the keys of every kind that draws maps. As a task's parameter it stands for its outline too.
type Ground struct {
	// MinUnits is the least number of groups or texts at a place; thinner places are pooled.
	// The default is a hundredth of all, from 3 to 20.
	MinUnits int `yaml:"min-units,omitempty"`
	// Reach is how many kilometres a place's colour may spread. The default is the median distance to the fourth nearest place.
	Reach float64 `yaml:"reach,omitempty"`
	// Outline names a GeoJSON file whose polygons replace the built-in coasts and borders.
	Outline *spec.Node `yaml:"outline" json:"-"`
	// Landmarks maps names to [latitude, longitude].
	Landmarks map[string][]float64 `yaml:"landmarks,omitempty"`

	Digest   string `yaml:"-"`
	polygons orb.MultiPolygon
}

// Check checks the keys that have been decoded, and reads the outline.
func (g *Ground) Check(e *study.Experiment) error {
	const farthest = 3000
	if g.MinUnits < 2 && e.Node.At("min-units").Given() {
		return e.Node.At("min-units").Errorf("min-units is 2 or more, since results that can be published must not say where a single text or speaker is")
	}
	if !(g.Reach >= 0 && g.Reach <= farthest) {
		return e.Node.At("reach").Errorf("reach is in kilometres, up to %d", farthest)
	}
	for _, name := range slices.Sorted(maps.Keys(g.Landmarks)) {
		at := g.Landmarks[name]
		if len(at) != 2 || math.Abs(at[0]) > 90 || math.Abs(at[1]) > 180 {
			return e.Node.At("landmarks").At(name).Errorf("a landmark is [latitude, longitude] in degrees, such as `Bern: [46.95, 7.45]`")
		}
	}
	if !g.Outline.Given() {
		return nil
	}
	return g.readOutline(e.Inputs)
}

func (g *Ground) readOutline(inputs *input.Resolver) error {
	file, err := inputs.Resolve(g.Outline)
	if err != nil {
		return err
	}
	g.Digest = file.Digest
	g.polygons, err = geo.ReadOutline(file.Path)
	if err != nil {
		return g.Outline.Errorf("%v", err)
	}
	return nil
}

// NeedPlaces refuses a corpus whose texts have no places.
func NeedPlaces(e *study.Experiment, c *source.Corpus) error {
	if c.Placed {
		return nil
	}
	return e.Node.Errorf("%s needs to know where the texts of corpus %s are from; "+
		"give it `place: {latitude: COLUMN, longitude: COLUMN}`, or name another under `corpora`", e.Name, c.Name)
}

// Map returns a map of some places as areas, still without colours.
func (g *Ground) Map(places []orb.Point) chart.Map {
	m := chart.Map{Reach: cmp.Or(g.Reach, -1), Outline: g.polygons}
	for _, place := range places {
		m.Latitudes, m.Longitudes = append(m.Latitudes, place.Lat()), append(m.Longitudes, place.Lon())
	}
	marks := &m.Landmarks
	for _, name := range slices.Sorted(maps.Keys(g.Landmarks)) {
		marks.Labels, marks.Y, marks.X = append(marks.Labels, name), append(marks.Y, g.Landmarks[name][0]), append(marks.X, g.Landmarks[name][1])
	}
	return m
}

// Credit ends the caption of a map.
func (g *Ground) Credit(places []orb.Point) string {
	credit := fmt.Sprintf(" Colour reaches %.3g km from a place. %s", cmp.Or(g.Reach, geo.Reach(places)), geo.Fit(places).Name())
	if g.polygons == nil {
		credit += "; coasts and borders from Natural Earth"
	}
	return credit + "."
}

// mostPlaces bounds the work that grows with the square of the places.
const mostPlaces = 400

// Pool pools the places of some texts, which have the given units, and says how for a report.
// A least number of 0 takes the default of Ground.MinUnits.
func Pool(places []corpus.Place, units []string, least int) (pools geo.Pools, note string) {
	points, numbers := make([]orb.Point, len(places)), make([]int, len(places))
	var names token.Index
	for i, place := range places {
		points[i], numbers[i] = place.Point(), int(names.ID(units[i]))
	}
	least = cmp.Or(least, max(3, min(20, len(names.Strings)/100)))
	pools = geo.Pool(points, numbers, least, mostPlaces)
	sites, moves := map[orb.Point]bool{}, []float64{0}
	for i, pool := range pools.Of {
		sites[points[i]] = true
		if pool >= 0 {
			moves = append(moves, geo.Distance(points[i], pools.Places[pool]))
		}
	}
	if len(sites) == len(pools.Places) {
		return pools, fmt.Sprintf("Each of the %d places has %d or more groups or texts, so none was pooled.", len(sites), least)
	}
	slices.Sort(moves)
	note = fmt.Sprintf("The %d sites were pooled into %d places: the thinnest joined its nearest neighbour, until each had %d groups or texts "+
		"and there were at most %d. Half of the texts moved by up to %.1f km, and none by more than %.0f km.",
		len(sites), len(pools.Places), least, mostPlaces, moves[len(moves)/2], math.Ceil(moves[len(moves)-1]))
	return pools, note
}
