package pairset

import (
	"cmp"
	"slices"
)

// Sample keeps the items of lowest rank: a random sample in random order, whose first
// n items are the sample of size n. It holds at most twice its size.
type Sample struct {
	// Size 0 keeps every item.
	Size  int
	items []Item
}

// Add offers an item.
func (s *Sample) Add(item Item) {
	s.items = append(s.items, item)
	if s.Size > 0 && len(s.items)/2 >= s.Size {
		s.trim()
	}
}

// Items returns the sample by rank.
func (s *Sample) Items() []Item {
	s.trim()
	return slices.Clone(s.items)
}

func (s *Sample) trim() {
	slices.SortStableFunc(s.items, func(a, b Item) int { return cmp.Compare(a.Rank, b.Rank) })
	if s.Size > 0 {
		s.items = s.items[:min(s.Size, len(s.items))]
	}
}
