package main

import (
	"math"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
)

// A few runs cannot show that a rate meets its target, but they do show the faults that the
// designs stand for, which miss by far. So a rate may miss by two of its standard errors and half
// a run.
func TestQuickDesignsKeepTheirRates(t *testing.T) {
	testenv.Data(t)
	t.Setenv("ISOGLOSS_CACHE", t.TempDir())
	texts := newTexts(t.Context(), false)
	for _, d := range designs {
		if d.quick == 0 {
			continue
		}
		t.Run(d.section+"/"+d.name, func(t *testing.T) {
			runs, err := (&bench{runs: d.quick, jobs: 2, seed: 2, texts: texts}).simulate(t.Context(), d)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range d.figures {
				slack := func(bound float64) float64 {
					if n := float64(len(runs)); f.percent && !math.IsInf(bound, 0) {
						return 2*math.Sqrt(bound*(1-bound)/n) + 0.5/n
					}
					return 0
				}
				if value := f.of(runs); !f.atLeast(f.least - slack(f.least)).atMost(f.most + slack(f.most)).met(value) {
					t.Errorf("%s is %s, and should be %s", f.name, f.format(value), f.target())
				}
			}
		})
	}
}
