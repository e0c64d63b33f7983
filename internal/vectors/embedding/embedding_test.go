package embedding

import (
	"fmt"
	"slices"
	"sort"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func plane(values ...float32) *Space {
	return &Space{Words: make([]string, len(values)/2), Dimensions: 2, Values: values}
}

func checkValues(t *testing.T, got *Space, want ...float32) {
	t.Helper()
	if diff := cmp.Diff(want, got.Values, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		t.Error(diff)
	}
}

func TestOrthogonalTurnsAndNeverStretches(t *testing.T) {
	// The target is the source turned by a right angle and doubled.
	mapping, err := Orthogonal(plane(1, 0, 0, 1, 1, 1), plane(0, 2, -2, 0, -2, 2))
	if err != nil {
		t.Fatal(err)
	}
	checkValues(t, mapping.Apply(plane(3, 4)), -4, 3)
}

func TestLeastSquares(t *testing.T) {
	// The first axis is sent to both (1, 0) and (3, 0), so to their mean.
	mapping, err := LeastSquares(plane(1, 0, 1, 0, 0, 1), plane(1, 0, 3, 0, 5, 7))
	if err != nil {
		t.Fatal(err)
	}
	checkValues(t, mapping.Apply(plane(1, 0, 0, 1)), 2, 0, 5, 7)
	if mapping, err = LeastSquares(plane(1, 0), plane(2, 3)); err != nil {
		t.Fatal(err)
	}
	checkValues(t, mapping.Apply(plane(1, 0, 0, 1)), 2, 3, 0, 0)
	if _, err := LeastSquares(plane(0, 0), plane(1, 1)); err == nil {
		t.Error("zero vectors were aligned")
	}
}

func TestUnitAndCentredLeaveTheSpaceAlone(t *testing.T) {
	space := plane(3, 4, 0, 0, 1, 2)
	checkValues(t, space.Select([]int{0, 1}).Unit(), 0.6, 0.8, 0, 0)
	checkValues(t, space.CentredOn([]int{0, 2}), 1, 1, -2, -3, -1, -1)
	checkValues(t, space, 3, 4, 0, 0, 1, 2)
}

func TestNearestAgreesWithSorting(t *testing.T) {
	// Small whole numbers give exact sums and many ties, and 1,500 words span three blocks.
	space, random := &Space{Dimensions: 100}, seed.Stream(1)
	for i := range 1500 {
		space.Words = append(space.Words, fmt.Sprint(i))
		for range space.Dimensions {
			space.Values = append(space.Values, float32(random.IntN(3)-1))
		}
	}
	queries := space.Select([]int{0, 700, 1499})
	for q, got := range space.Nearest(queries, 40) {
		all := make([]Match, len(space.Words))
		for i := range all {
			all[i].Position = i
			for d, value := range queries.Vector(q) {
				all[i].Similarity += value * space.Vector(i)[d]
			}
		}
		sort.SliceStable(all, func(i, j int) bool { return all[i].Similarity > all[j].Similarity })
		if !slices.Equal(got, all[:40]) {
			t.Errorf("query %d: got %v, want %v", q, got, all[:40])
		}
	}
}
