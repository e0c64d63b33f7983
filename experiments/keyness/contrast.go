package keyness

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/study"
)

// contrast sets one class against the others of a set.
type contrast struct {
	Classes study.Classes
	First   string
}

// contrasts gives a pair one contrast, and a larger set one for each of its classes.
func contrasts(sets []study.Classes) []contrast {
	var all []contrast
	for _, set := range sets {
		firsts := set
		if len(set) == 2 {
			firsts = set[:1]
		}
		for _, first := range firsts {
			all = append(all, contrast{set, first})
		}
	}
	return all
}

func (c contrast) sides() [2]study.Classes {
	return [2]study.Classes{{c.First}, slices.DeleteFunc(slices.Clone(c.Classes), func(label string) bool { return label == c.First })}
}

// name returns what tables call a side.
func (c contrast) name(side int) string { return c.sides()[side].String() }
