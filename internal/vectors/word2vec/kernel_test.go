package word2vec

import (
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/isogloss/isogloss/pkg/stats/seed"
)

// randomMatrix has rows that fill the widest registers.
func randomMatrix(t *rapid.T, rows int) (matrix, []place) {
	width, random := 16*rapid.IntRange(1, 16).Draw(t, "registers"), seed.Stream(rapid.Int64().Draw(t, "seed"))
	m, places := matrix{make([]float32, rows*width), width}, random.Perm(rows)
	for i := range m.values {
		m.values[i] = 2*random.Float32() - 1
	}
	for i := range places {
		places[i] *= width
	}
	return m, places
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
		m, places := randomMatrix(t, 40)
		b := &batch{hidden: [together]place(places), noise: places[20:][:rapid.IntRange(1, 7).Draw(t, "noise")],
			gradient: [together]place(places[together*rapid.IntRange(0, 1).Draw(t, "apart"):])}
		for i := range rapid.IntRange(1, 3).Draw(t, "targets") {
			b.targets = append(b.targets, [together]place(places[(2+i)*together:]))
		}
		elements := len(b.targets) + len(b.noise)
		b.weights, b.gains = make([][together]float32, elements+2), make([][together]float32, elements+2)
		for i := range elements * together {
			b.weights[i/together][i%together] = rapid.SampledFrom([]float32{1, 0.5, 0, -0.7, -2}).Draw(t, "weight")
		}
		agree(t, m, func(before, after matrix) {
			for i := range elements * together {
				hidden, row, weight := before.row(b.hidden[i%together]), b.met(i/together, i%together), b.weights[i/together][i%together]
				var product float64
				for d, value := range before.row(row) {
					product += float64(hidden[d] * value)
				}
				gain := rate * weight / float32(1+math.Exp(math.Copysign(1, float64(weight))*product))
				for d, value := range before.row(row) {
					after.row(b.gradient[i%together])[d] += gain * value
					after.row(row)[d] += gain * hidden[d]
				}
			}
		}, func(k kernels, m matrix) {
			k.score(m, b, rate)
			k.update(m, b)
		})
	})
}

func TestKernelsGatherAndScatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, places := randomMatrix(t, 12)
		b := &batch{hidden: [together]place(places), gradient: [together]place(places[4:]),
			tokens: rapid.SliceOfN(rapid.SampledFrom(places[8:]), 9, 9).Draw(t, "tokens")}
		for k := range b.windows {
			b.windows[k] = window{0, rapid.Int32Range(0, 8).Draw(t, "at"), 9}.within(rapid.IntRange(1, 5).Draw(t, "reach"))
		}
		agree(t, m, func(before, after matrix) {
			for k, w := range b.windows {
				clear(after.row(b.hidden[k]))
				clear(after.row(b.gradient[k]))
				context := slices.Concat(b.tokens[w.from:w.at], b.tokens[w.at+1:w.to])
				for _, row := range context {
					for d, value := range before.row(row) {
						after.row(b.hidden[k])[d] += value / float32(len(context))
						after.row(row)[d] += before.row(b.gradient[k])[d]
					}
				}
			}
		}, func(k kernels, m matrix) {
			k.gather(m, b)
			k.scatter(m, b)
		})
	})
}

// Independent draws would stray by about the root of each number, which is 22 for the rarest word.
func TestNoiseFollowsThePowerOfTheCounts(t *testing.T) {
	counts, weights := []int{10000, 625, 256, 16, 1}, []float64{1000, 125, 64, 8, 1}
	l := newLearner(vocabulary{words: make([]string, len(counts)), counts: counts}, Standard(), seed.Stream(1))
	drawn := map[place]float64{}
	for range 1198 * 500 {
		if len(l.stock) == 0 {
			l.refill()
		}
		drawn[l.stock[0]]++
		l.stock = l.stock[1:]
	}
	for word, weight := range weights {
		if got, want := drawn[l.output(l.input(word))], 500*weight; math.Abs(got-want) > 10 {
			t.Errorf("word %d was drawn %v times, want about %v", word, got, want)
		}
	}
}

// In word2vec, a window of 3 reaches the nearest words always, the next in two draws of three, and the last in one.
func TestSkipGramWeighsWordsByTheirChance(t *testing.T) {
	options := Standard()
	options.Window, options.MinCount, options.Sample = 3, 1, 0
	text := Text{Words: []string{"a", "b", "c", "d", "e"}, Sentences: [][]int32{{0, 1, 2, 3, 4}, {4, 1}}}
	l := newLearner(newVocabulary(text, options), options, seed.Stream(1))
	l.take(text.Sentences)
	l.skipGram(l.spans[3:4], 0.01)
	got, noise := map[string]float32{}, float32(0)
	for j := range len(l.targets) + len(l.noise) {
		if weight := l.weights[j][0]; weight > 0 {
			got[l.words[l.met(j, 0)/l.input(1)]] += 3 * weight
		} else {
			noise += 3 * weight
		}
	}
	if !maps.Equal(got, map[string]float32{"a": 1, "b": 2, "c": 3, "e": 3}) || math.Abs(float64(noise)+9*5) > 1e-4 {
		t.Errorf("the words weigh %v and the noise %v, in thirds", got, noise)
	}
}
