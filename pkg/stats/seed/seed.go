// Package seed derives independent random streams from a seed and a purpose,
// so that no result depends on the order in which work happens to run.
package seed

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
)

// Stream returns the generator for a seed and a purpose. Zero is a seed like any other.
func Stream(seed int64, purpose ...string) *rand.Rand {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q", seed, purpose))
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])))
}

// Shuffled returns the items in random order and leaves the slice as it is.
func Shuffled[T any](random *rand.Rand, items []T) []T {
	shuffled := make([]T, len(items))
	for to, from := range random.Perm(len(items)) {
		shuffled[to] = items[from]
	}
	return shuffled
}
