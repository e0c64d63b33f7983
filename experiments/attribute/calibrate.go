package attribute

import (
	"context"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const (
	// Past this length accuracy hardly grows, so longer texts get its probabilities.
	longestRung = 1 << 15
	// A rung has at most so many passages, and fewer if they would have more words.
	rungPassages = 1500
	rungWords    = 1_500_000
	enoughUnits  = 30
	// Stretches of one text share its names and subject, which another text by its author will not.
	sameTextDiscount = 0.5
)

// ladder holds how far scores can be trusted, at lengths that double.
type ladder struct {
	// testable holds the units whose class has others, in other folds, to train on.
	testable []*unit
	// top is the longest length that enough of them reach, or 0 if nothing can be calibrated.
	top   int
	rungs map[int]*rung
	// stretched means that what is held out are stretches of the texts that are trained on.
	stretched bool
	// training, where the development part is held out, holds the documents to train on.
	training []int
}

type rung struct {
	probes []probe
	// sharpness turns scores into log-odds.
	sharpness float64
}

// probe is a passage of a known unit, with its scores when that was held out.
type probe struct {
	passage
	unit   *unit
	scores []float64
}

func newLadder(units []unit, classes int) ladder {
	firstFold, spread := map[int]int{}, map[int]bool{}
	for _, u := range units {
		if fold, met := firstFold[u.class]; !met {
			firstFold[u.class] = u.fold
		} else if fold != u.fold {
			spread[u.class] = true
		}
	}
	if len(spread) < 2 {
		return ladder{}
	}
	var testable []*unit
	for i, u := range units {
		if spread[u.class] {
			testable = append(testable, &units[i])
		}
	}
	return ladderOf(testable, classes)
}

// ladderOf takes units of two classes or more.
func ladderOf(testable []*unit, classes int) ladder {
	var lengths []int
	longest := make([]int, classes)
	for _, u := range testable {
		lengths, longest[u.class] = append(lengths, len(u.words)), max(longest[u.class], len(u.words))
	}
	slices.Sort(lengths)
	slices.Sort(longest)
	return ladder{testable: testable, rungs: map[int]*rung{},
		top: min(longestRung, lengths[len(lengths)-min(enoughUnits, len(lengths)*3/4)], longest[classes-2])}
}

// around returns the rungs next below and above a length.
func (l ladder) around(words int) (below, above int) {
	if words >= l.top {
		return l.top, l.top
	}
	if below = 1 << (bits.Len(uint(max(words, 1))) - 1); below >= words {
		return below, below
	}
	return below, min(2*below, l.top)
}

// sharpness is that of texts of a length, or NaN if nothing could be held out.
func (l ladder) sharpness(words int) float64 {
	if l.top == 0 {
		return math.NaN()
	}
	below, above := l.around(words)
	low, high := l.rungs[below].sharpness, l.rungs[above].sharpness
	if below == above {
		return low
	}
	return low + (high-low)*math.Log(float64(words)/float64(below))/math.Log(float64(above)/float64(below))
}

// cutProbes adds the rungs that some passages need.
func (s *session) cutProbes(wholes []passage, rollings []rolling) {
	if s.ladder.top == 0 {
		return
	}
	for _, r := range rollings {
		wholes = append(slices.Clip(wholes), r.windows[0])
	}
	for _, p := range wholes {
		below, above := s.ladder.around(p.words)
		s.ladder.rungs[below], s.ladder.rungs[above] = nil, nil
	}
	for _, length := range slices.Sorted(maps.Keys(s.ladder.rungs)) {
		s.ladder.rungs[length] = &rung{probes: s.probes(length)}
	}
}

// probes draws equally many passages from each class, and takes its units in turn.
func (s *session) probes(length int) (probes []probe) {
	random := seed.Stream(s.Seed, "probes", strconv.Itoa(length))
	byClass := make([][]*unit, len(s.Classes))
	for _, u := range seed.Shuffled(random, s.ladder.testable) {
		if len(u.words) >= length {
			byClass[u.class] = append(byClass[u.class], u)
		}
	}
	byClass = slices.DeleteFunc(byClass, func(units []*unit) bool { return units == nil })
	for _, units := range byClass {
		for i := range max(3, min(rungPassages, rungWords/length)/len(byClass)) {
			u := units[i%len(units)]
			from := random.IntN(len(u.words) - length + 1)
			probes = append(probes, probe{passage: s.cut(u.prose, from, from+length), unit: u})
		}
	}
	return probes
}

// calibrate scores each probe by a model that has not seen its fold.
func (s *session) calibrate(ctx context.Context, trainer *train.Trainer) error {
	byFold, testable := map[int][]*probe{}, map[string]bool{}
	for _, u := range s.ladder.testable {
		testable[s.Classes[u.class]] = true
	}
	for _, length := range slices.Sorted(maps.Keys(s.ladder.rungs)) {
		for i, p := range s.ladder.rungs[length].probes {
			byFold[p.unit.fold] = append(byFold[p.unit.fold], &s.ladder.rungs[length].probes[i])
		}
	}
	for _, fold := range slices.Sorted(maps.Keys(byFold)) {
		var tested []int
		for _, p := range byFold[fold] {
			for piece := p.first; piece < p.end; piece++ {
				tested = append(tested, piece)
			}
		}
		fit, err := s.fitWithout(ctx, trainer, fold, testable, tested)
		if err != nil {
			return err
		}
		for _, p := range byFold[fold] {
			p.scores = fit.scores(p.passage)
		}
		trainer.Release(fit.Fitted)
	}
	for _, r := range s.ladder.rungs {
		if r.settle(); s.ladder.stretched {
			r.sharpness *= sameTextDiscount
		}
	}
	return nil
}

// fitWithout trains on all but the development part, or else on all but a fold of the testable classes.
func (s *session) fitWithout(ctx context.Context, trainer *train.Trainer, fold int, testable map[string]bool, tested []int) (fitted, error) {
	if s.ladder.training == nil {
		return s.fit(ctx, trainer, fold+1, func(d *design.Document) bool { return d.Fold != fold || !testable[d.Label] }, tested)
	}
	fit, err := trainer.Fit(ctx, design.Split{Fold: 1, Train: s.ladder.training, Test: tested})
	return fitted{fit, tested}, err
}

func (r *rung) settle() {
	var scores [][]float64
	var labels []int
	units := map[string]bool{}
	for _, p := range r.probes {
		if p.scores != nil {
			scores, labels, units[p.unit.name] = append(scores, p.scores), append(labels, p.unit.class), true
		}
	}
	r.sharpness = stats.Calibrate(scores, labels, len(units))
}
