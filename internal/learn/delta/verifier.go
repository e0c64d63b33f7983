package delta

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/pkg/learn/matrix"
)

const (
	// MinVerified is the number of words below which no text is verified, or verified against.
	MinVerified   = 500
	verifierWords = 1000
)

// Known is all the words of one book, author or other independent unit. A word is a number from 0.
type Known struct {
	Class int
	Words []int32
}

// Verifier says how like a class a text is, and how like it must be to belong to it. It takes
// the most frequent words that half of the known texts have. It is not safe for concurrent use.
type Verifier struct {
	known []Known
	// columns gives each word's column, or -1.
	columns    []int
	width      int
	rates      [][]float64
	classes    []moments
	typical    int
	thresholds map[int]Threshold
}

// moments sums the rates of some texts, and their squares.
type moments struct {
	texts         float64
	sums, squares []float64
}

func newMoments(width int) moments { return moments{0, make([]float64, width), make([]float64, width)} }

func (m *moments) add(rates []float64, sign float64) {
	m.texts += sign
	for j, rate := range rates {
		m.sums[j] += sign * rate
		m.squares[j] += sign * rate * rate
	}
}

// NewVerifier takes the known texts, and the numbers of different classes and words.
func NewVerifier(known []Known, classes, words int) *Verifier {
	v := &Verifier{thresholds: map[int]Threshold{}, typical: MinVerified}
	v.known = slices.DeleteFunc(slices.Clone(known), func(k Known) bool { return len(k.Words) < MinVerified })
	v.chooseWords(words)
	for range classes {
		v.classes = append(v.classes, newMoments(v.width))
	}
	var lengths []int
	for i, k := range v.known {
		v.rates, lengths = append(v.rates, v.ratesOf(k.Words)), append(lengths, len(k.Words))
		v.classes[k.Class].add(v.rates[i], 1)
	}
	if slices.Sort(lengths); lengths != nil {
		v.typical = lengths[len(lengths)/2]
	}
	return v
}

func (v *Verifier) chooseWords(words int) {
	totals, texts, last := make([]int, words), make([]int, words), make([]int, words)
	for i, k := range v.known {
		for _, word := range k.Words {
			if totals[word]++; last[word] != i+1 {
				texts[word], last[word] = texts[word]+1, i+1
			}
		}
	}
	chosen := slices.DeleteFunc(matrix.Range(words), func(word int) bool { return 2*texts[word] < max(1, len(v.known)) })
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(totals[b], totals[a]) })
	v.columns, v.width = slices.Repeat([]int{-1}, words), min(len(chosen), verifierWords)
	for column, word := range chosen[:v.width] {
		v.columns[word] = column
	}
}

func (v *Verifier) ratesOf(words []int32) []float64 {
	rates := make([]float64, v.width)
	for _, word := range words {
		if column := v.columns[word]; column >= 0 {
			rates[column]++
		}
	}
	floats.Scale(1/float64(len(words)), rates)
	return rates
}

// centroids holds some classes, ready to be set against texts of one length.
type centroids struct {
	means, deviations []float64
	// profiles holds each class's z-scores, scaled to length 1, or nil if it has no text.
	profiles [][]float64
}

// newCentroids scales a word by its spread among the known texts and by the sampling error of a text of that
// length, so that rare words do not drown the others in a short text.
func newCentroids(classes []moments, length int) centroids {
	all := newMoments(len(classes[0].sums))
	for _, class := range classes {
		all.texts += class.texts
		floats.Add(all.sums, class.sums)
		floats.Add(all.squares, class.squares)
	}
	l := centroids{profiles: make([][]float64, len(classes))}
	for j, sum := range all.sums {
		mean := sum / all.texts
		variance := max(0, all.squares[j]/all.texts-mean*mean) + max(mean, 1e-9)/float64(length)
		l.means, l.deviations = append(l.means, mean), append(l.deviations, math.Sqrt(variance))
	}
	for c, class := range classes {
		if class.texts > 0 {
			l.profiles[c] = l.direction(class.sums, 1/class.texts)
		}
	}
	return l
}

func (l centroids) direction(rates []float64, scale float64) []float64 {
	z := make([]float64, len(rates))
	for j, rate := range rates {
		z[j] = max(-outlying, min(outlying, (scale*rate-l.means[j])/l.deviations[j]))
	}
	if length := floats.Norm(z, 2); length > 0 {
		floats.Scale(1/length, z)
	}
	return z
}

// likeness returns, for each class, its cosine with a text less half that of its nearest rival.
func (l centroids) likeness(rates []float64) []float64 {
	z, cosines := l.direction(rates, 1), slices.Repeat([]float64{math.Inf(-1)}, len(l.profiles))
	for c, profile := range l.profiles {
		if profile != nil {
			cosines[c] = floats.Dot(z, profile)
		}
	}
	ranked := slices.Sorted(slices.Values(cosines))
	first, second := ranked[len(ranked)-1], ranked[len(ranked)-2]
	for c, own := range cosines {
		if cosines[c] -= first / 2; own == first {
			cosines[c] = own - second/2
		}
	}
	return cosines
}

// Verify returns a text's likeness to a class, and the threshold for texts of its length. A text
// much longer than most known ones is taken in pieces like them, since only those could be tried.
func (v *Verifier) Verify(words []int32, class int) (likeness float64, t Threshold) {
	if len(words) < MinVerified {
		return math.NaN(), Threshold{Unset: TooShort}
	}
	pieces := max(1, (len(words)+v.typical/2)/v.typical)
	if t = v.Threshold(len(words) / pieces); v.classes[class].texts == 0 {
		t = Threshold{Unset: TooFew}
	}
	if t.Unset != "" {
		return math.NaN(), t
	}
	l := newCentroids(v.classes, t.Length)
	for i := range pieces {
		likeness += l.likeness(v.ratesOf(words[i*len(words)/pieces : (i+1)*len(words)/pieces]))[class] / float64(pieces)
	}
	return likeness, t
}
