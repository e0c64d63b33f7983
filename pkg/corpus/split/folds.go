package split

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// folds deals the units out in random order, each to the fold that has least of its classes.
func (l *Layout) folds(b *Base) (passages []Document, err error) {
	texts := l.crossValidated(b, func(repeat, first *text) bool { return repeat.start == first.start })
	// A unit goes by its start. Its texts are chained from the last one back, counting from 1.
	var units []int
	last, before := make([]int32, len(b.texts)), make([]int32, len(texts))
	for i, t := range texts {
		if last[t.start] == 0 {
			units = append(units, t.start)
		}
		before[i], last[t.start] = last[t.start], int32(i+1)
	}
	if err := l.settleFolds(len(units), b.grouped); err != nil {
		return nil, err
	}
	dealer := dealer{held: map[string][]int{}, units: make([]int, l.Folds), crowding: make([]int, l.Folds), bySentences: l.Design.Documents.Size() > 0}
	fold, members := make([]int32, len(b.texts)), []*text{}
	for _, unit := range seed.Shuffled(seed.Stream(l.Seed, "folds"), units) {
		members = members[:0]
		for i := last[unit]; i > 0; i = before[i-1] {
			members = append(members, texts[i-1])
		}
		fold[unit] = int32(dealer.deal(members))
	}
	passages = make([]Document, len(texts))
	for i, t := range texts {
		passages[i] = t.passage(int(fold[t.start]))
	}
	return passages, nil
}

// settleFolds gives each unit a fold where the design says so, or asks for more.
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

type dealer struct {
	// held gives, for each class, how much of it each fold has.
	held            map[string][]int
	units, crowding []int
	bySentences     bool
}

func (d dealer) deal(unit []*text) int {
	crowding := d.crowding
	clear(crowding)
	for _, t := range unit {
		for fold, held := range d.held[t.Label] {
			crowding[fold] += held
		}
	}
	best := 0
	for fold := range crowding {
		if cmp.Or(crowding[fold]-crowding[best], d.units[fold]-d.units[best]) < 0 {
			best = fold
		}
	}
	for _, t := range unit {
		if d.held[t.Label] == nil {
			d.held[t.Label] = make([]int, len(d.units))
		}
		if d.held[t.Label][best]++; d.bySentences {
			d.held[t.Label][best] += len(t.sentences)
		}
	}
	d.units[best]++
	return best
}

// blocks makes each fold one stretch of every class, in the order that it was written. Where
// documents are cut, stretches end at sentences; otherwise they end at texts.
func (l *Layout) blocks(b *Base) (passages []Document, err error) {
	if b.grouped {
		return nil, errors.New("`split: blocks` is for corpora without groups; remove `group`, or use `split: folds`")
	}
	if l.Folds == Each {
		return nil, errors.New("`split: blocks` needs a number of blocks; set `folds: 10`, or use `split: folds`")
	}
	type piece struct {
		Document
		position int
	}
	var labels []string
	pieces := map[string][]piece{}
	for _, t := range l.crossValidated(b, func(_, _ *text) bool { return false }) {
		if pieces[t.Label] == nil {
			labels = append(labels, t.Label)
		}
		switch {
		case l.Design.Documents.Size() > 0:
			for i := range t.sentences {
				p := piece{Document: Document{Label: t.Label, Sentences: t.sentences[i : i+1]}}
				if t.Positions != nil {
					p.position = t.Positions[i]
				}
				pieces[t.Label] = append(pieces[t.Label], p)
			}
		case t.Positions != nil:
			return nil, errors.New("this corpus's sentences are shuffled, so `split: blocks` must cut documents anew; " +
				"add `documents: {tokens: 2000, shuffle: true}`")
		default:
			pieces[t.Label] = append(pieces[t.Label], piece{Document: t.passage(0)})
		}
	}
	for _, label := range labels {
		slices.SortStableFunc(pieces[label], func(a, b piece) int { return a.position - b.position })
		for i, p := range pieces[label] {
			p.Fold = i * int(l.Folds) / len(pieces[label])
			p.Unit = fmt.Sprintf("%s block %d", label, p.Fold+1)
			passages = append(passages, p.Document)
		}
	}
	return passages, nil
}
