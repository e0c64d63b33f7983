package tagger

import "math"

const (
	// Weights are added four at a time, in the 16-bit lanes of a 64-bit word.
	lanes, laneBits = 4, 16
	// laneBias keeps each lane's sum positive, so that none borrows from the next.
	laneBias = 0x8000_8000_8000_8000
	// maxWeight keeps the sum of a decision's weights inside a lane.
	maxWeight = (1<<(laneBits-1) - 1) / maxFeatures
	// blockLabels fit one block, which is enough for the universal tags.
	blockLabels = 5 * lanes
)

// block holds a feature's weights for some labels. Its sums stay in registers.
type block [blockLabels / lanes]uint64

// weight is what a feature says for one label.
type weight struct {
	label uint8
	value int16
}

// classifier is a linear model over hashed features.
type classifier struct {
	labels int
	// rows gives each feature's key its row.
	rows keyTable
	// blocks[i][row] serves the labels from i*blockLabels. Row 0 is all zeros.
	blocks [][]block
}

// newClassifier makes room for so many features.
func newClassifier(labels, features int) *classifier {
	c := &classifier{labels: labels, rows: newKeyTable(features)}
	for range (labels + blockLabels - 1) / blockLabels {
		c.blocks = append(c.blocks, make([]block, 1, features+1))
	}
	return c
}

// add stores a feature whose key is above all before it.
func (c *classifier) add(key uint32, weights []weight) {
	row := len(c.blocks[0])
	c.rows.add(key, uint32(row))
	for i := range c.blocks {
		c.blocks[i] = append(c.blocks[i], block{})
	}
	for _, w := range weights {
		c.blocks[w.label/blockLabels][row][w.label%blockLabels/lanes] += uint64(w.value) << (w.label % lanes * laneBits)
	}
}

// weights returns those of a row that are not zero.
func (c *classifier) weights(row uint32) []weight {
	var weights []weight
	for label := range c.labels {
		packed := c.blocks[label/blockLabels][row][label%blockLabels/lanes] + laneBias
		if value := int(uint16(packed>>(label%lanes*laneBits))) - 1<<(laneBits-1); value != 0 {
			weights = append(weights, weight{uint8(label), int16(value)})
		}
	}
	return weights
}

// find gives each key its row.
func (c *classifier) find(rows, keys []uint32) {
	table := c.rows
	for i, key := range keys {
		rows[i] = table.find(key)
	}
}

// noSums is where sums start.
var noSums = block{laneBias, laneBias, laneBias, laneBias, laneBias}

// settled holds the sums of a decision's first features, in a classifier of one block.
type settled struct {
	sums  block
	count int
}

// settle sums the features that many decisions will start with.
func (c *classifier) settle(keys []uint32) settled {
	if len(c.blocks) != 1 {
		return settled{}
	}
	var rows [maxFeatures]uint32
	c.find(rows[:], keys)
	return settled{sumRows(&noSums, c.blocks[0], rows[:len(keys)]), len(keys)}
}

func sumRows(start *block, blocks []block, rows []uint32) block {
	s0, s1, s2, s3, s4 := start[0], start[1], start[2], start[3], start[4]
	for _, row := range rows {
		b := &blocks[row]
		s0, s1, s2, s3, s4 = s0+b[0], s1+b[1], s2+b[2], s3+b[3], s4+b[4]
	}
	return block{s0, s1, s2, s3, s4}
}

// best returns the allowed label with the highest score, and the first of equals.
func (c *classifier) best(f *features, allowed labelSet) uint8 {
	var rows [maxFeatures]uint32
	start, keys := &noSums, f.keys[:f.count]
	if f.settled != nil && f.settled.count > 0 {
		start, keys = &f.settled.sums, keys[f.settled.count:]
	}
	c.find(rows[:], keys)
	allowed &= 1<<c.labels - 1
	// A candidate is its score followed by a rank that falls as the label rises.
	best, rank := uint64(0), uint64(math.MaxUint8)
	for _, blocks := range c.blocks {
		for _, sums := range sumRows(start, blocks, rows[:len(keys)]) {
			// Spread four bits of the set over the lanes.
			sums &= (uint64(allowed&15) * 0x0000_2000_4000_8001 & 0x0001_0001_0001_0001) * 0xffff
			best = max(best, sums&0xffff<<8|rank, sums>>16&0xffff<<8|(rank-1), sums>>32&0xffff<<8|(rank-2), sums>>48<<8|(rank-3))
			allowed, rank = allowed>>lanes, rank-lanes
		}
	}
	return math.MaxUint8 - uint8(best)
}
