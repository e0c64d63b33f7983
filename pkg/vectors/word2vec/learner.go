package word2vec

import (
	"math/rand/v2"
	"slices"
)

const (
	// mostWords is how many words one step predicts. More would leave too few rows to noise,
	// and make the vectors of a small corpus less steady.
	mostWords = 2
	// together is how many predictions are scored before any moves the vectors. Their noise differs,
	// so the processor can work on them side by side.
	together = 4
	// lookAhead is how many tokens early a word's rows are fetched from memory.
	lookAhead = 8
)

// learner is the state of one training. Its matrix has each word's input row with its output row
// after it, and then a hidden row and a gradient for each of the predictions that are made together.
type learner struct {
	Options
	vocabulary
	matrix
	kernels
	noise  noise
	random generator

	// weights is for the first step of a prediction and for the others, by the number of words predicted.
	weights [mostWords + 1][2][lanes]float32
	// stepsEach is the number of steps in a prediction. The first planned of steps are yet to be taken.
	steps              []step
	stepsEach, planned int
	// drawn holds two sets of noise for each step, which take turns: with one, neighbouring words would see
	// too little different noise. One lane is drawn anew each time, so a row is fetched once for eight steps.
	drawn [][lanes]uint32
	turn  uint
	// stock holds left noise words that are not yet used.
	stock [2048]uint32
	left  int

	// tokens holds the input rows of the sentences at hand, and windows those that have a context.
	tokens  []uint32
	windows []window
}

// window is a token, and the stretch of tokens around it.
type window struct{ from, at, to int32 }

func inputRow(word int) uint32      { return 2 * uint32(word) }
func outputRow(input uint32) uint32 { return input + 1 }

func newLearner(words vocabulary, options Options, random *rand.Rand) *learner {
	width, stepsEach := (options.Dimensions+cacheLine-1)/cacheLine*cacheLine, (options.Negatives+mostWords+lanes-1)/lanes
	l := &learner{
		Options: options, vocabulary: words, kernels: supported[0], noise: newNoise(words.counts), random: generator(random.Uint64()),
		matrix:    matrix{make([]float32, 2*(len(words.words)+together)*width), width},
		stepsEach: stepsEach, steps: make([]step, together*stepsEach), drawn: make([][lanes]uint32, 2*together*stepsEach),
	}
	for word := range words.words {
		for d := range options.Dimensions {
			l.vector(word)[d] = (2*random.Float32() - 1) / float32(options.Dimensions)
		}
	}
	for i := range lanes * len(l.drawn) {
		l.drawn[i/lanes][i%lanes] = l.drawNoise()
	}
	// The words share their noise (Ji et al. 2016): it fills the other lanes, and weighs as much as Negatives for each word.
	for words := range l.weights {
		noise := [lanes]float32(slices.Repeat([]float32{-float32(l.Negatives*words) / float32(stepsEach*lanes-words)}, lanes))
		l.weights[words] = [2][lanes]float32{noise, noise}
		copy(l.weights[words][0][:], slices.Repeat([]float32{1}, words))
	}
	return l
}

func (l *learner) vector(word int) []float32 { return l.row(inputRow(word))[:l.Dimensions] }

func (l *learner) drawNoise() uint32 {
	if l.left == 0 {
		l.refill()
	}
	l.left--
	return l.stock[l.left]
}

// refill draws many noise words at once, so that their look-ups overlap.
func (l *learner) refill() {
	random := l.random
	warm(l.noise)
	for i := range l.stock {
		l.stock[i] = outputRow(inputRow(int(l.noise.draw(random.next()))))
	}
	l.random, l.left = random, len(l.stock)
}

// skipGram moves each token towards the words of its window.
func (l *learner) skipGram(windows []window, rate float32) {
	for _, w := range windows {
		centre, next := l.tokens[w.at], l.tokens[w.at+lookAhead]
		for context := l.context(w); len(context) > 0; context = context[min(len(context), mostWords):] {
			if l.plan(centre, centre, next, context[:min(len(context), mostWords)]); l.planned == len(l.steps) {
				l.takeSteps(rate)
			}
		}
		l.restore(w)
	}
	l.takeSteps(rate)
}

// cbow moves the mean of each window towards its token.
func (l *learner) cbow(windows []window, rate float32) {
	for group := range slices.Chunk(windows, together) {
		for i, w := range group {
			hidden := inputRow(len(l.words) + i)
			l.plan(hidden, outputRow(hidden), l.tokens[int(w.at)+l.Window+lookAhead], l.tokens[w.at:w.at+1])
			l.gather(l.matrix, hidden, l.context(w))
			l.restore(w)
		}
		l.takeSteps(rate)
		for i, w := range group {
			l.scatter(l.matrix, outputRow(inputRow(len(l.words)+i)), l.context(w))
			l.restore(w)
		}
	}
}

// context returns a window without its token, which it swaps to the front until restore.
func (l *learner) context(w window) []uint32 {
	l.restore(w)
	return l.tokens[w.from+1 : w.to]
}

func (l *learner) restore(w window) {
	l.tokens[w.from], l.tokens[w.at] = l.tokens[w.at], l.tokens[w.from]
}

// plan adds the steps that move hidden towards some words and away from noise.
func (l *learner) plan(hidden, gradient, nextWord uint32, words []uint32) {
	lane, weights, further := int(l.turn/2%lanes), &l.weights[len(words)][0], &l.weights[len(words)][1]
	for range l.stepsEach {
		s, drawn := &l.steps[l.planned], &l.drawn[2*l.planned+int(l.turn%2)]
		s.rows, s.weights = *drawn, *weights
		for k, word := range words {
			s.rows[k] = outputRow(word)
		}
		s.hidden, s.gradient, s.nextWord, s.nextNoise = hidden, gradient, nextWord, l.drawNoise()
		if drawn[lane] = s.nextNoise; lane < len(words) {
			s.nextNoise = hidden // that lane will seldom hold noise, so its row is not worth fetching
		}
		l.planned, words, weights = l.planned+1, nil, further
	}
}

func (l *learner) takeSteps(rate float32) {
	if l.planned > 0 {
		l.score(l.matrix, l.steps[:l.planned], rate)
		l.update(l.matrix, l.steps[:l.planned])
		l.planned, l.turn = 0, l.turn+1
	}
}
