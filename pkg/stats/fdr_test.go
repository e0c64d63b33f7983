package stats_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/isogloss/isogloss/pkg/stats"
)

func TestBenjaminiHochberg(t *testing.T) {
	// By the definition: 0.001·4/1, then 0.03·4/2 lowered to 0.039·4/3, then 0.5·4/4.
	got := stats.BenjaminiHochberg([]float64{0.039, 0.5, math.NaN(), 0.001, 0.03})
	want := []float64{0.052, 0.5, math.NaN(), 0.004, 0.052}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12), cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}
