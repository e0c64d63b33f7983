package atlas

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/learn/spatial"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/table"
)

// gatherer holds the experiment's tables and layers while they are being filled.
type gatherer struct {
	results.Output
	*options
	ground *Ground
	err    error

	regional, distance, distances                        *table.Table
	places, rates, isoglosses, regions, borders, leaders *Layer
	// These are for readers.
	overview, strongest, typical, marked *table.Table
}

func (p *planner) gather(ctx context.Context) (results.Output, error) {
	surveys, surveysErr := task.Values(ctx, p.surveys)
	contests, contestsErr := task.Values(ctx, p.contests)
	g := &gatherer{
		options: p.options, ground: p.ground, err: cmp.Or(surveysErr, contestsErr),
		regional:   table.New("corpus", "features", "feature", "moran", "p", "p_corrected", "significant", "rank"),
		distance:   table.New("corpus", "features", "r", "p"),
		distances:  table.New("corpus", "features", "place", "other_place", "km", "distance"),
		places:     NewLayer("corpus", "features", "place", "latitude", "longitude", "units", "region", "mds1", "mds2", "mds3"),
		rates:      NewLayer("corpus", "features", "feature", "place", "latitude", "longitude", "rate", "smoothed"),
		isoglosses: NewLayer("corpus", "features", "feature", "low_rate", "high_rate"),
		regions:    NewLayer("corpus", "features", "region", "places", "typical"),
		borders:    NewLayer("corpus", "features", "first", "second", "km", "stability", "more_in_first", "more_in_second"),
		leaders:    NewLayer("corpus", "variants", "place", "leader", "share"),
		overview:   table.New("corpus", "features", "places", "counted", "significant", "Mantel's r", "p", "regions", "agreement"),
		strongest:  table.New("corpus", "features", "feature", "Moran's I", "p, corrected"),
		typical:    table.New("corpus", "features", "region", "places", "typical"),
		marked:     table.New("corpus", "features", "first", "second", "km", "stability", "more in the first", "more in the second"),
	}
	if g.err != nil {
		return g.Output, g.err
	}
	for i := range surveys {
		g.addSurvey(&surveys[i], p.headings[i])
	}
	for i, each := range contests {
		for _, c := range each {
			g.addContest(&c, p.headings[len(surveys)+i])
		}
	}
	g.addFiles()
	g.addTables(surveys[0].Neighbours)
	return g.Output, g.err
}

func (g *gatherer) addSurvey(f *findings, heading string) {
	const mostShown = 20
	g.Note(f.Notes...)
	g.Warn(f.Warnings...)
	inside := func(place orb.Point) bool { return planar.MultiPolygonContains(g.ground.polygons, place) }
	if g.ground.polygons != nil && !slices.ContainsFunc(f.Places, inside) {
		g.Warn(fmt.Sprintf("No place of %s lies inside the outline; check that neither has latitude and longitude swapped.", f.Corpus))
	}
	for i, t := range f.Ranked {
		g.regional.Add(f.Corpus, f.Set, t.Name, table.Fixed(t.Moran, 4), table.Chance(t.P), table.Chance(t.Q),
			results.Significant(t.Q, g.FDR), i+1)
		if i < min(mostShown, f.Significant) {
			g.strongest.Add(f.Title, f.Set, t.Name, table.Fixed(t.Moran, 2), table.Chance(t.Q))
		}
	}
	g.distance.Add(f.Corpus, f.Set, table.Fixed(f.Mantel, 4), table.Chance(f.MantelP))
	overview := []any{f.Title, f.Set, len(f.Places), len(f.Ranked), f.Significant, table.Fixed(f.Mantel, 2), table.Chance(f.MantelP), nil, nil}
	if f.Regions != nil {
		overview[7], overview[8] = len(f.Regions), table.Fixed(f.Agreement, 2)
	}
	g.overview.Add(overview...)
	g.addPlaces(f)
	g.addMapped(f.Corpus, f.Set, f.Places, f.Mapped)
	g.addRegions(f)
	g.addFindings(f, heading)
	g.drawSurvey(f, heading)
}

func (g *gatherer) addPlaces(f *findings) {
	for i, place := range f.Places {
		row := []any{f.Corpus, f.Set, i + 1, table.Fixed(place.Lat(), 4), table.Fixed(place.Lon(), 4), f.Units[i], nil, nil, nil, nil}
		for dimension, c := range f.Continuum {
			row[6], row[7+dimension] = f.RegionOf[i]+1, table.Fixed(c.Scores[i], 4)
		}
		g.places.Add(place, row...)
		for j, other := range f.Places[:i] {
			g.distances.Add(f.Corpus, f.Set, j+1, i+1, table.Fixed(geo.Distance(place, other), 1), table.Fixed(f.Distances[i][j], 3))
		}
	}
}

func (g *gatherer) addMapped(corpus, set string, places []orb.Point, features []mapped) {
	for _, m := range features {
		if len(m.Line) > 0 {
			g.isoglosses.Add(m.Line, corpus, set, m.Name, table.Fixed(m.Sides[0], 2), table.Fixed(m.Sides[1], 2))
		}
		for i, place := range places {
			g.rates.Add(place, corpus, set, m.Name, i+1, table.Fixed(place.Lat(), 4), table.Fixed(place.Lon(), 4),
				table.Fixed(m.Rates[i], 2), table.Fixed(m.Smooth[i], 2))
		}
	}
}

func (g *gatherer) addRegions(f *findings) {
	if f.Regions == nil {
		return
	}
	names, sizes := g.regionNames(f), make([]int, len(f.Regions))
	for _, region := range f.RegionOf {
		sizes[region]++
	}
	for i, r := range f.Regions {
		g.regions.Add(r.Area, f.Corpus, f.Set, i+1, sizes[i], strings.Join(r.Typical, ", "))
		g.typical.Add(f.Title, f.Set, names[i], sizes[i], strings.Join(r.Typical, ", "))
	}
	for _, b := range f.Borders {
		cells := []any{table.Fixed(b.Length, 0), table.Fixed(b.Stability, 2), strings.Join(b.Markers[0], ", "), strings.Join(b.Markers[1], ", ")}
		g.borders.Add(b.Line, append([]any{f.Corpus, f.Set, b.Sides[0] + 1, b.Sides[1] + 1}, cells...)...)
		g.marked.Add(append([]any{f.Title, f.Set, names[b.Sides[0]], names[b.Sides[1]]}, cells...)...)
	}
}

func (g *gatherer) addFindings(f *findings, heading string) {
	if f.Significant == 0 {
		g.Find(fmt.Sprintf("No feature varies significantly with place, at a false discovery rate of %v (%s).", g.FDR, heading))
	} else {
		g.Find(fmt.Sprintf("%d of %d features vary with place, at a false discovery rate of %v (%s). The strongest is “%s”, with a Moran's I of %.2f.",
			f.Significant, len(f.Ranked), g.FDR, heading, f.Ranked[0].Name, f.Ranked[0].Moran))
	}
	// So few places have so few orders that even a clean boundary may not outlast the correction.
	const fewPlaces = 20
	if f.Significant == 0 && len(f.Places) < fewPlaces {
		g.Warn(fmt.Sprintf("With only %d places in %s, even a sharp boundary may not be significant. "+
			"Map fewer features, or take the places as classes and use `keyness`.", len(f.Places), f.Corpus))
	}
	if f.Regions == nil {
		g.Note(fmt.Sprintf("No continuum or regions are drawn for %s, since they would show noise.", heading))
	} else if f.MantelP <= 0.05 {
		g.Find(fmt.Sprintf("Places that lie farther apart differ more (%s; Mantel's r = %.2f, p = %.2g).", heading, f.Mantel, f.MantelP))
	}
}

func (g *gatherer) addContest(c *contest, heading string) {
	g.Warn(c.Warnings...)
	if c.Variants == nil {
		return
	}
	set := "variants of " + c.Name
	g.addMapped(c.Corpus, set, c.Places, c.Variants)
	if len(c.Line) > 0 {
		g.isoglosses.Add(c.Line, c.Corpus, set, nil, nil, nil)
	}
	for i, place := range c.Places {
		if c.leader(i) != "" {
			g.leaders.Add(place, c.Corpus, c.Name, i+1, c.leader(i), table.Fixed(c.Shares[i], 3))
		}
	}
	g.drawContest(c, heading)
}

func (g *gatherer) addFiles() {
	g.AddRanking("regional.csv", g.regional, "feature")
	g.Declare("regional.csv", results.Columns{Keys: []string{"corpus", "features", "feature"}, Value: "moran", P: "p"})
	g.AddEstimates("distance.csv", g.distance, results.Columns{Keys: []string{"corpus", "features"}, Value: "r", P: "p"})
	g.AddCSV("distances.csv.gz", g.distances)
	g.AddCSV("places.csv", g.places.Table)
	g.AddCSV("rates.csv", g.rates.Table)
	g.Files = append(g.Files, g.places.GeoJSON("places"), g.rates.GeoJSON("rates"), g.isoglosses.GeoJSON("isoglosses"),
		g.regions.GeoJSON("regions"), g.borders.GeoJSON("borders"))
	if g.leaders.Rows != nil {
		g.Files = append(g.Files, g.leaders.GeoJSON("variants"))
	}
}

func (g *gatherer) addTables(neighbours int) {
	add := func(name, caption string, t *table.Table) {
		if t.Rows != nil {
			g.AddTable(name, caption, t)
		}
	}
	add("overview", fmt.Sprintf("The features that vary with place at a false discovery rate of %v, and the correlation of linguistic with geographic "+
		"distance. Agreement is the least stable region's mean Jaccard index over %d bootstrap samples; 0.75 counts as stable.", g.FDR, spatial.Bootstraps), g.overview)
	add("regional", fmt.Sprintf("The significant features with the highest spatial autocorrelation: Moran's I of the places' rates, "+
		"over each place's %d nearest neighbours.", neighbours), g.strongest)
	add("regions", "The regions, and the significant features that best tell each from the rest.", g.typical)
	add("borders", "The borders between regions, and the significant features that best tell their sides apart. "+
		"Stability is the share of a border's length that is a border in a bootstrap sample too.", g.marked)
}
