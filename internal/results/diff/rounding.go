package diff

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/results"
)

// Another processor or compiler orders and fuses arithmetic otherwise. A solver then stops at a slightly
// other point, a near-tie falls the other way, and these are the most that is put down to that.
const (
	// roundingShare is a share of a number itself.
	roundingShare = 1e-3
	// roundingOfInterval is a share of the width of a number's 95% interval: half a standard error.
	roundingOfInterval = 1.0 / 8
	// roundingWords is how many words may leave the top of a list.
	roundingWords = 2
)

// otherMachine is the basis of the verdict Rounding.
const otherMachine = "machine"

// buildDifferences lists what differs in two builds. Of a tree that does not record its own, nothing can be said.
func buildDifferences(a, b results.Build) (all []Difference) {
	if a == (results.Build{}) || b == (results.Build{}) {
		return nil
	}
	all = []Difference{{"source", a.Source, b.Source}, {"Go", a.Go, b.Go}, {"system", a.System, b.System},
		{"vector instructions", a.Instructions, b.Instructions}}
	return slices.DeleteFunc(all, func(d Difference) bool { return d.A == d.B })
}

// machine names the differences between the builds that change rounding.
func (s *setup) machine() (causes []string) {
	for _, d := range buildDifferences(s.a.Manifest.Build, s.b.Manifest.Build) {
		if d.What != "source" {
			causes = append(causes, d.What)
		}
	}
	return causes
}

// withinRounding reports whether two cells are as close as two machines leave them.
func withinRounding(a, b *cell) bool {
	if first, ranked := a.evidence.(*ranking); ranked {
		second, ranked := b.evidence.(*ranking)
		return ranked && math.Round((1-overlap(first.top, second.top))*topWords) <= roundingWords
	}
	if a.content != nil && b.content != nil {
		first, errA := a.content()
		second, errB := b.content()
		return errA == nil && errB == nil && sameButForRounding(first, second)
	}
	var width float64
	switch e := a.evidence.(type) {
	case *predictions:
		width = e.High - e.Low
	case *segments:
		width = e.High - e.Low
	case estimate:
		width = e.High - e.Low
	}
	return math.Abs(a.value-b.value) <= roundingOfInterval*width || sameButForRounding([]byte(a.fingerprint), []byte(b.fingerprint))
}

var number = regexp.MustCompile(`-?\d+(?:\.\d+)?(?:e[-+]?\d+)?`)

// sameButForRounding reports whether two texts differ only in the last digits of numbers that are not whole.
func sameButForRounding(a, b []byte) bool {
	for {
		inA, inB := number.FindIndex(a), number.FindIndex(b)
		if inA == nil || inB == nil {
			return bytes.Equal(a, b)
		}
		if !bytes.Equal(a[:inA[0]], b[:inB[0]]) || !nearly(string(a[inA[0]:inA[1]]), string(b[inB[0]:inB[1]])) {
			return false
		}
		a, b = a[inA[1]:], b[inB[1]:]
	}
}

func nearly(a, b string) bool {
	if a == b {
		return true
	}
	x, _ := strconv.ParseFloat(a, 64) // they match the pattern
	y, _ := strconv.ParseFloat(b, 64)
	if !strings.ContainsAny(a+b, ".e") {
		return x == y
	}
	// Noughts at the end are often left off, so the longer number tells the precision. 0.5 and 0.6 are not close.
	unit := math.Pow(10, -float64(max(decimals(a), decimals(b), 2)))
	return math.Abs(x-y) <= max(1.5*unit, roundingShare*math.Abs(x), 1e-5)
}

func decimals(number string) int {
	digits, exponent, _ := strings.Cut(number, "e")
	_, fraction, _ := strings.Cut(digits, ".")
	power, _ := strconv.Atoi(exponent) // none is 0
	return len(fraction) - power
}
