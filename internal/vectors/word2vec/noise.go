package word2vec

import (
	"math"
	"math/bits"
)

// generator is wyrand. Training draws several numbers for every hundred
// nanoseconds of work, so the draw must be inlined.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*g), uint64(*g)^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns a number from 0 to n-1.
func (g *generator) below(n int) int {
	return int(g.next() >> 32 * uint64(n) >> 32)
}

// noise draws rows in proportion to count^0.75, by Walker's alias method.
type noise []bucket

// A bucket yields its own row with the chance own/2³², and otherwise the alias.
type bucket struct{ own, alias uint32 }

func newNoise(counts []int) noise {
	weights := make([]float64, len(counts))
	var total float64
	for row, count := range counts {
		weights[row] = math.Pow(float64(count), 0.75)
		total += weights[row]
	}
	buckets := make(noise, len(counts))
	var light, heavy []uint32
	for row := range weights {
		weights[row] *= float64(len(counts)) / total
		buckets[row].alias = uint32(row)
		if weights[row] < 1 {
			light = append(light, uint32(row))
		} else {
			heavy = append(heavy, uint32(row))
		}
	}
	for ; len(light) > 0 && len(heavy) > 0; light = light[1:] {
		taker, giver := light[0], heavy[0]
		buckets[taker] = bucket{own: uint32(max(0, weights[taker]) * math.MaxUint32), alias: giver}
		if weights[giver] -= 1 - weights[taker]; weights[giver] < 1 {
			light, heavy = append(light, giver), heavy[1:]
		}
	}
	return buckets
}

// draw takes a point of the unit interval, out of 2⁶⁴.
func (n noise) draw(point uint64) uint32 {
	row, within := bits.Mul64(point, uint64(len(n)))
	b := n[row]
	// All ones where the bucket's own row wins. A branch here would be mispredicted often.
	own := uint32((within>>32 - uint64(b.own)) >> 32)
	return uint32(row)&own | b.alias&^own
}
