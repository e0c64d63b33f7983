package word2vec

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func values(t *rapid.T, n int, name string) []float32 {
	return rapid.SliceOfN(rapid.Float32Range(-2, 2), n, n).Draw(t, name)
}

// textbookStep is the gradient of the objective, with the exact logistic function.
func textbookStep(hidden, gradient, output []float32, b *batch, rate float32) {
	for k, row := range b.rows {
		vector := output[int(row)*len(hidden):][:len(hidden)]
		var product float64
		for d := range hidden {
			product += float64(hidden[d] * vector[d])
		}
		gain := rate * b.weights[k] / float32(1+math.Exp(math.Copysign(1, float64(b.weights[k]))*product))
		for d := range hidden {
			gradient[d] += gain * vector[d]
			vector[d] += gain * hidden[d]
		}
	}
}

func TestKernelsFollowTheGradient(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := lanes * rapid.IntRange(1, 5).Draw(t, "registers")
		hidden, gradient, output := values(t, width, "hidden"), values(t, width, "gradient"), values(t, 9*width, "output")
		var b batch
		copy(b.rows[:], rapid.Permutation([]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8}).Draw(t, "rows"))
		copy(b.weights[:], rapid.SliceOfN(rapid.SampledFrom([]float32{1, -0.7, -2}), lanes, lanes).Draw(t, "weights"))
		after := func(kernel func(hidden, gradient, output []float32, b *batch, rate float32)) []float32 {
			g, o := slices.Clone(gradient), slices.Clone(output)
			kernel(hidden, g, o, &b, 0.05)
			return append(g, o...)
		}
		want := after(textbookStep)
		fastest := after(step)
		if diff := cmp.Diff([][]float32{want, want}, [][]float32{after(stepPortable), fastest}, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestGatherAndScatterAgreeWithThePortableOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := lanes * rapid.IntRange(1, 5).Draw(t, "registers")
		sum, matrix := values(t, width, "sum"), values(t, 4*width, "matrix")
		wantSum, wantMatrix := slices.Clone(sum), slices.Clone(matrix)
		rows := rapid.SliceOfN(rapid.Uint32Max(3), 1, 6).Draw(t, "rows")
		gather(sum, matrix, rows, 0.25)
		gatherPortable(wantSum, wantMatrix, rows, 0.25)
		scatter(sum, matrix, rows)
		scatterPortable(wantSum, wantMatrix, rows)
		if diff := cmp.Diff(append(wantSum, wantMatrix...), append(sum, matrix...), cmpopts.EquateApprox(0, 1e-4)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestNoiseFollowsThePowerOfTheCounts(t *testing.T) {
	counts, weights := []int{10000, 625, 256, 16, 1}, []float64{1000, 125, 64, 8, 1}
	noise, random := newNoise(counts), generator(1)
	const draws = 1198 * 500
	drawn := make([]float64, len(counts))
	for range draws {
		drawn[noise.draw(random.next())]++
	}
	for row, weight := range weights {
		if want := 500 * weight; math.Abs(drawn[row]-want) > 4*math.Sqrt(want) {
			t.Errorf("row %d was drawn %v times, want about %v", row, drawn[row], want)
		}
	}
}
