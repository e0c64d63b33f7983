package word2vec

import (
	"math/rand/v2"
	"slices"
)

const (
	// mostWords is how many words one step predicts. More would leave too few rows to noise,
	// and make the vectors of a small corpus less steady.
	mostWords = 2
	// noiseGap is how many steps pass until a noise word serves again. Each serves in every
	// lane in turn, so that its row is fetched from memory once.
	noiseGap = 7
	// noiseLife is how many steps a noise word lasts.
	noiseLife = lanes * noiseGap
)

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
	// drawn is the stream of noise words, and next is where the next step starts in it.
	drawn [noiseLife + 16]uint32
	next  int
	// touched keeps the compiler from dropping the reads of touch.
	touched int32
}

func newLearner(words vocabulary, options Options, random *rand.Rand) *learner {
	width := (options.Dimensions + register - 1) / register * register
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
	l.drawNoise(l.drawn[:])
	return l
}

func (l *learner) inputRow(row uint32) []float32 {
	return l.input[int(row)*l.width:][:l.width]
}

// learn trains on one token of a sentence, with a window of random reach.
func (l *learner) learn(sentence []uint32, at int) {
	reach := 1 + l.random.below(l.Window)
	context := l.context[:0]
	for i := max(0, at-reach); i < min(len(sentence), at+reach+1); i++ {
		if i != at {
			context = append(context, sentence[i])
		}
	}
	if l.context = context; l.Model == SkipGram {
		vector := l.inputRow(sentence[at])
		for words := range slices.Chunk(context, mostWords) {
			l.predict(words, vector, vector)
		}
	} else if len(context) > 0 {
		gather(l.hidden, l.input, context, 1/float32(len(context)))
		l.predict(sentence[at:at+1], l.hidden, l.gradient)
		scatter(l.gradient, l.input, context)
	}
}

// predict moves hidden towards some words and away from noise. The words share their noise
// (Ji et al. 2016): it fills the other lanes, and weighs as much as Negatives for each word.
func (l *learner) predict(words []uint32, hidden, gradient []float32) {
	steps := (l.Negatives + mostWords + lanes - 1) / lanes
	weight := -float32(l.Negatives*len(words)) / float32(steps*lanes-len(words))
	var b batch
	for range steps {
		if l.next+noiseLife > len(l.drawn) {
			l.drawNoise(l.drawn[copy(l.drawn[:], l.drawn[l.next:]):])
			l.next = 0
		}
		drawn := (*[noiseLife]uint32)(l.drawn[l.next:])
		for k := range lanes {
			b.rows[k], b.weights[k] = drawn[k*noiseGap], weight
		}
		for k, word := range words {
			b.rows[k], b.weights[k] = word, 1
		}
		step(hidden, gradient, l.output, &b, l.rate)
		l.next, words = l.next+1, nil
	}
}

func (l *learner) drawNoise(rows []uint32) {
	for i := range rows {
		rows[i] = l.noise.draw(l.random.next())
	}
	prefetch(l.output, l.width, rows)
}
