package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"
	"github.com/paulmach/orb/planar"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// Towns lie on a plane, in a square of so many a side, about a spacing in kilometres apart.
const townsASide, townSpacing = 7, 20

var townPlane = geo.Projection{Centre: orb.Point{8, 47}}

func (t *trial) towns() (towns []orb.Point) {
	at := func(step int) float64 {
		return townSpacing * (float64(step-townsASide/2) + 0.6*(t.random.Float64()-0.5))
	}
	for i := range townsASide * townsASide {
		towns = append(towns, orb.Point{at(i % townsASide), at(i / townsASide)})
	}
	return towns
}

// posts draws Swiss German conversations without their places, and cuts each to at most so many words.
func (t *trial) posts(n, words int) (posts []string) {
	part := map[bool]string{true: "2021-dev.txt", false: "2020-dev.txt"}[t.texts.practice]
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(t.texts.data("smg-ch"), part))))) {
		fields := strings.Fields(line)[2:]
		posts = append(posts, strings.Join(fields[:min(words, len(fields))], " "))
	}
	return seed.Shuffled(t.random, posts)[:n]
}

// inTurn gives all towns as many texts. Crowded gives two thirds of them to six towns in one corner.
func inTurn(towns []orb.Point, n int) (sites []orb.Point) {
	for i := range n {
		sites = append(sites, towns[i%len(towns)])
	}
	return sites
}

func crowded(towns []orb.Point, n int) []orb.Point {
	return append(inTurn(towns, n/3), inTurn(append(towns[:3:3], towns[townsASide:townsASide+3]...), n-n/3)...)
}

// placed runs an experiment on texts at some sites.
func (t *trial) placed(experiment string, texts []string, sites []orb.Point) *results.Tree {
	file := table.New("text", "lat", "lon")
	for i, text := range texts {
		at := townPlane.Inverse(sites[i])
		file.Add(text, at.Lat(), at.Lon())
	}
	t.write("texts.csv", string(file.CSV()))
	return t.study("corpora: {main: {path: texts.csv, language: gsw, text: text, place: {latitude: lat, longitude: lon}}}\n" +
		"explorer: false\nexperiments:\n  e: " + experiment)
}

const (
	undrawnMap                         = "{kind: map, min-units: 5, show: []}"
	anyMapFinding, anyRegional, mantel = "any finding", "any significant feature", "Mantel's p ≤ 0.05"
)

// mapped counts regions as a finding, since they are drawn wherever the report states one.
func mapped(tree *results.Tree) observed {
	regional := yes(read(tree, "e/regional.csv", "significant=true") != nil)
	return observed{
		anyRegional:   regional,
		anyMapFinding: max(regional, yes(read(tree, "e/places.csv", "region=1") != nil)),
		mantel:        yes(number(read(tree, "e/distance.csv")[0], "p") <= 0.05),
	}
}

// plantBoundary respells a word on one side of a straight line, and returns how far a point lies on that side.
func (t *trial) plantBoundary(texts []string, sites []orb.Point, word, variant string, share float64) func(orb.Point) float64 {
	sin, cos := math.Sincos(2 * math.Pi * t.random.Float64())
	offset := 2 * townSpacing * (t.random.Float64() - 0.5)
	beyond := func(p orb.Point) float64 { return p.X()*cos + p.Y()*sin - offset }
	for i, text := range texts {
		if beyond(sites[i]) > 0 && t.random.Float64() < share {
			texts[i] = strings.ReplaceAll(text, " "+word+" ", " "+variant+" ")
		}
	}
	return beyond
}

const boundaryFound, lineNear, lineSpan = "found", "found, with all its line within one spacing", "the line's span, in spacings"

func (t *trial) boundary(sites []orb.Point, share float64) observed {
	texts := t.posts(len(sites), 1000)
	beyond := t.plantBoundary(texts, sites, "und", "uond", share)
	tree := t.placed(undrawnMap, texts, sites)
	seen := mapped(tree)
	seen[boundaryFound], seen[lineNear] = yes(read(tree, "e/regional.csv", "feature=uond", "significant=true") != nil), 0
	for _, f := range must(geojson.UnmarshalFeatureCollection(must(tree.Read("e/isoglosses.geojson")))).Features {
		if f.Properties["feature"] != "uond" {
			continue
		}
		farthest, box := 0.0, f.Geometry.Bound()
		for _, line := range f.Geometry.(orb.MultiLineString) {
			for _, p := range line {
				farthest = max(farthest, math.Abs(beyond(townPlane.Forward(p))))
			}
		}
		seen[lineNear] = yes(farthest <= townSpacing)
		seen[lineSpan] = planar.Distance(townPlane.Forward(box.Min), townPlane.Forward(box.Max)) / townSpacing
	}
	return seen
}

func init() {
	nothing := []figure{rate(anyMapFinding).atMost(0.07), rate(anyRegional).atMost(0.07), rate(mantel).atMost(0.07)}
	register(design{"map", "980 posts dealt to 49 towns at random", func(t *trial) observed {
		return mapped(t.placed(undrawnMap, t.posts(980, 1000), inTurn(t.towns(), 980)))
	}, nothing, 0}, design{"map", "2,400 posts of 8 words dealt at random, two thirds to six towns that lie together", func(t *trial) observed {
		return mapped(t.placed(undrawnMap, t.posts(2400, 8), crowded(t.towns(), 2400)))
	}, nothing, 5}, design{"map", "each town has 12 passages of its own stretch of a novel", func(t *trial) observed {
		var texts []string
		var sites []orb.Point
		towns := t.towns()
		for i, b := range t.books(len(towns)) {
			for _, passage := range t.passages(b, "", 12, 60) {
				texts, sites = append(texts, passage.words), append(sites, towns[i])
			}
		}
		return mapped(t.placed(undrawnMap, texts, sites))
	}, nothing, 0})
	found := []figure{rate(boundaryFound).atLeast(0.9), rate(lineNear).atLeast(0.9), mean(lineSpan)}
	register(design{"map", "980 posts in 49 towns; beyond a line, 80% respell `und`", func(t *trial) observed {
		return t.boundary(inTurn(t.towns(), 980), 0.8)
	}, found, 3}, design{"map", "the same with 2,400 posts, two thirds in six towns", func(t *trial) observed {
		return t.boundary(crowded(t.towns(), 2400), 0.8)
	}, found, 0}, design{"map", "980 posts in 49 towns; beyond a line, 20% respell `und`", func(t *trial) observed {
		return t.boundary(inTurn(t.towns(), 980), 0.2)
	}, []figure{rate(boundaryFound), rate(lineNear)}, 0})
}

// located scores posts at random points. Where the share is above 0, the east and the north each respell a word in so many.
func (t *trial) located(posts int, share float64) observed {
	texts, sites := t.posts(posts, 40), make([]orb.Point, posts)
	for i := range sites {
		sites[i] = orb.Point{140 * (t.random.Float64() - 0.5), 140 * (t.random.Float64() - 0.5)}
		for axis, word := range []string{"und", "isch"} {
			if sites[i][axis] > 0 && t.random.Float64() < share {
				texts[i] = strings.ReplaceAll(texts[i], " "+word+" ", " "+word+"li ")
			}
		}
	}
	return kilometres(t.placed("{kind: locate, folds: 5, show: []}\nfeatures: {words: {top: 1000}}", texts, sites))
}

// strung puts so many towns in a strip of 300 by 600 km, from west to east.
func strung(random *rand.Rand, n int) []orb.Point {
	towns := make([]orb.Point, n)
	for i := range towns {
		towns[i] = orb.Point{300 / float64(n) * (float64(i) + random.Float64() - float64(n)/2), 600 * (random.Float64() - 0.5)}
	}
	return towns
}

// spoken gives each town so many speakers of four passages. Those of the towns that are marked A have the dialect.
func (t *trial) spoken(towns []orb.Point, marks string, speakers int) observed {
	file := table.New("text", "lat", "lon", "group")
	for i, b := range t.books(speakers * len(towns)) {
		at, label := townPlane.Inverse(towns[i%len(towns)]), marks[i%len(towns):][:1]
		for _, passage := range t.plant(t.passages(b, label, 4, 200), 1) {
			file.Add(passage.words, at.Lat(), at.Lon(), b.name)
		}
	}
	t.write("texts.csv", string(file.CSV()))
	return kilometres(t.study("corpora: {main: {path: texts.csv, language: en, text: text, group: group, " +
		"place: {latitude: lat, longitude: lon}}}\nfeatures: {words: {top: 300}}\nexperiments: {e: {kind: locate, show: []}}"))
}

func kilometres(tree *results.Tree) observed {
	return observed{aboveChance: chanceFound(tree, "e")}.stated("value", read(tree, "e/summary.csv", "metric=median-km")[0], "mean")
}

func init() {
	figures := func(found figure) []figure { return []figure{found, coverage(), mean("value width")} }
	register(design{"locate", "300 posts at random points", func(t *trial) observed { return t.located(300, 0) },
		figures(rate(aboveChance).atMost(0.07)), 0},
		design{"locate", "300 posts; the east and the north each respell a word", func(t *trial) observed { return t.located(300, 1) },
			figures(rate(aboveChance).atLeast(0.8)), 0})
	for layout := range 4 {
		register(design{"locate", fmt.Sprint("five towns, a dialect in the two outermost, layout ", layout+1), func(t *trial) observed {
			return t.spoken(strung(seed.Stream(t.seed, "towns", fmt.Sprint(layout, t.texts.practice)), 5), "ABBBA", 6)
		}, figures(rate(aboveChance).atLeast(0.9)), map[int]int{0: 3}[layout]})
	}
	// Each run has its own layout, so there is no one median to cover.
	add := func(name, marks string, speakers int, found figure) {
		register(design{"locate", name, func(t *trial) observed {
			return t.spoken(strung(t.random, len(marks)), marks, speakers)
		}, []figure{found}, 0})
	}
	null, found := rate(aboveChance).atMost(0.07), rate(aboveChance)
	add("no dialect, five towns of six speakers", "BBBBB", 6, null)
	add("no dialect, twelve towns of two speakers", strings.Repeat("B", 12), 2, null)
	add("no dialect, 26 towns of one speaker", strings.Repeat("B", 26), 1, null)
	add("a dialect in the westmost of five towns", "ABBBB", 6, found)
	add("a dialect in the two westmost of five towns", "AABBB", 6, found.atLeast(0.9))
	add("a dialect in every other of ten towns of three speakers", strings.Repeat("AB", 5), 3, found)
}
