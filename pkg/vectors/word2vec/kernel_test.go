package word2vec

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func randomMatrix(t *rapid.T, rows int) matrix {
	width, random := cacheLine*rapid.IntRange(1, 16).Draw(t, "lines"), seed.Stream(rapid.Int64().Draw(t, "seed"))
	m := matrix{make([]float32, rows*width), width}
	for i := range m.values {
		m.values[i] = 2*random.Float32() - 1
	}
	return m
}

// agree checks that the kernels of every instruction set change a matrix as textbook does.
func agree(t *rapid.T, m matrix, textbook func(before, after matrix), change func(kernels, matrix)) {
	want := matrix{slices.Clone(m.values), m.width}
	textbook(m, want)
	for set, k := range supported {
		got := matrix{slices.Clone(m.values), m.width}
		change(k, got)
		for i, value := range got.values {
			if !(math.Abs(float64(value-want.values[i])) < 1e-4) {
				t.Fatalf("kernels %d give %v in row %d, want %v", set, value, i/m.width, want.values[i])
			}
		}
	}
}

// The textbook takes the gradient of the objective, with the exact logistic function.
func TestKernelsFollowTheGradient(t *testing.T) {
	const rate = 0.05
	rapid.Check(t, func(t *rapid.T) {
		steps := make([]step, rapid.IntRange(1, 3).Draw(t, "steps"))
		for i := range steps {
			s, first := &steps[i], uint32(11*i)
			s.hidden, s.gradient = first+9, first+9+rapid.Uint32Max(1).Draw(t, "apart")
			for k, row := range rapid.Permutation([]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8}).Draw(t, "rows")[:lanes] {
				s.rows[k], s.weights[k] = first+row, rapid.SampledFrom([]float32{1, -0.7, -2}).Draw(t, "weight")
			}
		}
		agree(t, randomMatrix(t, 11*len(steps)), func(before, after matrix) {
			for _, s := range steps {
				for k, row := range s.rows {
					var product float64
					for d, value := range before.row(row) {
						product += float64(before.row(s.hidden)[d] * value)
					}
					gain := rate * s.weights[k] / float32(1+math.Exp(math.Copysign(1, float64(s.weights[k]))*product))
					for d, value := range before.row(row) {
						after.row(s.gradient)[d] += gain * value
						after.row(row)[d] += gain * before.row(s.hidden)[d]
					}
				}
			}
		}, func(k kernels, m matrix) {
			k.score(m, steps, rate)
			k.update(m, steps)
		})
	})
}

func TestKernelsGatherAndScatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.Uint32Max(3), 1, 6).Draw(t, "rows")
		agree(t, randomMatrix(t, 6), func(before, after matrix) {
			clear(after.values[4*after.width:])
			for _, row := range rows {
				for d, value := range before.row(row) {
					after.row(4)[d] += value / float32(len(rows))
					after.row(row)[d] += before.row(5)[d]
				}
			}
		}, func(k kernels, m matrix) {
			k.gather(m, 4, rows)
			k.scatter(m, 5, rows)
		})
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
