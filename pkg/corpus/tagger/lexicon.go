package tagger

import (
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
	total, begins int
	tags, types   map[int]int
}

func (t *Tagger) learnLexicon(examples []Example) {
	usages := map[string]*usage{}
	for _, example := range examples {
		for _, w := range example.words {
			form := normalize(w.form)
			if usages[form] == nil {
				usages[form] = &usage{tags: map[int]int{}, types: map[int]int{}}
			}
			u := usages[form]
			u.total++
			u.tags[slices.Index(t.Tags, w.tag)]++
			if w.entity != "" {
				u.types[slices.Index(t.EntityTypes, w.entity)]++
			}
			if w.begins {
				u.begins++
			}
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

func (u *usage) entry() entry {
	e := entry{Name: u.name()}
	commonest := 0
	for tag, count := range u.tags {
		commonest = max(commonest, count)
		if count*classOdds >= u.total {
			e.Tags |= 1 << tag
		}
	}
	frequent := u.total >= minCertain
	e.Certain = frequent && bits.OnesCount64(e.Tags) == 1 && (u.total-commonest)*oddsAgainst <= u.total
	e.Plain = frequent && u.begins*oddsAgainst <= u.total
	return e
}

func (u *usage) name() uint8 {
	inside, commonest := 0, 0
	for kind := range maxEntityTypes {
		if inside += u.types[kind]; u.types[kind] > u.types[commonest] {
			commonest = kind
		}
	}
	if inside*nameOdds < u.total {
		return 0
	}
	const levels = 3
	return uint8(1 + commonest*levels + min(levels-1, levels*inside/u.total))
}
