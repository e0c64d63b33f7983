package dense

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tphakala/simd/f32"
	"pgregory.net/rapid"
)

func Example() {
	var v Vectors
	v.Pack([]float32{1, 0, 0, 1, 1, 1}, 2)
	row := make([]float32, v.Width())
	v.Products(row, [][]float32{{2, 3}})
	fmt.Println(row[:3])
	// Output: [2 3 5]
}

// Small whole numbers multiply exactly.
func TestEveryKernelAgreesWithPlainLoops(t *testing.T) {
	whole := rapid.Map(rapid.IntRange(-9, 9), func(n int) float32 { return float32(n) })
	var v Vectors
	rapid.Check(t, func(t *rapid.T) {
		dimensions := rapid.IntRange(1, 9).Draw(t, "dimensions")
		draw := func(most int) [][]float32 {
			n := rapid.IntRange(1, most).Draw(t, "count")
			return rapid.SliceOfN(rapid.SliceOfN(whole, dimensions, dimensions), n, n).Draw(t, "vectors")
		}
		vectors, queries := draw(80), draw(20)
		for number, k := range supported {
			v.pack(slices.Concat(vectors...), dimensions, k)
			for i, row := range v.Gram() {
				for later := i; later < len(vectors); later++ {
					if want := f32.DotProduct(vectors[i], vectors[later]); row[later] != want {
						t.Fatalf("kernel %d gives %v for vectors %d and %d, want %v", number, row[later], i, later, want)
					}
				}
			}
			rows := make([]float32, len(queries)*v.Width())
			v.Products(rows, queries)
			for q, query := range queries {
				for i, vector := range vectors {
					var want float32
					for d, value := range vector {
						want += value * query[d]
					}
					if got := rows[q*v.Width()+i]; got != want {
						t.Fatalf("kernel %d gives %v for query %d and vector %d, want %v", number, got, q, i, want)
					}
				}
			}
		}
	})
}

func TestAddRowsAgreesWithPlainLoops(t *testing.T) {
	whole := rapid.Map(rapid.IntRange(-9, 9), func(n int) float32 { return float32(n) })
	rapid.Check(t, func(t *rapid.T) {
		width, times := rapid.SampledFrom([]int{1, 16, 20, 48}).Draw(t, "width"), rapid.SliceOfN(whole, 0, 11).Draw(t, "times")
		values := rapid.SliceOfN(whole, (len(times)+1)*width, (len(times)+1)*width).Draw(t, "values")
		want := slices.Clone(values)
		for i, value := range values[width:] {
			want[i%width] += times[i/width] * value
		}
		if AddRows(values[:width], values[width:], times); !slices.Equal(values, want) {
			t.Fatalf("got %v, want %v", values, want)
		}
	})
}

func TestStripsAgreeWithPlainLoops(t *testing.T) {
	whole := rapid.Map(rapid.IntRange(-9, 9), func(n int) float32 { return float32(n) })
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]int{1, 4, 8, 12, 16, 32, 64}).Draw(t, "width") // no kernel takes 12
		places := rapid.SliceOfN(rapid.Int32Range(0, 3), 0, 6).Draw(t, "places")
		times := rapid.SliceOfN(whole, len(places), len(places)).Draw(t, "times")
		table, got := rapid.SliceOfN(whole, 4*width, 4*width).Draw(t, "table"), rapid.SliceOfN(whole, width, width).Draw(t, "strip")
		sum, added := slices.Clone(got), slices.Clone(table)
		for j := range sum {
			for k, place := range places {
				sum[j] += times[k] * table[int(place)*width+j]
			}
			for k, place := range places {
				added[int(place)*width+j] += times[k] * sum[j]
			}
		}
		Gather(got, table, places, times)
		if Scatter(got, table, places, times); !slices.Equal(got, sum) || !slices.Equal(table, added) {
			t.Fatalf("got %v and %v, want %v and %v", got, table, sum, added)
		}
	})
}
