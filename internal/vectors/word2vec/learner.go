package word2vec

import "math/rand/v2"

const (
	// mostShared is how many of word2vec's own noise words one that is drawn may stand for.
	// More would make the vectors less steady from seed to seed.
	mostShared = 9
	// In one step, the rate times the weights of a noise row, or of a hidden row, stays below these.
	// Larger steps overshoot, so high rates and many negatives get more steps and more noise.
	boldestNoise, boldestHidden = 0.25, 0.8
	// A row is fetched from memory so many noise words early, or so many tokens before a window reaches it.
	lookAhead, tokensAhead = 8, 3
)

// learner is the state of one training. Its matrix has each word's input row with its output row
// after it, and then a hidden row and a gradient for each token of a batch.
type learner struct {
	Options
	vocabulary
	matrix
	kernels
	batch
	random generator

	unigrams noise
	// point is the last that noise was drawn at.
	point uint64
	// stock holds the output rows of noise words that are not yet used, and shelf has room for them.
	stock, shelf []place

	// spans has each token at hand that has a context, with its sentence for a window.
	spans []window
}

func (w window) within(reach int) window {
	return window{max(w.from, w.at-int32(reach)), w.at, min(w.to, w.at+int32(reach)+1)}
}

func (m matrix) input(word int) place     { return 2 * word * m.width }
func (m matrix) output(input place) place { return input + m.width }

func newLearner(words vocabulary, options Options, random *rand.Rand) *learner {
	lanes := supported[0].lanes
	width := (options.Dimensions + lanes - 1) / lanes * lanes
	most := 2*options.Window + noiseFor(options.Negatives, float32(together*2*options.Window), float32(options.Rate)) + 2
	l := &learner{
		Options: options, vocabulary: words, kernels: supported[0], random: generator(random.Uint64()),
		unigrams: newNoise(words.counts), point: random.Uint64(), shelf: make([]place, 2048+2*most),
		matrix: matrix{make([]float32, 2*(len(words.words)+together)*width), width},
		batch:  batch{targets: make([][together]place, 2*options.Window), weights: make([][together]float32, most), gains: make([][together]float32, most)},
	}
	for word := range words.words {
		for d := range options.Dimensions {
			l.vector(word)[d] = (2*random.Float32() - 1) / float32(options.Dimensions)
		}
	}
	return l
}

func (l *learner) vector(word int) []float32 { return l.row(l.input(word))[:l.Dimensions] }

// choose makes a batch of tokens that lie far apart: were they neighbours, a word would see too little
// different noise. The last token fills the last batches.
func (l *learner) choose(tokens []window, number, reach int) {
	for k := range together {
		w := tokens[min(number+k*batches(tokens), len(tokens)-1)]
		l.windows[k], l.next[k] = w.within(reach), l.tokens[int(w.at)+l.Window+tokensAhead]
	}
}

func batches(tokens []window) int { return (len(tokens) + together - 1) / together }

// skipGram moves each token towards the words of its window. Where word2vec draws how far a window
// reaches, a word here weighs as much as its chance of being reached, which makes the vectors steadier.
func (l *learner) skipGram(tokens []window, rate float32) {
	most, each := max(1, int(min(float32(2*l.Window), boldestHidden/(rate*float32(1+l.Negatives))))), 1/float32(l.Window)
	for number := range batches(tokens) {
		l.choose(tokens, number, l.Window)
		sides := 0
		for k, w := range &l.windows {
			l.hidden[k], sides = l.tokens[w.at], max(sides, 2*int(max(w.at-w.from, w.to-1-w.at)))
		}
		l.gradient = l.hidden
		for first := 0; first < sides; first += most {
			var sums [together]float32
			l.targets = l.targets[:min(most, sides-first)]
			for j := range l.targets {
				far := (first+j)/2 + 1
				offset, chance, targets, weights := int32(far*(2*((first+j)%2)-1)), float32(l.Window+1-far)*each, &l.targets[j], &l.weights[j]
				for k := range together {
					w := &l.windows[k]
					inside := uint32((w.from-1-w.at-offset)&(w.at+offset-w.to)) >> 31 // a branch could not be predicted
					targets[k], weights[k] = l.output(l.tokens[w.at+offset]), chance*float32(inside)
					sums[k] += weights[k]
				}
			}
			l.step(&sums, rate)
		}
	}
}

// cbow moves the mean of each window towards its token.
func (l *learner) cbow(tokens []window, rate float32) {
	l.targets = l.targets[:1]
	for k := range together {
		l.hidden[k], l.weights[0][k] = l.input(len(l.words)+k), 1
		l.gradient[k] = l.output(l.hidden[k])
	}
	for number := range batches(tokens) {
		l.choose(tokens, number, 1+l.random.below(l.Window))
		for k, w := range &l.windows {
			l.targets[0][k] = l.output(l.tokens[w.at])
		}
		l.gather(l.matrix, &l.batch)
		l.step(&l.weights[0], rate)
		l.scatter(l.matrix, &l.batch)
	}
}

// noiseFor returns the number of noise words for a batch that predicts so many words.
func noiseFor(negatives int, words, rate float32) int {
	return max(negatives, int(float32(negatives)*words*max(1./mostShared, rate/boldestNoise)+0.5))
}

// step adds noise to the batch, given how many words each hidden row predicts, and learns from it.
// The words share their noise (Ji et al. 2016), which weighs as much as Negatives for each of them.
func (l *learner) step(words *[together]float32, rate float32) {
	count := noiseFor(l.Negatives, words[0]+words[1]+words[2]+words[3], rate)
	if len(l.stock) < count+lookAhead {
		l.refill()
	}
	l.noise, l.stock = l.stock[:count], l.stock[count:]
	each := -float32(l.Negatives) / float32(count)
	a, b, c, d := each*words[0], each*words[1], each*words[2], each*words[3]
	weights := l.weights[len(l.targets):][:count]
	for i := range weights {
		weights[i][0], weights[i][1], weights[i][2], weights[i][3] = a, b, c, d
	}
	l.score(l.matrix, &l.batch, rate)
	l.update(l.matrix, &l.batch)
}

// refill draws many noise words at once, so that their look-ups overlap. Steps of the golden ratio
// spread the points evenly, so each word comes almost exactly as often as it should.
func (l *learner) refill() {
	point, fresh := l.point, l.shelf[copy(l.shelf, l.stock):]
	warm(l.unigrams)
	for i := range fresh {
		point += 0x9e3779b97f4a7c15
		fresh[i] = l.output(l.input(int(l.unigrams.draw(point))))
	}
	l.point, l.stock = point, l.shelf
}
