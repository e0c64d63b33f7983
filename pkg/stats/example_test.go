package stats_test

import (
	"fmt"

	"github.com/isogloss/isogloss/pkg/stats"
)

// Two taggers are scored on the same five books. The books differ far more than the taggers
// do, so the intervals overlap, yet the paired test tells the taggers apart.
func Example() {
	books := []string{"Emma", "Villette", "Middlemarch", "Pamela", "Kim"}
	rate := func(sums []float64) float64 { return sums[0] / sums[1] }
	first := stats.OfSums(books, [][]float64{{90, 100}, {160, 200}, {70, 100}, {255, 300}, {95, 100}}, rate)
	second := stats.OfSums(books, [][]float64{{87, 100}, {155, 200}, {68, 100}, {244, 300}, {93, 100}}, rate)
	fmt.Printf("%.2f [%.2f, %.2f]\n", first.Value, first.Low, first.High)
	fmt.Printf("%.2f [%.2f, %.2f]\n", second.Value, second.Low, second.High)
	fmt.Printf("p = %.3f\n", first.Minus(second).P())
	// Output:
	// 0.84 [0.76, 0.91]
	// 0.81 [0.74, 0.88]
	// p = 0.003
}
