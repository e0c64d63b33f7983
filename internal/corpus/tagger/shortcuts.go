package tagger

import (
	"maps"
	"slices"
)

// A shortcut needs so many uses, with at most one exception in shortcutOdds.
const minShortcut, shortcutOdds = 4, 200

// shortcuts give the label for narrow contexts in which a classifier always chose
// alike in training. Tagging waits mostly on memory, and this is one look-up for thirty.
type shortcuts map[uint32]uint8

func (t *Tagger) indexShortcuts() {
	t.tagShortcuts, t.entityShortcuts = t.TagShortcuts.table(), t.EntityShortcuts.table()
}

func (s shortcuts) table() keyTable {
	table := newKeyTable(len(s))
	for _, context := range slices.Sorted(maps.Keys(s)) {
		table.add(context, uint32(s[context])+1)
	}
	return table
}

func (t *keyTable) label(context uint32) (label uint8, known bool) {
	found := t.find(context)
	return uint8(found - 1), found > 0
}

func (t *Tagger) tagContext(n *neighbourhood) uint32 {
	left := uint32(n[margin-1].tag)
	// One tag serves "they report" and "their report", so a pronoun counts as itself.
	if t.format > 1 && left < maxTags && t.Tags[left] == "PRON" {
		left = n[margin-1].lower
	}
	return mix(n[margin].form, n[margin+1].class(), left, 0)
}

func (n *neighbourhood) entityContext() uint32 {
	left, w, right := n[margin-1], n[margin], n[margin+1]
	if right.Name == 0 && right.Plain {
		return mix(w.form, uint32(right.tag), uint32(left.entity)|uint32(w.tag)<<8, 1)
	}
	return mix(w.form, right.form, uint32(left.entity), 0)
}

// choices counts, for each context, the labels chosen in it.
type choices map[uint32]map[uint8]int

func (c choices) add(context uint32, label uint8) {
	if c[context] == nil {
		c[context] = map[uint8]int{}
	}
	c[context][label]++
}

func (c choices) shortcuts() shortcuts {
	found := shortcuts{}
	for context, counts := range c {
		total := 0
		for _, count := range counts {
			total += count
		}
		for label, count := range counts {
			if total >= minShortcut && (total-count)*shortcutOdds <= total {
				found[context] = label
			}
		}
	}
	return found
}

// learnShortcuts takes sentences that the classifiers have labelled.
func (t *Tagger) learnShortcuts(sentences [][]slot) {
	tags, entities := choices{}, choices{}
	for _, slots := range sentences {
		for i := margin; i < len(slots)-margin; i++ {
			w := window(slots, i)
			if !slots[i].Certain {
				tags.add(t.tagContext(w), slots[i].tag)
			}
			if t.findsEntities() && w.mayBeEntity() {
				entities.add(w.entityContext(), slots[i].entity)
			}
		}
	}
	t.TagShortcuts, t.EntityShortcuts = tags.shortcuts(), entities.shortcuts()
	t.indexShortcuts()
}
