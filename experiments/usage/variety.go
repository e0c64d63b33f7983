package usage

import (
	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/study"
)

// restRatio is how many times a class's words are drawn from the rest. All of the rest would be
// trained again for each class, so the time would grow with the square of their number.
const restRatio = 2

// variety is one side of a pair: a class, or the sample of the rest that is set against it.
type variety struct {
	Label string
	// Among, for the rest, holds all the classes, and Seed draws the sample.
	Among study.Classes
	Seed  int64
}

func (v variety) isRest() bool { return v.Among != nil }

func (v variety) String() string {
	if v.isRest() {
		return "the rest against " + v.Label
	}
	return v.Label
}

// class returns a variety's text.
func (t *text) class(v variety) class {
	if !v.isRest() {
		return t.classes[v.Label]
	}
	rest, _ := t.rests.Get(v.Label, func() (class, error) { return t.drawRest(v), nil }) // it cannot fail
	return rest
}

// drawRest takes whole units, as the null permutes them.
func (t *text) drawRest(v variety) class {
	own := t.classes[v.Label]
	var others []unit
	for _, label := range v.Among {
		if label != v.Label {
			others = append(others, t.classes[label].units...)
		}
	}
	rest := class{kind: own.kind}
	for _, unit := range seed.Shuffled(seed.Stream(v.Seed, "rest", v.Label), others) {
		if rest.tokens >= restRatio*own.tokens {
			break
		}
		rest.units, rest.tokens = append(rest.units, unit), rest.tokens+unit.sentences.Size()
	}
	return rest
}

// sidesOf lists what a set of classes stands for: its pairs or, if they are many, each class against
// the rest, and only the pairs that are looked up.
func (t *trainer) sidesOf(set study.Classes) (all [][2]variety) {
	for i, first := range set {
		if set.Many() {
			all = append(all, [2]variety{{Label: first}, {first, set, t.Seeds[0]}})
			continue
		}
		for _, second := range set[i+1:] {
			all = append(all, [2]variety{{Label: first}, {Label: second}})
		}
	}
	for _, l := range t.LookUp {
		if set.Many() && l.concerns(t.corpus.Name, set) {
			all = append(all, [2]variety{{Label: min(l.From, l.To)}, {Label: max(l.From, l.To)}})
		}
	}
	return all
}
