package design

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func drawMembers(t *rapid.T) []Member {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Member {
		pick := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "value") }
		return Member{Unit: pick("", "", "x", "y", "z"), Label: pick("A", "B"), Stratum: pick("prose", "verse")}
	}), 2, 9).Draw(t, "members")
}

// A random permutation and the enumeration are written apart, so each checks the other.
func TestRandomPermutationsAreTheWaysThatAreCounted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members := drawMembers(t)
		null, all := NewNull(members), map[string]bool{}
		for sides := range null.All("A") {
			all[fmt.Sprint(slices.Sorted(slices.Values(sides[0])))] = true
		}
		if ways, _ := null.Count("A"); int(ways) != len(all) {
			t.Fatalf("%v ways were counted, and %d listed", ways, len(all))
		}
		random, drawn := seed.Stream(1), map[string]bool{}
		for range 30 * len(all) {
			first := []int{}
			for i, donor := range null.Draw(random) {
				if members[donor].Label == "A" {
					first = append(first, i)
				}
				if members[i].Unit == "" && members[donor].Stratum != members[i].Stratum {
					t.Fatalf("member %d took its label from another stratum", i)
				}
			}
			if drawn[fmt.Sprint(first)] = true; !all[fmt.Sprint(first)] {
				t.Fatalf("%v is not among the ways", first)
			}
		}
		if len(drawn) != len(all) {
			t.Fatalf("only %d of %d ways were drawn", len(drawn), len(all))
		}
	})
}

func TestPairsSwapOnlyAmongThemselves(t *testing.T) {
	var members []Member
	for i := range 12 { // four segments of one book, each with a human and two machine versions
		members = append(members, Member{Unit: "book", Pair: fmt.Sprint(i / 3), Label: []string{"human", "machine", "machine"}[i%3]})
	}
	if ways, least := NewNull(members).Count("human"); ways != 81 || least != 1./81 {
		t.Errorf("got %v ways and a least p of %v, want 3⁴ and its inverse", ways, least)
	}
}

func TestMatchedSidesAreNearTheRealSizesAndDistinct(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 9), 2, 16).Draw(t, "sizes")
		firsts, members := rapid.IntRange(1, len(sizes)-1).Draw(t, "firsts"), make([]Member, len(sizes))
		var observed []int
		for i := range firsts {
			members[i].Label, observed = "A", append(observed, i)
		}
		name := func(side []int) string { return fmt.Sprint(slices.Sorted(slices.Values(side))) }
		seen := map[string]bool{name(observed): true}
		for _, sides := range NewNull(members).Matched("A", sizes, 5, seed.Stream(1)) {
			off := 0
			for _, i := range sides[0] {
				off += sizes[i]
			}
			for _, i := range observed {
				off -= sizes[i]
			}
			if off > 9 || off < -9 || len(sides[0]) == 0 || len(sides[1]) == 0 || len(sides[0])+len(sides[1]) != len(sizes) {
				t.Fatalf("the sides %v are off by %d", sides, off)
			}
			if seen[name(sides[0])] || seen[name(sides[1])] {
				t.Fatal("a split came twice")
			}
			seen[name(sides[0])] = true
		}
	})
}

func TestFewUnitsGiveFewMatchedSides(t *testing.T) {
	for units, want := range map[int]int{1: 0, 2: 2, 3: 9} { // half of (2n choose n), less the real split
		members := slices.Repeat([]Member{{Label: "A"}, {Label: "B"}}, units)
		if got := len(NewNull(members).Matched("A", slices.Repeat([]int{1}, 2*units), 20, seed.Stream(1))); got != want {
			t.Errorf("%d units a side gave %d ways, want %d", units, got, want)
		}
	}
}
