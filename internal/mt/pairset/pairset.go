// Package pairset turns a stream of parallel text into data sets by register: it labels
// each pair, drops duplicates, and assigns the rest to training, validation and test.
//
// A pair's part follows from its source sentence and the seed alone. So the formal and
// the informal translation of a sentence fall on the same side, in every corpus and in
// an unfiltered control set alike. Memory holds only hashes, about 22 bytes a kept pair.
package pairset

import (
	"iter"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/parallel"
	"github.com/isogloss/isogloss/internal/text/register"
)

// Part is a side of the split.
type Part uint8

// The parts.
const (
	Train Part = iota
	Validation
	Test
)

// Parts lists the parts.
func Parts() []Part { return []Part{Train, Validation, Test} }

func (p Part) String() string { return [...]string{"train", "validation", "test"}[p] }

// Options say what to keep and how to split it.
type Options struct {
	// Rules label the pairs. Without them every pair is neutral.
	Rules *register.Rules
	// Keep lists the labels wanted. Empty keeps all, as an unfiltered control needs.
	Keep []register.Label
	Seed int64
	// Validation and Test are shares of the source sentences; the rest is for training.
	Validation, Test float64
	// Exclude lists source sentences that must stay out, such as an outside test set's.
	Exclude []string
}

// Item is a pair that was kept, each side on one line.
type Item struct {
	parallel.Pair
	Register register.Label
	Part     Part
	// Rank orders items at random, whatever the order of the input. See [Sample].
	Rank uint64
}

// Yield accounts for every pair that was read.
type Yield struct {
	Read int
	// Untranslated pairs have an empty side, or are drafts.
	Untranslated int
	ByLabel      map[register.Label]*LabelYield
}

// LabelYield accounts for the pairs of one label. For a label that is not kept, it has only Found.
type LabelYield struct {
	Found, Excluded, Duplicates int
	// Crossing pairs have a translation that another source already took to another part.
	Crossing int
	// Kept is indexed by Part.
	Kept [3]int
}

// Sift reads all pairs and hands those it keeps to keep, in their order.
func Sift(pairs iter.Seq2[parallel.Pair, error], options Options, keep func(Item) error) (Yield, error) {
	s := &sifter{Options: options, hasher: hasher{seed: options.Seed}, yield: Yield{ByLabel: map[register.Label]*LabelYield{}}}
	for _, label := range register.Labels() {
		s.yield.ByLabel[label] = &LabelYield{}
	}
	for _, source := range options.Exclude {
		s.excluded.add(s.wording(source), 0)
	}
	for pair, err := range pairs {
		if err != nil {
			return s.yield, err
		}
		if item, kept := s.sift(pair); kept {
			if err := keep(item); err != nil {
				return s.yield, err
			}
		}
	}
	return s.yield, nil
}

type sifter struct {
	Options
	hasher
	yield                    Yield
	excluded, pairs, targets hashTable
}

func (s *sifter) sift(pair parallel.Pair) (Item, bool) {
	s.yield.Read++
	item := Item{Pair: pair, Register: register.Neutral}
	item.Source, item.Target = parallel.OneLine(pair.Source), parallel.OneLine(pair.Target)
	if item.Source == "" || item.Target == "" || pair.Draft {
		s.yield.Untranslated++
		return item, false
	}
	if s.Rules != nil {
		item.Register = s.Rules.Label(pair.Source, pair.Target)
	}
	counts := s.yield.ByLabel[item.Register]
	counts.Found++
	kept := (len(s.Keep) == 0 || slices.Contains(s.Keep, item.Register)) && s.place(&item, counts)
	return item, kept
}

// place gives the item its part and rank, and counts what becomes of it.
func (s *sifter) place(item *Item, counts *LabelYield) bool {
	source := s.wording(item.Source)
	if s.excluded.has(source) {
		counts.Excluded++
		return false
	}
	item.Part, item.Rank = s.part(source), s.exact(item.Source, item.Target)
	if _, seen := s.pairs.add(item.Rank, 0); seen {
		counts.Duplicates++
		return false
	}
	if first, _ := s.targets.add(s.wording(item.Target), item.Part); first != item.Part {
		counts.Crossing++
		return false
	}
	counts.Kept[item.Part]++
	return true
}

func (s *sifter) part(source uint64) Part {
	switch position := float64(source>>11) / (1 << 53); {
	case position < s.Test:
		return Test
	case position < s.Test+s.Validation:
		return Validation
	}
	return Train
}
