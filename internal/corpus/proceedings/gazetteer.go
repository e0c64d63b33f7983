package proceedings

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/file/delimited"
)

// Region is a GeoNames code: a country's, such as "IE", or a region's, such as "GB.WLS".
type Region string

// Country returns the country that the region lies in.
func (r Region) Country() Region {
	country, _, _ := strings.Cut(string(r), ".")
	return Region(country)
}

// gazetteer knows countries and their regions, and the towns that it was asked to load.
type gazetteer struct {
	names map[Region]string
	// The others map folded names to the regions that have a place of that name.
	countries, regions, counties, towns, aliases map[string][]Region
}

// openGazetteer reads the regions from a file laid out as GeoNames' admin1CodesASCII.txt.
func openGazetteer(regionsPath string) (*gazetteer, error) {
	g := &gazetteer{names: map[Region]string{}, countries: map[string][]Region{}, regions: map[string][]Region{},
		counties: counties(), towns: map[string][]Region{}, aliases: map[string][]Region{}}
	g.addCountries()
	return g, eachRow(regionsPath, 3, "admin1CodesASCII.txt", func(cells []string) bool {
		region := Region(cells[0])
		g.names[region] = cells[1]
		for _, name := range cells[:3] {
			add(g.regions, Fold(name), region)
		}
		return len(region.Country()) == 2 && region.Country() != region
	})
}

func (g *gazetteer) addCountries() {
	for a := 'A'; a <= 'Z'; a++ {
		for b := 'A'; b <= 'Z'; b++ {
			code, err := language.ParseRegion(string([]rune{a, b}))
			if err != nil || !code.IsCountry() {
				continue
			}
			country := code.Canonicalize()
			if name := display.English.Regions().Name(country); name != "" {
				g.names[Region(country.String())] = name
				add(g.countries, Fold(name), Region(country.String()))
				add(g.countries, Fold(code.String()), Region(country.String()))
			}
		}
	}
}

// loadTowns reads a file laid out as GeoNames' cities15000.txt. It keeps only the
// towns that the birthplaces name, so the dump of all countries fits in memory.
func (g *gazetteer) loadTowns(path string, birthplaces []string) error {
	const name, asciiName, aliases, class, country, admin1 = 1, 2, 3, 6, 8, 10
	wanted := map[string]bool{}
	for _, birthplace := range birthplaces {
		for _, part := range parts(birthplace) {
			wanted[Fold(part)] = true
		}
	}
	note := func(index map[string][]Region, name string, region Region) {
		if folded := Fold(name); wanted[folded] {
			add(index, folded, region)
		}
	}
	return eachRow(path, admin1+1, "cities15000.txt", func(cells []string) bool {
		if cells[class] != "P" { // no populated place
			return len(cells[class]) <= 1
		}
		region := Region(cells[country] + "." + cells[admin1])
		if g.names[region] == "" {
			region = region.Country()
		}
		note(g.towns, cells[name], region)
		note(g.towns, cells[asciiName], region)
		for alias := range strings.SplitSeq(cells[aliases], ",") {
			note(g.aliases, alias, region)
		}
		return true
	})
}

// eachRow passes on the rows of a GeoNames file, which use reports to be sound or not.
func eachRow(path string, columns int, model string, use func(cells []string) bool) error {
	table, err := delimited.Open(path, "")
	if err != nil {
		return err
	}
	defer table.Close()
	for table.Next() {
		if cells := table.Row().Cells; len(cells) < columns || !use(cells) {
			return table.Errorf("this is not a row of a GeoNames file such as %s, which has no header", model)
		}
	}
	return table.Err()
}

func add(index map[string][]Region, name string, region Region) {
	if !slices.Contains(index[name], region) {
		index[name] = append(index[name], region)
	}
}

// Name returns a region's name, or its code if it has none.
func (g *gazetteer) Name(region Region) string { return cmp.Or(g.names[region], string(region)) }

// Find returns the countries and regions of that name or code.
func (g *gazetteer) Find(name string) []Region {
	return slices.Concat(g.countries[Fold(name)], g.regions[Fold(name)])
}

// Fold reduces a name to lower-case words without accents or punctuation.
func Fold(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case unicode.IsMark(r) || r == '\'' || r == '’':
			return -1
		}
		return ' '
	}, norm.NFKD.String(name))), " ")
}
