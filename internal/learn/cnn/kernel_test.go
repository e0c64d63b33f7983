package cnn

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

// Whole numbers often tie, and then the first window must win.
func TestPoolingAgreesWithThePortableLoop(t *testing.T) {
	whole := rapid.Map(rapid.IntRange(-4, 4), func(n int) float32 { return float32(n) })
	rapid.Check(t, func(t *rapid.T) {
		filters := rapid.IntRange(1, 20).Draw(t, "filters")
		size, n := 10+width*filters+lanes, min(filters, lanes)
		projections, starts := rapid.SliceOfN(whole, size, size).Draw(t, "projections"), rapid.SliceOfN(rapid.Int32Range(0, 10), width, 30).Draw(t, "starts")
		var got, want peaks
		poolFilters(&got, projections, starts, filters, n)
		poolPortable(&want, projections, starts, filters, n)
		if !slices.Equal(got.sums[:n], want.sums[:n]) || !slices.Equal(got.windows[:n], want.windows[:n]) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAdamAgreesWithThePortableLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 30).Draw(t, "n")
		got := append(rapid.SliceOfN(rapid.Float32Range(-1, 1), 3*n, 3*n).Draw(t, "values"), rapid.SliceOfN(rapid.Float32Range(0, 1), n, n).Draw(t, "squares")...)
		want := slices.Clone(got)
		adamUpdate(got[:n], got[n:2*n], got[2*n:3*n], got[3*n:], 0.01)
		adamPortable(want[:n], want[n:2*n], want[2*n:3*n], want[3*n:], 0.01)
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-5, 1e-6)); diff != "" {
			t.Fatal(diff)
		}
	})
}
