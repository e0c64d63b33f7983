package weighting

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

// The expected values are the formulas worked out for the first document.
func TestSchemes(t *testing.T) {
	ln, idf := math.Log, 1+math.Log(1.5)
	for name, want := range map[string][]float64{
		"z-score":              {-1 / math.Sqrt2, 1 / math.Sqrt2},
		"log-entropy":          {(1 + (ln(1+1./42)/42+40*ln(1+40./42)/42)/ln(2)) * ln(2), (1 + 0.75*ln(1.75)/ln(2)) * ln(4)},
		"log-entropy-textbook": {(1 + (ln(1./41)/41+40*ln(40./41)/41)/ln(2)) * ln(2), ln(4)},
		"counts":               {1, 3},
		"sublinear-tf-idf":     {1 / math.Hypot(1, (1+ln(3))*idf), (1 + ln(3)) * idf / math.Hypot(1, (1+ln(3))*idf)},
		"tf-idf":               {1 / math.Hypot(1, 3*idf), 3 * idf / math.Hypot(1, 3*idf)},
	} {
		counts := matrix.FromDense([][]float64{{1, 3}, {40, 0}})
		if got := Named(name)(counts).Apply(counts).Dense(0); !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("%s gave %v, want %v", name, got, want)
		}
	}
}

// The first feature's shares are 1/4, 1 and 0, so their roots have the mean 1/2 and the variance 1/6.
func TestRootZScores(t *testing.T) {
	counts := matrix.FromDense([][]float64{{1, 3}, {40, 0}, {0, 5}})
	values := Named(RootZScore)(counts).Apply(counts)
	got := []float64{values.Dense(0)[0], values.Dense(1)[0], values.Dense(2)[0]}
	if want := []float64{0, math.Sqrt(0.75), -math.Sqrt(0.75)}; !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("got %v, want %v", got, want)
	}
}
