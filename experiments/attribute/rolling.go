package attribute

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/isogloss/isogloss/pkg/stats"
)

const (
	defaultWindow = 5000
	minWindow     = 100
	// A window moves by this part of its length, unless that gives too many.
	stepsInWindow = 5
	mostWindows   = 2000
	mostRolled    = 30
	// switchPenalty is the evidence, in log-odds, that a change of author must bring.
	switchPenalty = 3.0
	openingWords  = 8
	// noClass is the class of a window in another language, or of a length that tells nothing.
	noClass = -1
)

// rolling is a text in question, cut into overlapping windows.
type rolling struct {
	text, step int
	windows    []passage
}

// roll is a rolling attribution.
type roll struct {
	Text         string
	Window, Step int
	// Probabilities has a row for each window and a column for each class. They are probabilities if Calibrated.
	Probabilities [][]float64
	Calibrated    bool
	Stretches     []stretch
	// text is the number of the text in question.
	text int
}

// joinStretches makes one of neighbours with the same label.
func (r *roll) joinStretches() {
	var joined []stretch
	for _, next := range r.Stretches {
		if last := len(joined) - 1; last >= 0 && joined[last].Label == next.Label {
			joined[last].To = next.To
		} else {
			joined = append(joined, next)
		}
	}
	r.Stretches = joined
}

// stretch is the words of a text that are by one author. An empty label means none of the classes.
type stretch struct {
	From, To       int
	Label, Opening string
}

// cutWindows takes the texts that hold two windows or more.
func (s *attributor) cutWindows(f *findings) (rollings []rolling) {
	for i, p := range s.asked {
		window := cmp.Or(s.Window, min(defaultWindow, len(p.words)/stepsInWindow))
		if !s.Disputed || window < minWindow || len(p.words) < 2*window || s.language.foreign(p.words) {
			continue
		}
		if len(rollings) == mostRolled {
			f.Warnings = append(f.Warnings, fmt.Sprintf("Only the first %d long disputed texts get a rolling attribution.", mostRolled))
			break
		}
		r := rolling{text: i, step: max(window/stepsInWindow, len(p.words)/mostWindows)}
		for from := 0; from+window <= len(p.words); from += r.step {
			r.windows = append(r.windows, s.cut(p, from, from+window))
		}
		rollings = append(rollings, r)
	}
	return rollings
}

func (s *attributor) roll(r rolling, fit fitted) roll {
	out := roll{Text: s.Texts[r.text], Window: r.windows[0].words, Step: r.step, text: r.text}
	var scores [][]float64
	words, foreign, spread := s.asked[r.text].words, make([]bool, len(r.windows)), 0.0
	for i, window := range r.windows {
		row := fit.scores(window)
		if foreign[i] = s.language.foreign(words[i*r.step:][:window.words]); row == nil || foreign[i] {
			row = make([]float64, len(s.Classes))
		}
		scores, spread = append(scores, row), spread+stat.StdDev(row, nil)/float64(len(r.windows))
	}
	inverseTemperature := s.calibrator.inverseTemperature(out.Window)
	if out.Calibrated = !math.IsNaN(inverseTemperature); !out.Calibrated {
		inverseTemperature = 1.5 / max(spread, 1e-9) // any scale that shows the ranking will do
	}
	for _, row := range scores {
		out.Probabilities = append(out.Probabilities, stats.Softmax(row, inverseTemperature))
	}
	// Each word lies in several windows, and counts once.
	path := likeliestPath(scores, inverseTemperature*min(1, float64(r.step)/float64(out.Window)))
	for i := range path {
		if !s.Closed && (foreign[i] || inverseTemperature < minInverseTemperature) {
			path[i] = noClass
		}
	}
	out.Stretches = s.stretches(out, words, path)
	return out
}

// likeliestPath gives each window a class by Viterbi's (1967) algorithm.
func likeliestPath(scores [][]float64, weight float64) []int {
	totals, came := make([]float64, len(scores[0])), make([][]int, len(scores))
	for i, row := range scores {
		best := floats.MaxIdx(totals)
		changed := totals[best] - switchPenalty
		for class, score := range row {
			from := class
			if changed > totals[class] {
				from, totals[class] = best, changed
			}
			came[i], totals[class] = append(came[i], from), totals[class]+weight*score
		}
	}
	path, class := make([]int, len(scores)), floats.MaxIdx(totals)
	for i := range slices.Backward(path) {
		path[i], class = class, came[i][class]
	}
	return path
}

// stretches puts a change point halfway between the middles of two windows, and verifies each stretch.
func (s *attributor) stretches(r roll, words []int32, path []int) (stretches []stretch) {
	from := 0
	for i, class := range path {
		to := len(words)
		if i+1 < len(path) {
			if to = i*r.Step + (r.Window+r.Step)/2; path[i+1] == class {
				continue
			}
		}
		stretches = append(stretches, stretch{From: from, To: to, Label: s.label(words[from:to], class), Opening: s.opening(words[from:to])})
		from = to
	}
	return stretches
}

// label returns the label of a stretch's class, unless the stretch is too unlike it.
func (s *attributor) label(words []int32, class int) string {
	if class == noClass {
		return ""
	}
	if likeness, t := s.verifier.Verify(words, class); !s.Closed && t.Unset == "" && likeness < t.Value {
		return ""
	}
	return s.Classes[class]
}

func (s *attributor) opening(words []int32) string {
	var opening []string
	for i := 0; s.Quotations && i < min(len(words), openingWords); i++ {
		opening = append(opening, s.sentences.Symbols[words[i]])
	}
	return strings.Join(opening, " ")
}
