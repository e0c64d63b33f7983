package atlas

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/project"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/internal/learn/spatial"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study/feature"
)

// perTokens is the base of the rates in the results.
const perTokens = 10_000

// findings is what one feature set shows in one corpus. All geometry is in degrees.
type findings struct {
	Corpus, Title, Set string
	Places             []orb.Point
	// Units counts each place's.
	Units []int
	// Ranked starts with the Significant features, the highest Moran's I first.
	Ranked                  []tested
	Significant, Neighbours int
	Mapped                  []mapped
	Distances               [][]float64
	Mantel, MantelP         float64
	// Continuum and Regions are nil where nothing varies with place, since noise makes handsome maps too.
	Continuum       []matrix.Component
	Regions         []region
	RegionOf        []int
	Agreement       float64
	Borders         []border
	Notes, Warnings []string
}

type tested struct {
	Name        string
	Moran, P, Q float64
	column      int
}

// mapped is a feature with its rate at each place, and its isogloss.
type mapped struct {
	Name          string
	Rates, Smooth []float64
	Line          orb.MultiLineString
	// Sides holds the mean rate on the line's low and high side.
	Sides [2]float64
}

type region struct {
	Area orb.MultiPolygon
	// Typical lists the features that it has more of than the other regions.
	Typical []string
}

type border struct {
	spatial.Border
	Line orb.MultiLineString
	// Markers lists the features that each side has more of than the other.
	Markers [2][]string
}

func (o *options) survey(ctx context.Context, r *reader, set string) (findings, error) {
	f := findings{Corpus: r.Corpus.Name, Title: r.Corpus.Title(), Set: set}
	p, err := r.read(ctx)
	if err != nil {
		return f, err
	}
	f.Places, f.Units, f.Notes, f.Warnings = p.places, make([]int, len(p.places)), p.notes, p.warnings
	for _, place := range p.place {
		f.Units[place]++
	}
	counts, columns, err := r.Counter(p.documents).Pick(ctx, matrix.Range(len(p.documents)))
	switch {
	case err != nil:
		return f, err
	case len(columns) == 0:
		return f, fmt.Errorf("nothing of %s occurs in corpus %s; check the word list and the corpus's language", set, f.Corpus)
	case len(columns) > feature.MaxRates:
		return f, fmt.Errorf("%s has %d features, and a map takes %d; lower its `top`, or name another set under `features`", set, len(columns), feature.MaxRates)
	}
	s := p.survey(counts, columns)
	if r.Corpus.Covariates != nil {
		s.HoldConstant(p.strata())
		f.Notes = append(f.Notes, fmt.Sprintf("The tests, distances and regions of %s hold %s constant. The maps of single features show rates as they are.",
			f.Corpus, strings.Join(r.Corpus.Covariates, " and ")))
	}
	tests, err := s.Test(ctx, o.Permutations, p.null(), seed.Stream(o.Seed, "map", "permutations"))
	if err != nil {
		return f, err
	}
	for i, q := range stats.BenjaminiHochberg(tests.P) {
		f.Ranked = append(f.Ranked, tested{counts.Names[columns[i]], tests.Moran[i], tests.P[i], q, i})
	}
	f.rank(o.FDR)
	f.Neighbours, f.Mantel, f.MantelP, f.Distances = tests.Neighbours, tests.Mantel, tests.MantelP, s.Distances()
	// Two tests at the full level would find something in twice as many corpora that have nothing.
	const byDistanceAlone = 0.005
	if f.Significant == 0 && f.MantelP > byDistanceAlone {
		return f, nil
	}
	rates := s.Rates()
	for _, t := range f.Ranked[:min(o.Maps, f.Significant)] {
		f.Mapped = append(f.Mapped, newMapped(s, t.Name, rates[t.column]))
	}
	f.Continuum = matrix.Scale(f.Distances, 3)
	regions, err := s.Regions(ctx, o.Regions, seed.Stream(o.Seed, "map", "bootstrap"))
	if err == nil {
		f.addRegions(s, regions, rates)
	}
	return f, err
}

func (f *findings) rank(fdr float64) {
	slices.SortFunc(f.Ranked, func(a, b tested) int { return cmp.Or(cmp.Compare(b.Moran, a.Moran), cmp.Compare(a.Name, b.Name)) })
	isSignificant := func(t tested) bool { return t.Q <= fdr }
	significant := slices.DeleteFunc(slices.Clone(f.Ranked), func(t tested) bool { return !isSignificant(t) })
	f.Ranked, f.Significant = append(significant, slices.DeleteFunc(f.Ranked, isSignificant)...), len(significant)
}

func newMapped(s *spatial.Survey, name string, rates []float64) mapped {
	m := mapped{Name: name}
	for _, rate := range rates {
		m.Rates = append(m.Rates, rate*perTokens)
	}
	m.Smooth = s.Smooth(m.Rates)
	m.Line, m.Sides = s.Isogloss(m.Rates)
	project.MultiLineString(m.Line, s.Cells.Inverse)
	return m
}

func (f *findings) addRegions(s *spatial.Survey, regions spatial.Regions, rates [][]float64) {
	f.RegionOf, f.Agreement = regions.Of, regions.Agreement
	in := func(r int) func(int) bool { return func(place int) bool { return regions.Of[place] == r } }
	for r := range regions.Count {
		f.Regions = append(f.Regions, region{
			Area:    project.MultiPolygon(s.Cells.Union(in(r)), s.Cells.Inverse),
			Typical: f.markers(rates, in(r), func(place int) bool { return !in(r)(place) }),
		})
	}
	for _, b := range regions.Borders {
		first, second := in(b.Sides[0]), in(b.Sides[1])
		line := s.Cells.Between(func(place, neighbour int) bool { return first(place) && second(neighbour) })
		markers := [2][]string{f.markers(rates, first, second), f.markers(rates, second, first)}
		f.Borders = append(f.Borders, border{b, project.MultiLineString(line, s.Cells.Inverse), markers})
	}
}

// markers returns the significant features whose rates best tell some places from others, by the
// correlation of rate and side. They describe regions that were made from the same rates, and so get no test.
func (f *findings) markers(rates [][]float64, more, less func(place int) bool) (names []string) {
	const most, weakest = 5, 0.3
	type marker struct {
		name string
		r    float64
	}
	var ranked []marker
	for _, t := range f.Ranked[:f.Significant] {
		var values, sides []float64
		for place, rate := range rates[t.column] {
			if more(place) {
				values, sides = append(values, rate), append(sides, 1)
			} else if less(place) {
				values, sides = append(values, rate), append(sides, 0)
			}
		}
		r := stat.Correlation(values, sides, nil)
		if r >= weakest {
			ranked = append(ranked, marker{t.Name, r})
		}
	}
	slices.SortStableFunc(ranked, func(a, b marker) int { return cmp.Compare(b.r, a.r) })
	return lists.Map(ranked[:min(most, len(ranked))], func(m marker) string { return m.name })
}
