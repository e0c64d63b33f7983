package corpus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/table"
)

// FormulaWords is the length below which two people may well say the same, such as "Thank
// you, Madam President", without one copying the other.
const FormulaWords = 8

// Units says which texts of a corpus are not independent of each other. It is the one
// definition that folds, intervals and tests go by:
//
//   - The texts of a group are one unit.
//   - A text without a group is one unit with its copies and near-copies, which are texts
//     that share half their word trigrams, leaving links and @names aside.
//   - So it is with its kin, such as the replies that quote it, which share a fifth of them.
//   - A group that mostly copies another, such as a second edition, is one unit with it.
//   - The versions of a pair are one unit, with their groups. Groups that cut across the pairs, as
//     translators of the same book do, would leave no two units, and so are set aside.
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
	// Crossed means that the groups were set aside for the pairs.
	Crossed bool
	texts   []Text
}

// FindUnits takes a corpus with its aligned translations, if it has any: texts that are
// copies in one of them are copies in all. Its time grows with the size of the corpus.
func FindUnits(original *Corpus, translations ...*Corpus) Units {
	u := Units{texts: original.Compared()}
	copies, kin := newForest(len(u.texts)), newForest(len(u.texts))
	for _, translation := range translations {
		linkCopies(translation.Compared(), copies, kin)
	}
	u.Words, u.First = linkCopies(u.texts, copies, kin), copies
	for i := range copies {
		u.First[i] = copies.root(i)
	}
	units := u.joinGroups()
	if u.Crossed = u.joinPairs(units) && original.Grouped(); u.Crossed {
		units = slices.Clone(copies)
		u.joinPairs(units)
	}
	u.joinKin(units, kin)
	u.Of, u.Start = make([]string, len(u.texts)), units
	for i := range u.texts {
		u.Start[i] = units.root(i)
		earliest := &u.texts[u.Start[i]]
		if u.Of[i] = cmp.Or(u.group(earliest), earliest.ID); u.Of[i] == "" {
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
		if words[start] += u.Words[i]; u.First[i] != i && u.Words[i] >= FormulaWords {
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

func (u Units) group(text *Text) string {
	if u.Crossed {
		return ""
	}
	return text.Group
}

// joinPairs reports whether that makes one unit of most texts.
func (u Units) joinPairs(units forest) (sprawls bool) {
	starts := map[string]int{}
	for i, text := range u.texts {
		if start, met := starts[text.Pair]; met {
			units.join(i, start)
		} else if text.Pair != "" {
			starts[text.Pair] = i
		}
	}
	if len(starts) < 2 {
		return false
	}
	sizes := make([]int, len(units))
	for i := range units {
		sizes[units.root(i)]++
	}
	return 5*slices.Max(sizes) > 4*len(units)
}

// joinKin passes over a family that takes in more than a third of a class. What so many
// share is a header or a manner of speaking, and joining them would leave too few units.
func (u Units) joinKin(units, kin forest) {
	type part struct {
		family int
		label  string
	}
	families := slices.Clone(units)
	for i := range kin {
		families.join(i, kin.root(i))
	}
	classes, parts, sprawling := map[string]int{}, map[part]int{}, map[int]bool{}
	for i, text := range u.texts {
		if classes[text.Label]++; families.root(i) != i {
			parts[part{families.root(i), text.Label}]++
		}
	}
	for p, size := range parts {
		if u.texts[p.family].Label == p.label {
			size++
		}
		sprawling[p.family] = sprawling[p.family] || size > 1 && 3*size > classes[p.label]
	}
	for i := range kin {
		if !sprawling[families.root(i)] {
			units.join(i, kin.root(i))
		}
	}
}

// Notes say what was joined beyond the groups, for a report.
func (u Units) Notes() (notes []string) {
	var texts, kin []string
	groups := map[string]bool{}
	for i, text := range u.texts {
		switch {
		case text.Pair != "": // its versions are alike by design
		case text.Group == "" && u.First[i] != i:
			texts = append(texts, text.ID+" with "+u.texts[u.First[i]].ID)
		case text.Group == "" && u.Start[i] != i:
			kin = append(kin, text.ID+" with "+u.Of[i])
		case text.Group != "" && text.Group != u.Of[i]:
			groups[text.Group+" with "+u.Of[i]] = true
		}
	}
	if u.Crossed {
		notes = append(notes, "The groups share their pairs, so the pairs are the units: a finding holds for these groups, and may not for others.")
	} else if slices.ContainsFunc(u.texts, func(text Text) bool { return text.Pair != "" }) {
		notes = append(notes, "The versions of each pair lie in one fold, and are compared with each other.")
	}
	if texts != nil {
		notes = append(notes, fmt.Sprintf("Texts that copy or nearly copy another count as one unit with it (%d of %d): %s.",
			len(texts), len(u.texts), Some(texts)))
	}
	if kin != nil {
		notes = append(notes, fmt.Sprintf("Texts that share much of their wording with another, as quotations and templates do, "+
			"count as one unit with it (%d of %d): %s.", len(kin), len(u.texts), Some(kin)))
	}
	if len(groups) > 0 {
		notes = append(notes, fmt.Sprintf("Groups that mostly copy another count as one unit with it: %s.", Some(slices.Sorted(maps.Keys(groups)))))
	}
	return notes
}

// LoneClasses returns the sorted labels whose texts are all one group, or one text and its
// copies. It is quick enough for planning, since it reads a whole class only where two of
// its texts open alike.
func (c *Corpus) LoneClasses() []string {
	texts, first, several := c.Compared(), map[string]*Text{}, map[string]bool{}
	for i := range texts {
		text := &texts[i]
		_, judged := several[text.Label]
		if earliest := first[text.Label]; earliest == nil {
			first[text.Label] = text
		} else if earliest.Pair != text.Pair {
			several[text.Label] = true
		} else if !judged && (earliest.Group != text.Group || text.Group == "") {
			several[text.Label] = !oneUnit([]Text{earliest.opening(), text.opening()}) ||
				!oneUnit(slices.DeleteFunc(slices.Clone(texts), func(other Text) bool { return other.Label != text.Label }))
		}
	}
	return slices.DeleteFunc(c.Classes(), func(label string) bool { return several[label] })
}

func (t *Text) opening() Text {
	const sentences = 100
	return Text{Sentences: t.Sentences[:min(sentences, len(t.Sentences))]}
}

func oneUnit(texts []Text) bool { return slices.Max(FindUnits(&Corpus{Texts: texts}).Start) == 0 }

// Some lists the first of many names.
func Some(names []string) string { return table.Some(names, 20) }
