package split

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/isogloss/isogloss/pkg/stats/seed"
	"github.com/isogloss/isogloss/pkg/text/token"
)

func (l *Layout) folds(b *Base) (passages []Document, err error) {
	texts := l.crossValidated(b, func(repeat, first *text) bool { return repeat.start == first.start })
	units, met := make([]int32, 0, len(texts)), make([]bool, len(b.texts))
	for _, t := range texts {
		if !met[t.start] { // a unit goes by its start
			met[t.start], units = true, append(units, t.start)
		}
	}
	if err := l.settleFolds(len(units), b.grouped); err != nil {
		return nil, err
	}
	// Many tasks ask for one deal.
	deal, _ := b.deals.LoadOrStore([2]any{l.Design, l.Seed}, sync.OnceValue(func() []int32 { return l.deal(texts, units, len(b.texts)) }))
	fold := deal.(func() []int32)()
	passages = make([]Document, len(texts))
	for i, t := range texts {
		passages[i] = b.passage(t, int(fold[t.start]))
	}
	return passages, nil
}

// deal gives the units out in random order, each to the fold that has least of its classes. It
// returns the fold of each of so many starts.
func (l *Layout) deal(texts []*text, units []int32, starts int) []int32 {
	var classes token.Index
	// A unit's cards are chained from the last one back, counting from 1.
	last, cards := make([]int32, starts), make([]card, len(texts)+1)
	for i, t := range texts {
		if cards[i+1] = (card{classes.ID(t.Label), 1, last[t.start]}); l.Design.Documents.Size() > 0 {
			cards[i+1].size += t.to - t.from
		}
		last[t.start] = int32(i + 1)
	}
	folds := int(l.Folds)
	dealer := dealer{cards, make([]int, len(classes.Strings)*folds), make([]int, folds), make([]int, folds)}
	fold := make([]int32, starts)
	for _, unit := range seed.Shuffled(seed.Stream(l.Seed, "folds"), units) {
		fold[unit] = int32(dealer.deal(last[unit]))
	}
	return fold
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

// card is a text as it is dealt, with the number of its unit's card before it, or 0.
type card struct{ class, size, before int32 }

type dealer struct {
	cards []card
	// held gives, class by class, how much of it each fold has.
	held, units, crowding []int
}

// deal takes a unit's last card, and returns its fold.
func (d *dealer) deal(last int32) (best int) {
	crowding, units := d.crowding, d.units
	clear(crowding)
	for i := last; i > 0; i = d.cards[i].before {
		for fold, held := range d.held[int(d.cards[i].class)*len(units):][:len(units)] {
			crowding[fold] += held
		}
	}
	for fold, crowd := range crowding {
		if crowd < crowding[best] || crowd == crowding[best] && units[fold] < units[best] {
			best = fold
		}
	}
	for i := last; i > 0; i = d.cards[i].before {
		d.held[int(d.cards[i].class)*len(units)+best] += int(d.cards[i].size)
	}
	units[best]++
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
	// A piece is a text, or one of its sentences.
	type piece struct{ position, text, sentence int }
	var labels []string
	pieces, texts := map[string][]piece{}, l.crossValidated(b, func(_, _ *text) bool { return false })
	for number, t := range texts {
		own := pieces[t.Label]
		if own == nil {
			labels = append(labels, t.Label)
		}
		switch {
		case l.Design.Documents.Size() > 0:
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
			d := b.passage(t, fold)
			if l.Design.Documents.Size() > 0 {
				d = Document{Label: label, Fold: fold, Sentences: d.Sentences[p.sentence:][:1:1]}
			}
			d.Unit = unit
			passages = append(passages, d)
		}
	}
	return passages, nil
}
