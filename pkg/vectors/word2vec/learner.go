package word2vec

import "math/rand/v2"

// learner is the state of one training.
type learner struct {
	Options
	vocabulary
	noise  noise
	random generator
	rate   float32
	// width is Dimensions rounded up to whole registers.
	width            int
	input, output    []float32
	hidden, gradient []float32
	context          []uint32
	// Noise is drawn one step ahead, so that its rows are in cache when they are needed.
	batches [2]batch
	turn    uint8
}

func newLearner(words vocabulary, options Options, random *rand.Rand) *learner {
	width := (options.Dimensions + lanes - 1) / lanes * lanes
	l := &learner{
		Options: options, vocabulary: words, noise: newNoise(words.counts), random: generator(random.Uint64()), width: width,
		input: make([]float32, len(words.words)*width), output: make([]float32, len(words.words)*width),
		hidden: make([]float32, width), gradient: make([]float32, width),
	}
	for row := range words.words {
		for d := range options.Dimensions {
			l.input[row*width+d] = (2*random.Float32() - 1) / float32(options.Dimensions)
		}
	}
	l.drawNoise(&l.batches[0])
	return l
}

func (l *learner) inputRow(row uint32) []float32 {
	return l.input[int(row)*l.width:][:l.width]
}

// learn trains on one token of a sentence, with a window of random reach.
func (l *learner) learn(sentence []uint32, at int) {
	reach := 1 + l.random.below(l.Window)
	l.context = l.context[:0]
	for i := max(0, at-reach); i < min(len(sentence), at+reach+1); i++ {
		if i != at {
			l.context = append(l.context, sentence[i])
		}
	}
	if l.Model == SkipGram {
		for _, row := range l.context {
			vector := l.inputRow(row)
			l.predict(sentence[at], vector, vector)
		}
	} else if len(l.context) > 0 {
		gather(l.hidden, l.input, l.context, 1/float32(len(l.context)))
		l.predict(sentence[at], l.hidden, l.gradient)
		scatter(l.gradient, l.input, l.context)
	}
}

// predict moves hidden towards a word and away from noise, five noise words at a time.
func (l *learner) predict(word uint32, hidden, gradient []float32) {
	wordSign := float32(1)
	for left := l.Negatives; left > 0; left -= batchRows - 1 {
		b, next := &l.batches[l.turn&1], &l.batches[^l.turn&1]
		l.turn++
		b.rows[0], b.signs[0] = word, wordSign
		for k := 1; k < batchRows; k++ {
			if k > left || b.rows[k] == word {
				b.signs[k] = 0
			}
		}
		l.drawNoise(next)
		step(hidden, gradient, l.output, b, next, l.rate)
		wordSign = 0
	}
}

func (l *learner) drawNoise(b *batch) {
	random, noise := l.random, l.noise
	for k := 1; k < batchRows; k++ {
		b.rows[k] = noise.draw(random.next())
	}
	l.random = random
	b.signs = [lanes]float32{0, -1, -1, -1, -1, -1}
}
