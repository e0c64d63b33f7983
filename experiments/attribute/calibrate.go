package attribute

import (
	"context"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/stats"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

const (
	// Past this length accuracy hardly grows, so longer texts get its probabilities.
	maxCalibrated = 1 << 15
	// A length is calibrated on at most so many passages, and fewer if they would have more words.
	calibrationPassages = 1500
	calibrationWords    = 1_500_000
	enoughUnits         = 30
	// Stretches of one text share its names and subject, which another text by its author will not.
	sameTextDiscount = 0.5
)

// calibrator turns scores into probabilities by temperature scaling (Guo et al. 2017), at lengths that double.
type calibrator struct {
	// testable holds the units whose class has others, in other folds, to train on.
	testable []*unit
	// top is the longest length that enough of them reach, or 0 if nothing can be calibrated.
	top      int
	scalings map[int]*scaling
	// stretched means that what is held out are stretches of the texts that are trained on.
	stretched bool
	// training, where the development part is held out, holds the documents to train on.
	training []int
}

// scaling is the calibration at one length.
type scaling struct {
	samples []*sample
	// inverseTemperature turns scores into log-odds.
	inverseTemperature float64
}

// sample is a passage of a known unit, with its scores when that was held out.
type sample struct {
	passage
	unit   *unit
	scores []float64
}

func newCalibrator(units []unit, classes int) calibrator {
	firstFold, spread := map[int]int{}, map[int]bool{}
	for _, u := range units {
		if fold, met := firstFold[u.class]; !met {
			firstFold[u.class] = u.fold
		} else if fold != u.fold {
			spread[u.class] = true
		}
	}
	if len(spread) < 2 {
		return calibrator{}
	}
	var testable []*unit
	for i, u := range units {
		if spread[u.class] {
			testable = append(testable, &units[i])
		}
	}
	return calibratorOf(testable, classes)
}

// calibratorOf takes units of two classes or more.
func calibratorOf(testable []*unit, classes int) calibrator {
	var lengths []int
	longest := make([]int, classes)
	for _, u := range testable {
		lengths, longest[u.class] = append(lengths, len(u.words)), max(longest[u.class], len(u.words))
	}
	slices.Sort(lengths)
	slices.Sort(longest)
	return calibrator{testable: testable, scalings: map[int]*scaling{},
		top: min(maxCalibrated, lengths[len(lengths)-min(enoughUnits, len(lengths)*3/4)], longest[classes-2])}
}

// around returns the calibrated lengths next below and above a length.
func (c calibrator) around(words int) (below, above int) {
	if words >= c.top {
		return c.top, c.top
	}
	if below = 1 << (bits.Len(uint(max(words, 1))) - 1); below >= words {
		return below, below
	}
	return below, min(2*below, c.top)
}

// inverseTemperature is that of texts of a length, or NaN if nothing could be held out.
func (c calibrator) inverseTemperature(words int) float64 {
	if c.top == 0 {
		return math.NaN()
	}
	below, above := c.around(words)
	low, high := c.scalings[below].inverseTemperature, c.scalings[above].inverseTemperature
	if below == above {
		return low
	}
	return low + (high-low)*math.Log(float64(words)/float64(below))/math.Log(float64(above)/float64(below))
}

// cutSamples adds the scalings that some passages need.
func (s *attributor) cutSamples(wholes []passage, rollings []rolling) {
	if s.calibrator.top == 0 {
		return
	}
	for _, r := range rollings {
		wholes = append(slices.Clip(wholes), r.windows[0])
	}
	for _, p := range wholes {
		below, above := s.calibrator.around(p.words)
		s.calibrator.scalings[below], s.calibrator.scalings[above] = nil, nil
	}
	for _, length := range slices.Sorted(maps.Keys(s.calibrator.scalings)) {
		s.calibrator.scalings[length] = &scaling{samples: s.samples(length)}
	}
}

// samples draws equally many passages from each class, and takes its units in turn.
func (s *attributor) samples(length int) (samples []*sample) {
	random := seed.Stream(s.Seed, "samples", strconv.Itoa(length))
	byClass := make([][]*unit, len(s.Classes))
	for _, u := range seed.Shuffled(random, s.calibrator.testable) {
		if len(u.words) >= length {
			byClass[u.class] = append(byClass[u.class], u)
		}
	}
	byClass = slices.DeleteFunc(byClass, func(units []*unit) bool { return units == nil })
	for _, units := range byClass {
		for i := range max(3, min(calibrationPassages, calibrationWords/length)/len(byClass)) {
			u := units[i%len(units)]
			from := random.IntN(len(u.words) - length + 1)
			samples = append(samples, &sample{passage: s.cut(u.prose, from, from+length), unit: u})
		}
	}
	return samples
}

// calibrate scores each sample by a model that has not seen its fold.
func (s *attributor) calibrate(ctx context.Context, trainer *train.Trainer) error {
	testable := map[string]bool{}
	for _, u := range s.calibrator.testable {
		testable[s.Classes[u.class]] = true
	}
	var samples []*sample
	for _, length := range slices.Sorted(maps.Keys(s.calibrator.scalings)) {
		samples = append(samples, s.calibrator.scalings[length].samples...)
	}
	folds, byFold := lists.Group(samples, func(p *sample) int { return p.unit.fold })
	for i, fold := range folds {
		var tested []int
		for _, p := range byFold[i] {
			for piece := p.first; piece < p.end; piece++ {
				tested = append(tested, piece)
			}
		}
		fit, err := s.fitWithout(ctx, trainer, fold, testable, tested)
		if err != nil {
			return err
		}
		for _, p := range byFold[i] {
			p.scores = fit.scores(p.passage)
		}
		trainer.Release(fit.Fitted)
	}
	for _, r := range s.calibrator.scalings {
		r.fit()
		if s.calibrator.stretched {
			r.inverseTemperature *= sameTextDiscount
		}
	}
	return nil
}

// fitWithout trains on all but the development part, or else on all but a fold of the testable classes.
func (s *attributor) fitWithout(ctx context.Context, trainer *train.Trainer, fold int, testable map[string]bool, tested []int) (fitted, error) {
	if s.calibrator.training == nil {
		return s.fit(ctx, trainer, fold+1, func(d *design.Document) bool { return d.Fold != fold || !testable[d.Label] }, tested)
	}
	fit, err := trainer.Fit(ctx, design.Split{Fold: 1, Train: s.calibrator.training, Test: tested})
	return fitted{fit, tested}, err
}

func (r *scaling) fit() {
	var scores [][]float64
	var labels []int
	units := map[string]bool{}
	for _, p := range r.samples {
		if p.scores != nil {
			scores, labels, units[p.unit.name] = append(scores, p.scores), append(labels, p.unit.class), true
		}
	}
	r.inverseTemperature = stats.Calibrate(scores, labels, len(units))
}
