package describe

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
)

// Among many classes, the type–token ratio of a class's rest is that of a random sample: so many times the
// class's units, and no fewer than leastSample. More would take under a twentieth off the test's variance.
const sampleTimes, leastSample = 20, 300

// pool holds the units of a set of classes by level, so that a class finds its rest at once.
type pool struct {
	classes map[string]*class
	// ordered has each level's units class by class. shuffled has them in a random order, where the classes are many.
	ordered, shuffled map[level][]*unit
}

func (t tokenised) pool(set study.Classes) pool {
	p := pool{classes: t.classes, ordered: map[level][]*unit{}}
	var all []*unit
	for _, label := range set {
		all = append(all, t.classes[label].units...)
	}
	for _, u := range all {
		p.ordered[u.level] = append(p.ordered[u.level], u)
	}
	if set.Many() {
		p.shuffled = map[level][]*unit{}
		for _, i := range seed.Stream(1, "describe").Perm(len(all)) {
			p.shuffled[all[i].level] = append(p.shuffled[all[i].level], all[i])
		}
	}
	return p
}

// levels sets a class against the rest, whole and sampled. It keeps the pairs that have
// both sides, or the strata that have enough of each to show how they vary.
func (p pool) levels(label string) (whole, sampled levels) {
	class, least := sides{p.classes[label].units}, 2
	paired := class.paired()
	if len(p.ordered) == 1 || paired {
		least = 1
	}
	for _, at := range byLevel(class) {
		own, level := at[0], at[0][0].level
		all := p.ordered[level]
		start := slices.Index(all, own[0])
		rest := slices.Concat(all[:start], all[start+len(own):])
		if min(len(own), len(rest)) < least || paired && level.pair == "" {
			continue
		}
		whole = append(whole, sides{own, rest})
		if size := len(own) * max(sampleTimes, leastSample/len(class[0])); p.shuffled != nil && size < len(rest) {
			rest = make([]*unit, 0, size)
			for _, u := range p.shuffled[level] {
				if len(rest) == size {
					break
				} else if u.label != label {
					rest = append(rest, u)
				}
			}
		}
		sampled = append(sampled, sides{own, rest})
	}
	return whole, sampled
}
