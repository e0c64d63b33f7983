package atlas

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/paulmach/orb"

	"github.com/isogloss/isogloss/internal/geo"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/learn/spatial"
	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/learn/matrix"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/text/token"
)

// fewestPlaces gives each place some others that are not its neighbours.
const fewestPlaces = 6

// reader reads a corpus place by place. It is a task's parameter.
type reader struct {
	*feature.Extractor
	MinUnits int
	Reach    float64

	family *study.Family
}

// placed is a corpus with a document for all that a unit has at one place.
type placed struct {
	places    []orb.Point
	cells     geo.Cells
	documents []design.Document
	// members, place and lengths have an entry for each document.
	members         []design.Member
	place           []int
	lengths         []float64
	notes, warnings []string
}

func (r *reader) read(ctx context.Context) (*placed, error) {
	d, err := r.family.Design(ctx, design.Place)
	if err != nil {
		return nil, err
	}
	units := d.Divide()[""]
	if units.Kind == design.Lone {
		return nil, fmt.Errorf("corpus %s is a single group or text, which cannot be mapped", r.Corpus.Name)
	}
	sites, names := make([]corpus.Place, len(units.Units)), make([]string, len(units.Units))
	for i, unit := range units.Units {
		sites[i], names[i] = unit.Value.Place, unit.Unit
	}
	pools, note := Pool(sites, names, r.MinUnits)
	if len(pools.Places) < fewestPlaces {
		remedy := "Check the columns of `place`, or take the places as classes and use `keyness`"
		if slices.ContainsFunc(sites, func(site corpus.Place) bool { return isPooled(site, pools.Places) }) {
			remedy = note + " Lower `min-units`, or take the places as classes and use `keyness`"
		}
		return nil, fmt.Errorf("a map needs %d places, and corpus %s has %d. %s", fewestPlaces, r.Corpus.Name, len(pools.Places), remedy)
	}
	p := &placed{places: pools.Places, cells: geo.NewCells(pools.Places, cmp.Or(r.Reach, geo.Reach(pools.Places)))}
	p.notes = append(slices.Clone(d.Notes), note, fmt.Sprintf("The tests for %s permute %s.", r.Corpus.Name, units.Kind))
	remote := p.join(units.Units, pools.Of)
	if remote != nil {
		p.warnings = append(p.warnings, fmt.Sprintf("Left out of the maps of %s, since they are few and lie far from all others; check their coordinates: %s.",
			r.Corpus.Name, corpus.Some(remote)))
	}
	sizes, err := r.Lengths(ctx, p.documents)
	for _, length := range sizes {
		p.lengths = append(p.lengths, float64(max(1, length)))
	}
	return p, err
}

// isPooled reports whether a site is no place of its own.
func isPooled(site corpus.Place, places []orb.Point) bool {
	const rounding = 0.02 // kilometres
	return !slices.ContainsFunc(places, func(place orb.Point) bool { return geo.Distance(place, site.Point()) < rounding })
}

// join makes the documents, and returns the units that have no pool.
func (p *placed) join(units []design.Unit, pools []int) (remote []string) {
	at := make(map[design.Member]int, len(units))
	p.members, p.documents = slices.Grow(p.members, len(units)), slices.Grow(p.documents, len(units))
	for i, unit := range units {
		if pools[i] < 0 {
			remote = append(remote, unit.Unit)
			continue
		}
		member := unit.Member
		member.Label = strconv.Itoa(pools[i])
		row, met := at[member]
		if met {
			p.documents[row].Sentences = append(p.documents[row].Sentences, unit.Sentences...)
			continue
		}
		at[member] = len(p.members)
		p.members, p.place = append(p.members, member), append(p.place, pools[i])
		p.documents = append(p.documents, design.Document{Sentences: slices.Clip(unit.Sentences)})
	}
	return remote
}

// survey takes some columns of the documents' counts.
func (p *placed) survey(counts *ngram.Counts, columns []int) *spatial.Survey {
	return spatial.NewSurvey(counts.Take(matrix.Range(len(p.documents)), columns), p.lengths, p.place, p.places, p.cells)
}

// strata numbers the documents' strata.
func (p *placed) strata() (strata []int) {
	var names token.Index
	return lists.Map(p.members, func(member design.Member) int { return int(names.ID(member.Stratum)) })
}

func (p *placed) null() func(*rand.Rand) []int { return design.NewNull(p.members).Draw }
