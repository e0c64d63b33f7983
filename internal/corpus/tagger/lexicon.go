package tagger

import (
	"maps"
	"math/bits"
	"slices"
)

const (
	// A rarer word is treated as unknown, so that training meets unknown words too.
	minKnown = 4
	// A word may skip a classifier if it is this frequent, with at most one exception in oddsAgainst.
	minCertain, oddsAgainst = 40, 500
	// A tag belongs to a word's class if it has one in so many of its uses.
	classOdds = 30
	// A word counts as part of names if one in so many of its uses is.
	nameOdds = 200
)

// usage counts what a word is labelled as.
type usage struct {
	total int
	tags  map[int]int
	// class joins the word's classes in each source, so that a large source of one
	// genre does not hide what the word can be in another.
	class uint64
	// These count only the sources that label entities.
	labelled, begins int
	types            map[int]int
}

func (t *Tagger) learnLexicon(sources [][]Example) {
	usages := map[string]*usage{}
	for _, source := range sources {
		for form, u := range t.usagesIn(source) {
			if usages[form] == nil {
				usages[form] = newUsage()
			}
			usages[form].merge(u)
		}
	}
	t.Lexicon = map[string]entry{}
	for form, u := range usages {
		if u.total >= minKnown {
			t.Lexicon[form] = u.entry()
		}
	}
	t.indexWords()
}

func newUsage() *usage { return &usage{tags: map[int]int{}, types: map[int]int{}} }

func (t *Tagger) usagesIn(source []Example) map[string]*usage {
	usages, labelled := map[string]*usage{}, labelsEntities(source)
	for _, example := range source {
		for i, form := range t.spell(nil, example.forms()) {
			w, form := example.words[i], normalize(form)
			if usages[form] == nil {
				usages[form] = newUsage()
			}
			u := usages[form]
			u.total++
			u.tags[slices.Index(t.Tags, w.tag)]++
			if labelled {
				u.labelled++
			}
			if w.entity != "" {
				u.types[slices.Index(t.EntityTypes, w.entity)]++
			}
			if w.begins {
				u.begins++
			}
		}
	}
	return usages
}

func (u *usage) merge(source *usage) {
	u.total, u.labelled, u.begins = u.total+source.total, u.labelled+source.labelled, u.begins+source.begins
	for tag, count := range source.tags {
		if u.tags[tag] += count; count*classOdds >= source.total {
			u.class |= 1 << tag
		}
	}
	for kind, count := range source.types {
		u.types[kind] += count
	}
}

func (u *usage) entry() entry {
	commonest := slices.Max(slices.Collect(maps.Values(u.tags)))
	return entry{
		Tags: u.class, Name: u.name(),
		Certain: u.total >= minCertain && bits.OnesCount64(u.class) == 1 && (u.total-commonest)*oddsAgainst <= u.total,
		Plain:   u.labelled >= minCertain && u.begins*oddsAgainst <= u.labelled,
	}
}

func (u *usage) name() uint8 {
	inside, commonest := 0, 0
	for kind := range maxEntityTypes {
		if inside += u.types[kind]; u.types[kind] > u.types[commonest] {
			commonest = kind
		}
	}
	if inside == 0 || inside*nameOdds < u.labelled {
		return 0
	}
	const levels = 3
	return uint8(1 + commonest*levels + min(levels-1, levels*inside/u.labelled))
}
