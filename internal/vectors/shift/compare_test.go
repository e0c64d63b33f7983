package shift

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/isogloss/isogloss/internal/vectors/embedding"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// swappedSpaces returns random vectors, and the same with their axes reversed and two rare words exchanged.
func swappedSpaces() (a, b *embedding.Space) {
	random := seed.Stream(1)
	a = &embedding.Space{Dimensions: 10}
	for i := range 300 {
		a.Words, a.Counts = append(a.Words, fmt.Sprint("w", i)), append(a.Counts, 1000-i)
		for range a.Dimensions {
			a.Values = append(a.Values, float32(random.NormFloat64()))
		}
	}
	b = &embedding.Space{Words: slices.Clone(a.Words), Counts: a.Counts, Dimensions: a.Dimensions, Values: slices.Clone(a.Values)}
	for i := range b.Words {
		slices.Reverse(b.Vector(i))
	}
	b.Words[250], b.Words[260] = b.Words[260], b.Words[250]
	return a, b
}

func TestBothComparisonsFindASwapWithoutANull(t *testing.T) {
	a, b := swappedSpaces()
	aligned, alignedErr := Aligned(a, b)
	overlapping, overlapErr := Overlapping(a, b, 20)
	if err := errors.Join(alignedErr, overlapErr); err != nil {
		t.Fatal(err)
	}
	for _, comparison := range []Comparison{aligned, overlapping} {
		findings := Find(nil, [2][]Unit{}, []Comparison{comparison}, nil)
		got := map[string]string{findings[0].Word: findings[0].Neighbour, findings[1].Word: findings[1].Neighbour}
		if got["w250"] != "w260" || got["w260"] != "w250" || findings[2].Self < 0.85 || !math.IsNaN(findings[0].Q) {
			t.Errorf("%T: got %+v", comparison, findings[:3])
		}
		if ranked := Neighbours([]Comparison{comparison}, 1, "w250"); ranked[0] != "w260" {
			t.Errorf("%T: the neighbours start with %v", comparison, ranked[:3])
		}
	}
}

func TestAlgorithm1(t *testing.T) {
	a, b := swappedSpaces()
	regression, err := Regress(a, b, seed.Stream(1))
	if err != nil {
		t.Fatal(err)
	}
	// The swapped words are no anchors, so the map is exact and their score is their own cosine distance.
	unit := a.Unit()
	distance := 1 - float64(embedding.Dot(unit.Vector(250), unit.Vector(260)))
	for side := range 2 {
		for _, f := range regression.Misalignments(side) {
			want, neighbour := 0.0, f.Word
			if partner, swapped := map[string]string{"w250": "w260", "w260": "w250"}[f.Word]; swapped {
				want, neighbour = distance, partner
			}
			if f.Neighbour != neighbour || math.Abs(f.Score-want) > 1e-5 {
				t.Errorf("got %+v, want %s at %v", f, neighbour, want)
			}
		}
	}
}

func TestFewSharedWordsAreRefused(t *testing.T) {
	a, b := swappedSpaces()
	if _, err := Aligned(a, b.First(MinShared-1)); !errors.Is(err, ErrFewWords) {
		t.Error(err)
	}
}
