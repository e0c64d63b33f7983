package design

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

func (l *Layout) folds(d *Design) (passages []Document, err error) {
	texts := l.crossValidated(d, func(repeat, first *text) bool { return repeat.start == first.start })
	units, met := make([]int32, 0, len(texts)), make([]bool, len(d.texts))
	for _, t := range texts {
		if !met[t.start] { // a unit goes by its start
			met[t.start], units = true, append(units, t.start)
		}
	}
	if err := l.settleFolds(len(units), d.grouped); err != nil {
		return nil, err
	}
	// Many tasks ask for one assignment.
	assignment, _ := d.assignments.LoadOrStore([2]any{l.Protocol, l.Seed}, sync.OnceValue(func() []int32 { return l.assign(texts, units, len(d.texts)) }))
	fold := assignment.(func() []int32)()
	passages = make([]Document, len(texts))
	for i, t := range texts {
		passages[i] = d.passage(t, int(fold[t.start]))
	}
	return passages, nil
}

// assign gives the units out in random order, each to the fold that has least of its classes and strata. It
// returns the fold of each of so many starts.
func (l *Layout) assign(texts []*text, units []int32, starts int) []int32 {
	var classes token.Index
	// A unit's links are chained from the last one back, counting from 1.
	last, links := make([]int32, starts), make([]link, len(texts)+1)
	for i, t := range texts {
		if links[i+1] = (link{classes.ID(t.Label + t.Stratum), 1, last[t.start]}); l.Protocol.Documents.Size() > 0 {
			links[i+1].size += t.to - t.from
		}
		last[t.start] = int32(i + 1)
	}
	folds := int(l.Folds)
	assigner := assigner{links, make([]int, len(classes.Strings)*folds), make([]int, folds), make([]int, folds)}
	fold := make([]int32, starts)
	order := seed.Shuffled(seed.Stream(l.Seed, "folds"), units)
	if l.Target == Number {
		order = byThirds(order, texts, starts)
	}
	for _, unit := range order {
		fold[unit] = int32(assigner.assign(last[unit]))
	}
	return fold
}

// byThirds puts first the units in the lowest third of their stratum's numbers, and last those in the highest. So every
// fold gets some of each. A fold of high numbers would lower its training part's mean, and count against the model.
func byThirds(units []int32, texts []*text, starts int) []int32 {
	var strata token.Index
	firsts := make([]*text, starts)
	for _, t := range slices.Backward(texts) {
		firsts[t.start] = t
	}
	numbers := map[string][]float64{}
	for _, unit := range units {
		t := firsts[unit]
		numbers[t.Stratum] = append(numbers[t.Stratum], t.value.Number)
	}
	for _, own := range numbers {
		slices.Sort(own)
	}
	thirds := make([][]int32, 3*len(numbers))
	for _, unit := range units {
		t := firsts[unit]
		below, _ := slices.BinarySearch(numbers[t.Stratum], t.value.Number)
		at := 3*int(strata.ID(t.Stratum)) + 3*below/len(numbers[t.Stratum])
		thirds[at] = append(thirds[at], unit)
	}
	return slices.Concat(thirds...)
}

// settleFolds gives each unit a fold where the protocol says so, or asks for more.
func (l *Layout) settleFolds(units int, grouped bool) error {
	what := map[bool]string{true: "group", false: "text"}[grouped]
	switch {
	case l.Folds == Each && units > MaxFolds:
		return fmt.Errorf("`folds: each` would fit %d models, one for each %s, and the most is %d; use `folds: 10`", units, what, MaxFolds)
	case l.Folds == Each:
		l.Folds = FoldCount(units)
	case units < int(l.Folds):
		l.Notes = append(l.Notes, fmt.Sprintf("There are %d %ss for %d folds, so each %[2]s is a fold.", units, what, l.Folds))
		l.Folds = FoldCount(units)
	}
	return nil
}

// link is a text as it is assigned, with the number of its unit's link before it, or 0.
type link struct{ class, size, before int32 }

type assigner struct {
	links []link
	// held gives, class by class, how much of it each fold has.
	held, units, crowding []int
}

// assign takes a unit's last link, and returns its fold.
func (a *assigner) assign(last int32) (best int) {
	crowding, units := a.crowding, a.units
	clear(crowding)
	for i := last; i > 0; i = a.links[i].before {
		for fold, held := range a.held[int(a.links[i].class)*len(units):][:len(units)] {
			crowding[fold] += held
		}
	}
	for fold, crowd := range crowding {
		if crowd < crowding[best] || crowd == crowding[best] && units[fold] < units[best] {
			best = fold
		}
	}
	for i := last; i > 0; i = a.links[i].before {
		a.held[int(a.links[i].class)*len(units)+best] += int(a.links[i].size)
	}
	units[best]++
	return best
}

// blocks makes each fold one stretch of every class, in the order that it was written. Where
// documents are cut, stretches end at sentences; otherwise they end at texts.
func (l *Layout) blocks(d *Design) (passages []Document, err error) {
	if d.paired {
		return nil, errors.New("`split: blocks` would part the versions of a pair; use `split: folds`")
	}
	if d.grouped {
		return nil, errors.New("`split: blocks` is for corpora without groups; write `group: none`, or use `split: folds`")
	}
	if l.Folds == Each {
		return nil, errors.New("`split: blocks` needs a number of blocks; set `folds: 10`, or use `split: folds`")
	}
	// A piece is a text, or one of its sentences.
	type piece struct{ position, text, sentence int }
	var labels []string
	pieces, texts := map[string][]piece{}, l.crossValidated(d, func(_, _ *text) bool { return false })
	for number, t := range texts {
		own := pieces[t.Label]
		if own == nil {
			labels = append(labels, t.Label)
		}
		switch {
		case l.Protocol.Documents.Size() > 0:
			for i := range int(t.to - t.from) {
				if own = append(own, piece{0, number, i}); t.Positions != nil {
					own[len(own)-1].position = t.Positions[i]
				}
			}
		case t.Positions != nil:
			return nil, errors.New("this corpus's sentences are shuffled, so `split: blocks` must cut documents anew; " +
				"add `documents: {tokens: 2000, shuffle: true}`")
		default:
			own = append(own, piece{0, number, 0})
		}
		pieces[t.Label] = own
	}
	for _, label := range labels {
		own, last, unit := pieces[label], -1, ""
		passages = slices.Grow(passages, len(own))
		slices.SortFunc(own, func(a, b piece) int { return cmp.Or(a.position-b.position, a.text-b.text, a.sentence-b.sentence) })
		for i, p := range own {
			fold, t := i*int(l.Folds)/len(own), texts[p.text]
			if fold != last {
				last, unit = fold, fmt.Sprintf("%s block %d", label, fold+1)
			}
			passage := d.passage(t, fold)
			if l.Protocol.Documents.Size() > 0 {
				passage.Sentences = passage.Sentences[p.sentence:][:1:1]
			}
			passage.Unit = unit
			passages = append(passages, passage)
		}
	}
	return passages, nil
}
