package proceedings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
)

// Answer is what a birthplace resolves to.
type Answer struct {
	// Region is "" where the birthplace is in doubt.
	Region Region
	// Why gives the evidence for the region, or else the doubt.
	Why        string
	Candidates []Region
}

var partSeparator = regexp.MustCompile(`(?i)[,;()/]|\s(?:-|–|nr\.?|near)\s`)

// parts cuts a birthplace into the town and what qualifies it.
func parts(birthplace string) []string {
	var found []string
	for _, part := range partSeparator.Split(birthplace, -1) {
		if Fold(part) != "" {
			found = append(found, strings.TrimSpace(part))
		}
	}
	return found
}

// Resolve finds the region of a birthplace. A town without a country is sought in
// the home countries only: the gazetteer lacks small places, so a namesake abroad
// proves nothing.
func (g *gazetteer) Resolve(birthplace string, home []Region) Answer {
	all := parts(birthplace)
	if len(all) == 0 {
		return Answer{Why: "no birthplace is given"}
	}
	town, qualifiers := all[0], all[1:]
	towns := g.townsNamed(town, home)
	var areas []Region
	var unknown []string
	for _, qualifier := range qualifiers {
		found := g.areasNamed(qualifier, home)
		if len(found) == 0 {
			unknown = append(unknown, qualifier)
		} else if areas == nil {
			areas = found
		} else if areas = overlap(areas, found); len(areas) == 0 {
			return Answer{Why: "its parts contradict each other", Candidates: towns}
		}
	}
	switch {
	case areas != nil:
		return g.within(town, areas)
	case unknown != nil:
		return g.nearTown(towns, unknown, home)
	}
	if found := union(towns, atHome(g.areasNamed(town, home), home)); len(found) > 0 {
		return decide(found, "the only region at home with a place of that name")
	}
	return Answer{Why: "no place of that name is known at home", Candidates: g.townsNamed(town, nil)}
}

// within resolves a town whose qualifiers name these regions or countries.
func (g *gazetteer) within(town string, areas []Region) Answer {
	countries := lists.Map(areas, Region.Country)
	towns := union(g.townsNamed(town, countries), g.areasNamed(town, countries))
	if found := overlap(towns, areas); len(found) == 1 {
		return decide(found, "the town lies in the area named with it")
	} else if len(found) > 1 {
		return decide(found, "")
	}
	return decide(areas, "the area named with it")
}

// nearTown accepts a qualifier that is no area only if it is a town that agrees.
func (g *gazetteer) nearTown(towns []Region, qualifiers []string, home []Region) Answer {
	for _, qualifier := range qualifiers {
		near := g.townsNamed(qualifier, home)
		if len(towns) > 0 {
			near = overlap(towns, near)
		}
		if len(near) == 0 {
			return Answer{Why: fmt.Sprintf("%q is no known area, nor a town that agrees", qualifier), Candidates: towns}
		}
		towns = near
	}
	return decide(towns, "the town named with it")
}

func decide(regions []Region, why string) Answer {
	if len(regions) > 1 {
		return Answer{Why: "several regions have a place of that name", Candidates: regions}
	}
	return Answer{Region: regions[0], Why: why}
}

// townsNamed looks in the given countries, or everywhere if there are none.
func (g *gazetteer) townsNamed(name string, countries []Region) []Region {
	if found := atHome(g.towns[Fold(name)], countries); len(found) > 0 {
		return found
	}
	return atHome(g.aliases[Fold(name)], countries)
}

// areasNamed prefers a county or region at home, and then a country, to a region abroad.
func (g *gazetteer) areasNamed(name string, home []Region) []Region {
	folded := Fold(name)
	county := strings.TrimPrefix(strings.TrimPrefix(folded, "co "), "county ")
	if found := atHome(union(g.counties[county], g.regions[folded]), home); len(found) > 0 {
		return found
	}
	// Two letters are more often a state or province, as in "Perth, WA", than a country.
	if found := g.countries[folded]; len(found) > 0 && (len(folded) > 2 || len(atHome(found, home)) > 0) {
		return found
	}
	return union(g.counties[county], g.regions[folded])
}

func atHome(regions, countries []Region) []Region {
	return slices.DeleteFunc(union(regions), func(r Region) bool { return countries != nil && !slices.Contains(countries, r.Country()) })
}

func union(lists ...[]Region) []Region {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// overlap returns the regions that lie in both lists, where a country holds its regions.
func overlap(first, second []Region) []Region {
	var both []Region
	for _, a := range first {
		for _, b := range second {
			if a == b || a.Country() == b {
				both = append(both, a)
			} else if a == b.Country() {
				both = append(both, b)
			}
		}
	}
	return union(both)
}
