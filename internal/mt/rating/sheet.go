package rating

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/table"
)

// DefaultSegments is the size of the paper's sample.
const DefaultSegments = 400

// System is a model's or a translator's output, one translation for each source.
type System struct {
	Name         string
	Translations []string
}

// Item is one translation to judge. Systems that wrote the same share one item.
type Item struct {
	// ID follows from the two texts, so that a sheet made for other texts cannot be read by mistake.
	ID string
	// Segment counts from 1.
	Segment             int
	Source, Translation string
	Systems             []string
}

// Choose returns the places of a random sample of distinct sources, blank ones aside.
func Choose(random *rand.Rand, sources []string, size int) []int {
	var chosen []int
	seen := map[string]bool{"": true}
	for _, at := range random.Perm(len(sources)) {
		if source := strings.TrimSpace(sources[at]); len(chosen) < size && !seen[source] {
			seen[source] = true
			chosen = append(chosen, at)
		}
	}
	return chosen
}

// Draw returns the items of a random sample of segments, in random order.
func Draw(random *rand.Rand, sources []string, systems []System, size int) ([]Item, error) {
	for _, system := range systems {
		if len(system.Translations) != len(sources) {
			return nil, fmt.Errorf("the source has %d segments and %s has %d", len(sources), system.Name, len(system.Translations))
		}
	}
	var items []Item
	places := map[string]int{}
	for _, at := range Choose(random, sources, size) {
		for _, system := range systems {
			item := Item{Segment: at + 1, Source: strings.TrimSpace(sources[at]), Translation: strings.TrimSpace(system.Translations[at])}
			item.ID = itemID(item.Source, item.Translation)
			if _, known := places[item.ID]; !known {
				places[item.ID] = len(items)
				items = append(items, item)
			}
			shared := &items[places[item.ID]]
			shared.Systems = append(shared.Systems, system.Name)
		}
	}
	return seed.Shuffled(random, items), nil
}

// itemID has consonants only, which no spreadsheet takes for a number, a date or a word.
func itemID(source, translation string) string {
	const letters = "bcdfghjklmnpqrstvwxz"
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", source, translation))
	id := sum[:12]
	for i, b := range id {
		id[i] = letters[int(b)%len(letters)]
	}
	return string(id)
}

// Sheet returns the CSV file for a rater. Its byte-order mark makes Excel read it as UTF-8.
func Sheet(items []Item) []byte {
	sheet := table.New("item", "source", "translation", "adequacy", "fluency", "formality", "comment")
	for _, item := range items {
		sheet.Add(item.ID, item.Source, item.Translation, nil, nil, nil, nil)
	}
	return append([]byte("\ufeff"), sheet.CSV()...)
}

// Key returns the table that says who wrote each item. It holds no sentence.
func Key(items []Item) *table.Table {
	key := table.New("item", "segment", "system")
	for _, item := range items {
		for _, system := range item.Systems {
			key.Add(item.ID, item.Segment, system)
		}
	}
	return key
}

// Instructions returns the text that goes to raters with the sheet.
func Instructions() string {
	var text strings.Builder
	text.WriteString("Each row of the sheet has a source text and one translation of it. Judge each row by itself.\n")
	for _, scale := range Scales() {
		fmt.Fprintf(&text, "\n%s: %s\n  %s\n", scale.Name, scale.Question, scale.choices())
	}
	text.WriteString("\nWrite the word or its number. Choose neutral where the translation addresses nobody.\n" +
		"Leave a cell empty if you cannot judge it. Do not change the item column.\n" +
		"Save the sheet as CSV UTF-8, under your own name.\n")
	return text.String()
}
