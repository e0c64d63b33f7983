package mtscore

import (
	"math/bits"
	"slices"
)

// ngramTrie holds the n-grams of one hypothesis and counts those that references share.
// It is exact, and it allocates nothing once it has seen the longest segment.
type ngramTrie struct {
	// length is the number of symbols in the hypothesis.
	orders, length int
	// slots is an open-addressing table of indices into nodes; 0, the root, means empty.
	slots []int32
	shift uint
	nodes []ngramNode
}

type ngramNode struct {
	// key is the parent node and the last symbol.
	key   uint64
	order int32
	// count is the hypothesis's; seen the current reference's; best the highest of all references.
	count, seen, best int32
}

// load replaces the trie's content with the n-grams of a hypothesis.
func (t *ngramTrie) load(symbols []rune) {
	width := bits.Len(uint(2 * t.orders * len(symbols)))
	t.length, t.shift = len(symbols), uint(64-width)
	t.slots = slices.Grow(t.slots[:0], 1<<width)[:1<<width]
	clear(t.slots)
	t.nodes = append(t.nodes[:0], ngramNode{})
	for start := range symbols {
		node := int32(0)
		for order, symbol := range symbols[start:min(start+t.orders, len(symbols))] {
			key := nodeKey(node, symbol)
			slot := t.slot(key)
			if *slot == 0 {
				*slot = int32(len(t.nodes))
				t.nodes = append(t.nodes, ngramNode{key: key, order: int32(order)})
			}
			node = *slot
			t.nodes[node].count++
		}
	}
}

// observe counts a reference's n-grams. One that the hypothesis lacks ends the walk.
func (t *ngramTrie) observe(symbols []rune) {
	for start := range symbols {
		node := int32(0)
		for _, symbol := range symbols[start:min(start+t.orders, len(symbols))] {
			if node = *t.slot(nodeKey(node, symbol)); node == 0 {
				break
			}
			t.nodes[node].seen++
		}
	}
	for i := range t.nodes {
		node := &t.nodes[i]
		node.best, node.seen = max(node.best, node.seen), 0
	}
}

// collect gives each order's clipped matches with the references observed, and forgets them.
func (t *ngramTrie) collect(matches []int) {
	clear(matches)
	for i := range t.nodes {
		node := &t.nodes[i]
		matches[node.order] += int(min(node.count, node.best))
		node.best = 0
	}
}

func nodeKey(parent int32, symbol rune) uint64 {
	return uint64(parent)<<32 | uint64(symbol)
}

func (t *ngramTrie) slot(key uint64) *int32 {
	const golden = 0x9E3779B97F4A7C15
	for i := int(key * golden >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if node := t.slots[i]; node == 0 || t.nodes[node].key == key {
			return &t.slots[i]
		}
	}
}

// ngramCount is the number of n-grams in a sequence; order counts from 0.
func ngramCount(length, order int) int {
	return max(length-order, 0)
}
