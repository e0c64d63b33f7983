package stats_test

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Two taggers are scored on the same five books. The books differ far more than the taggers
// do, so the intervals overlap, yet the paired test tells the taggers apart.
func Example() {
	first := stats.Mean(map[string]float64{"Emma": 0.90, "Villette": 0.80, "Middlemarch": 0.70, "Pamela": 0.85, "Kim": 0.95})
	second := stats.Mean(map[string]float64{"Emma": 0.87, "Villette": 0.78, "Middlemarch": 0.68, "Pamela": 0.81, "Kim": 0.93})
	fmt.Printf("%.2f [%.2f, %.2f]\n", first.Value, first.Low, first.High)
	fmt.Printf("%.2f [%.2f, %.2f]\n", second.Value, second.Low, second.High)
	fmt.Printf("p = %.3f\n", first.Minus(second).P())
	// Output:
	// 0.84 [0.72, 0.96]
	// 0.81 [0.70, 0.93]
	// p = 0.003
}
