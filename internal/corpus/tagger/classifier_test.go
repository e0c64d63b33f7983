package tagger

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPackedSumsAgreeWithPlainOnes(t *testing.T) {
	// Keys crowd at both ends of their range, and weights reach their limits.
	keys := rapid.OneOf(rapid.Uint32Range(1, 20), rapid.Uint32Range(1<<32-20, 1<<32-1), rapid.Uint32Min(1))
	values := rapid.SampledFrom([]int32{-maxWeight, -1, 0, 1, maxWeight})
	rapid.Check(t, func(t *rapid.T) {
		labels := rapid.IntRange(1, maxTags).Draw(t, "labels")
		plain := rapid.MapOf(keys, rapid.SliceOfN(values, labels, labels)).Draw(t, "weights")
		c := newClassifier(labels, len(plain))
		for _, key := range slices.Sorted(maps.Keys(plain)) {
			var weights []weight
			for label, value := range plain[key] {
				weights = append(weights, weight{uint8(label), int16(value)})
			}
			c.add(key, weights)
		}
		var f features
		f.count = copy(f.keys[:], rapid.SliceOfN(keys, maxFeatures, maxFeatures).Draw(t, "features"))
		scores := make([]int32, labels)
		for _, key := range f.keys {
			for label, value := range plain[key] {
				scores[label] += value
			}
		}
		allowed := labelSet(rapid.Uint64().Draw(t, "allowed") | 1)
		if got, want := c.best(&f, allowed), highest(scores, allowed); got != want {
			t.Fatalf("got label %d, want %d of %v", got, want, scores)
		}
	})
}
