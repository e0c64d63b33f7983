package atlas

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/chart"
	"github.com/isogloss/isogloss/pkg/results"
)

const ratesCaption = "Rates are per 10,000 words, characters or tags, and are drawn towards those of neighbouring places where text is scarce. " +
	"The isogloss parts high rates from low ones."

// stable is the stability from which a border is drawn solid.
const stable = 0.8

func (g *gatherer) draw(what, name, caption string, c chart.Chart) {
	if g.err == nil && slices.Contains(g.Show, what) {
		g.err = g.AddFigure(name, caption, c)
	}
}

func (g *gatherer) drawSurvey(f *findings, heading string) {
	name, credit := results.Slug(f.Corpus, f.Set), g.ground.Credit(f.Places)
	if len(f.Mapped) > 0 {
		g.draw("features", "features-"+name, heading+". The significant features with the highest Moran's I. "+ratesCaption+credit,
			g.smallMaps(heading, f.Places, f.Mapped))
	}
	if f.Continuum != nil {
		m, share := g.ground.Map(f.Places), 0.0
		m.Title, m.Mixtures = heading, make([][3]float64, len(f.Places))
		for dimension, c := range f.Continuum {
			share += c.Share
			for place, score := range c.Scores {
				m.Mixtures[place][dimension] = score
			}
		}
		g.draw("continuum", "continuum-"+name, fmt.Sprintf("%s. The dialect continuum: places that speak alike have like colours. "+
			"These are three dimensions of multidimensional scaling, which hold %.0f%% of the variance.%s", heading, 100*share, credit), m)
		g.draw("regions", "regions-"+name, fmt.Sprintf("%s. Regions by Ward's clustering of the linguistic distances, which is told nothing of the map. "+
			"A solid border comes back in %.0f%% or more of the bootstrap samples.%s", heading, 100*stable, credit), g.regionMap(f, heading))
	}
	g.draw("distance", "distance-"+name, fmt.Sprintf("%s. Linguistic against geographic distance: the median and quartiles of pairs of places. "+
		"Mantel's r is %.2f (p = %.2g).", heading, f.Mantel, f.MantelP), distanceCurve(f, heading))
}

func (g *gatherer) smallMaps(title string, places []orb.Point, features []mapped) chart.Grid {
	grid := chart.Grid{Title: title + " (per 10,000)", Columns: 3}
	if len(features) == 4 {
		grid.Columns = 2
	}
	for _, each := range features {
		m := g.ground.Map(places)
		m.Title, m.Values = each.Name, each.Smooth
		if floats.Min(m.Values) < floats.Max(m.Values)/4 { // a scale from 0 would flatten a word that is common everywhere
			m.Range.Max = floats.Max(m.Values)
		}
		m.Lines = []chart.Boundary{{Lines: each.Line}}
		grid.Panels = append(grid.Panels, m)
	}
	return grid
}

func (g *gatherer) regionMap(f *findings, title string) chart.Map {
	m := g.ground.Map(f.Places)
	m.Title, m.Order = title, g.regionNames(f)
	for _, region := range f.RegionOf {
		m.Classes = append(m.Classes, m.Order[region])
	}
	lines := []chart.Boundary{{Name: "stable border"}, {Name: "unstable border", Dashed: true}}
	for _, b := range f.Borders {
		kind := &lines[0]
		if b.Stability < stable {
			kind = &lines[1]
		}
		kind.Lines = append(kind.Lines, b.Line...)
	}
	m.Lines = slices.DeleteFunc(lines, func(b chart.Boundary) bool { return b.Lines == nil })
	return m
}

// regionNames numbers the regions, and adds to each the landmark that lies at the largest of its places.
func (g *gatherer) regionNames(f *findings) []string {
	names, sizes, reach := make([]string, len(f.Regions)), make([]int, len(f.Regions)), geo.Reach(f.Places)
	for region := range names {
		names[region] = strconv.Itoa(region + 1)
	}
	for _, name := range slices.Sorted(maps.Keys(g.ground.Landmarks)) {
		at := g.ground.Landmarks[name]
		distances := lists.Map(f.Places, func(place orb.Point) float64 { return geo.Distance(place, orb.Point{at[1], at[0]}) })
		place := floats.MinIdx(distances)
		region := f.RegionOf[place]
		if distances[place] <= reach && f.Units[place] > sizes[region] {
			names[region], sizes[region] = fmt.Sprintf("%d (%s)", region+1, name), f.Units[place]
		}
	}
	return names
}

// distanceCurve gathers the pairs of places into bins of equal numbers.
func distanceCurve(f *findings, title string) chart.Lines {
	var kilometres, linguistic []float64
	for i, row := range geo.Distances(f.Places) {
		kilometres, linguistic = append(kilometres, row[:i]...), append(linguistic, f.Distances[i][:i]...)
	}
	stat.SortWeighted(kilometres, linguistic)
	var line chart.Line
	bins := max(3, min(25, len(kilometres)/20))
	for bin := range bins {
		from, to := bin*len(kilometres)/bins, (bin+1)*len(kilometres)/bins
		sorted := slices.Sorted(slices.Values(linguistic[from:to]))
		quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, sorted, nil) }
		line.X, line.Y = append(line.X, kilometres[(from+to)/2]), append(line.Y, quantile(0.5))
		line.Low, line.High = append(line.Low, quantile(0.25)), append(line.High, quantile(0.75))
	}
	return chart.Lines{Title: title, XLabel: "kilometres", YLabel: "linguistic distance (χ²)", Lines: []chart.Line{line},
		Range: chart.Range{Max: 1.05 * floats.Max(line.High)}}
}

func (g *gatherer) drawContest(c *contest, heading string) {
	const clearLead = 2. / 3
	title := c.Name
	if heading != "" {
		title = heading + ": " + c.Name
	}
	name, credit := results.Slug(c.Corpus, c.Name), g.ground.Credit(c.Places)
	if len(c.Variants) > 1 {
		m := g.ground.Map(c.Places)
		m.Title, m.Lines, m.PaleName = title, []chart.Boundary{{Lines: c.Line}}, "pale: under two thirds"
		for _, variant := range c.Variants {
			m.Order = append(m.Order, variant.Name)
		}
		for place, share := range c.Shares {
			m.Classes, m.Pale = append(m.Classes, c.leader(place)), append(m.Pale, share < clearLead && c.leader(place) != "")
		}
		g.draw("variants", "leading-"+name, title+". The variant that leads at each place, by its smoothed rate. A place without any has no colour."+credit, m)
	}
	g.draw("variants", "variants-"+name, title+". Each variant by itself, whether or not it is significant. "+ratesCaption+credit,
		g.smallMaps(title, c.Places, c.Variants))
}
