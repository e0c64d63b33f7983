package rating

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// twinItems is the number of items from which equal answers are no coincidence.
const twinItems = 20

// Twins returns pairs of raters with the same answers on the same items, as a copied sheet gives.
func Twins(ratings []Rating) [][2]string {
	answers := map[string][]string{}
	for _, rating := range ratings {
		answers[rating.Rater] = append(answers[rating.Rater], fmt.Sprint(rating.Item, rating.Answers))
	}
	var twins [][2]string
	first := map[string]string{}
	for _, rater := range slices.Sorted(maps.Keys(answers)) {
		slices.Sort(answers[rater])
		all := strings.Join(answers[rater], " ")
		if twin, seen := first[all]; !seen {
			first[all] = rater
		} else if len(answers[rater]) >= twinItems {
			twins = append(twins, [2]string{twin, rater})
		}
	}
	return twins
}
