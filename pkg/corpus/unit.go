package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// formulaWords is the length below which two people may well say the same, such as "Thank
// you, Madam President", without one copying the other.
const formulaWords = 8

// Units says which texts of a corpus are not independent of each other. It is the one
// definition that folds, intervals and tests go by:
//
//   - The texts of a group are one unit.
//   - A text without a group is one unit with its copies and near-copies, which are texts
//     that share half their word trigrams, leaving links and @names aside.
//   - A group that mostly copies another, such as a second edition, is one unit with it.
//
// Groups that share only the odd text stay apart, since joining them would chain them all
// together. First tells such a text, so that it can be counted once.
//
// Each slice has an entry for each of the corpus's Compared texts.
type Units struct {
	// Of names each text's unit after the group, or the ID, of the unit's earliest text.
	Of []string
	// Start is the index of that text.
	Start []int
	// First is the index of the earliest of a text's copies, which may be the text itself.
	First []int
	// Words is each text's length.
	Words []int
	texts []Text
}

// FindUnits takes a corpus with its aligned translations, if it has any: texts that are
// copies in one of them are copies in all. Its time grows with the size of the corpus.
func FindUnits(original *Corpus, translations ...*Corpus) Units {
	u := Units{texts: original.Compared()}
	copies := newForest(len(u.texts))
	for _, translation := range translations {
		linkCopies(translation.Compared(), copies)
	}
	u.Words, u.First = linkCopies(u.texts, copies), copies
	for i := range copies {
		u.First[i] = copies.root(i)
	}
	units := u.joinGroups()
	u.Of, u.Start = make([]string, len(u.texts)), units
	for i := range u.texts {
		u.Start[i] = units.root(i)
		earliest := &u.texts[u.Start[i]]
		if u.Of[i] = cmp.Or(earliest.Group, earliest.ID); u.Of[i] == "" {
			u.Of[i] = strconv.Itoa(u.Start[i])
		}
	}
	return u
}

func (u Units) joinGroups() forest {
	units, starts := newForest(len(u.texts)), map[string]int{}
	words, copied := map[int]int{}, map[[2]int]int{}
	for i, text := range u.texts {
		if text.Group == "" {
			units.join(i, u.First[i])
			continue
		}
		if _, met := starts[text.Group]; !met {
			starts[text.Group] = i
		}
		start := starts[text.Group]
		units.join(i, start)
		if words[start] += u.Words[i]; u.First[i] != i && u.Words[i] >= formulaWords {
			copied[[2]int{start, units.root(u.First[i])}] += u.Words[i]
		}
	}
	for pair, shared := range copied {
		if 2*shared > words[pair[0]] {
			units.join(pair[0], pair[1])
		}
	}
	return units
}

// Notes say what was joined beyond the groups, for a report.
func (u Units) Notes() (notes []string) {
	var texts []string
	groups := map[string]bool{}
	for i, text := range u.texts {
		switch {
		case text.Group == "" && u.First[i] != i:
			texts = append(texts, text.ID+" with "+u.texts[u.First[i]].ID)
		case text.Group != "" && text.Group != u.Of[i]:
			groups[text.Group+" with "+u.Of[i]] = true
		}
	}
	if texts != nil {
		notes = append(notes, fmt.Sprintf("Texts that copy or nearly copy another count as one unit with it (%d of %d): %s.",
			len(texts), len(u.texts), Some(texts)))
	}
	if len(groups) > 0 {
		notes = append(notes, fmt.Sprintf("Groups that mostly copy another count as one unit with it: %s.", Some(slices.Sorted(maps.Keys(groups)))))
	}
	return notes
}

// LoneClasses returns the sorted labels whose texts are all one group, or one text. It is
// quick enough for planning since it reads no text, and so knows nothing of copies.
func (c *Corpus) LoneClasses() []string {
	first, several := map[string]string{}, map[string]bool{}
	for _, text := range c.Compared() {
		if group, seen := first[text.Label]; !seen {
			first[text.Label] = text.Group
		} else if group != text.Group || group == "" {
			several[text.Label] = true
		}
	}
	return slices.DeleteFunc(c.Classes(), func(label string) bool { return several[label] })
}

// Some lists the first of many names.
func Some(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
