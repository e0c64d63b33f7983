// Package proceedings builds a corpus of language varieties from the proceedings of the
// European Parliament, as section 2 of the dialect paper does.
//
// It keeps the speeches first made in one language and aligns them with a translation,
// matches each speaker's name to a member, resolves the member's birthplace to a region,
// and maps the region to a variety. What is in doubt becomes a question in the [Review],
// and stays out of the corpus until a person has answered it.
package proceedings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/bitext"
)

// Settings name the inputs.
type Settings struct {
	// Sittings is a folder that holds a folder for each language, named by its code.
	Sittings string
	// Original is the language first spoken, and Translation the other side's.
	Original, Translation string
	// Members is the Parliament's table, and Encoding that file's.
	Members, Encoding string
	// Towns and Regions are GeoNames files.
	Towns, Regions string
	// Varieties maps the name or code of a region or country to a label.
	Varieties map[string]string
}

// DefaultVarieties are the paper's, and Northern Ireland, of which it says nothing.
func DefaultVarieties() map[string]string {
	return map[string]string{"GB.ENG": "England", "GB.SCT": "Scotland", "GB.WLS": "Wales", "GB.NIR": "Northern Ireland", "IE": "Ireland"}
}

// Speech is a speech in the original language with its translation.
type Speech struct {
	// ID is the sitting's name and the speech's number.
	ID, Sitting string
	// Name is the speaker's as the tags give it.
	Name  string
	Pairs []bitext.Pair
	*Speaker
	// office is set where the tags say that a commissioner or minister speaks.
	office string
}

// Speaker is who a name stands for, as far as that is known.
type Speaker struct {
	// Person tells the speaker from all others. It is "" while the name is unmatched.
	Person     string
	Birthplace string
	Region     string
	// Variety is "" where the speaker has none.
	Variety string
	// Basis says how the variety came about, or why there is none.
	Basis string
	// missing is the reason under which speeches without a variety are counted.
	missing string
}

// Result is what Build found.
type Result struct {
	// Speeches includes those without a variety.
	Speeches []Speech
	// Questions are what a person must settle.
	Questions []Question
	// Warnings count what was left out.
	Warnings []string
}

type builder struct {
	Settings
	members   *roster
	places    *gazetteer
	varieties map[Region]string
	// home holds the countries that have a variety.
	home      []Region
	review    *Review
	questions map[subject]*Question
	// counts holds how much was left out, by reason.
	counts map[string]int
}

// Build makes the corpus, applying the review's corrections.
func Build(settings Settings, review *Review) (*Result, error) {
	b := &builder{Settings: settings, review: review, questions: map[subject]*Question{}, counts: map[string]int{}}
	if err := b.load(); err != nil {
		return nil, err
	}
	speeches, err := b.readSittings()
	if err != nil {
		return nil, err
	}
	for i := range speeches {
		if speeches[i].Speaker, err = b.identify(&speeches[i]); err != nil {
			return nil, err
		}
		if reason := speeches[i].missing; reason != "" {
			b.counts["Speeches left out for "+reason]++
		}
	}
	result := &Result{Speeches: speeches, Warnings: review.unused()}
	for _, reason := range slices.Sorted(maps.Keys(b.counts)) {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s: %d", reason, b.counts[reason]))
	}
	for _, question := range b.questions {
		result.Questions = append(result.Questions, *question)
	}
	slices.SortFunc(result.Questions, func(a, b Question) int {
		return cmp.Or(b.Speeches-a.Speeches, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return result, nil
}

func (b *builder) load() (err error) {
	if b.members, err = readMembers(b.Members, b.Encoding); err != nil {
		return err
	}
	if b.places, err = openGazetteer(b.Regions); err != nil {
		return err
	}
	b.varieties = map[Region]string{}
	for _, name := range slices.Sorted(maps.Keys(b.Varieties)) {
		region, err := b.region(name)
		if err != nil {
			return fmt.Errorf("varieties: %w", err)
		}
		if other := b.varieties[region]; other != "" || b.Varieties[name] == "" {
			return fmt.Errorf("varieties: %q needs exactly one label", name)
		}
		b.varieties[region], b.home = b.Varieties[name], append(b.home, region.Country())
	}
	birthplaces := lists.Map(b.members.all, func(m *member) string { return m.birthplace })
	return b.places.loadTowns(b.Towns, birthplaces)
}
