package adapt

import (
	"cmp"
	"context"
	"slices"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

const (
	maxPairs  = 1_000_000
	maxRounds = 50
)

// Sampling says which pairs are drawn.
type Sampling struct {
	Seed int64 `yaml:"seed"`
	// Pairs is the most that a model is trained on.
	Pairs int `yaml:"pairs"`
	// Sizes are the numbers of pairs on the curve by data size.
	Sizes []int `yaml:"sizes,omitempty"`
	// HeldOut is the share of source sentences kept for validation, and again for testing.
	HeldOut float64 `yaml:"held-out"`
	// Validation and Test are the most pairs drawn from those shares, for each target.
	Validation int `yaml:"validation"`
	Test       int `yaml:"test"`
	// Segments is the size of the samples of general and of rated text.
	Segments int `yaml:"segments"`
}

// Settings are the same for every language.
type Settings struct {
	Sampling
	Training      engine.Training
	Rounds, Beams int
}

// design is an experiment, decoded.
type design struct {
	Settings
	Languages []language
	// Unmeasured lists the languages that the spec declares and does not measure.
	Unmeasured []string
}

type options struct {
	Source    string     `yaml:"source"`
	Languages *spec.Node `yaml:"languages"`
	Measure   []string   `yaml:"measure"`
	Rounds    int        `yaml:"rounds"`
	Beams     int        `yaml:"beams"`
}

func defaults() (*options, Sampling, engine.Training) {
	sampling := Sampling{Seed: 1, Pairs: 4000, HeldOut: 0.1, Validation: 500, Test: 1000, Segments: rating.DefaultSegments}
	return &options{Source: "en", Rounds: 3, Beams: 1}, sampling, engine.DefaultTraining()
}

func decode(ctx context.Context, e *study.Experiment, translator *engine.Engine) (design, error) {
	o, sampling, training := defaults()
	if err := e.Decode(o, &sampling, &training); err != nil {
		return design{}, err
	}
	d := design{Settings: Settings{sampling, training, o.Rounds, o.Beams}}
	declared, err := o.Languages.Entries()
	if err := cmp.Or(err, d.check(e.Node)); err != nil {
		return d, err
	}
	if len(declared) == 0 {
		return d, o.Languages.Errorf("%s needs a language to translate into, such as `languages: {fr: {text: pairs.tsv}}`", e.Name)
	}
	measured, err := study.Pick(e, "measure", "language", &o.Measure, declared, func(n *spec.Node) string { return n.Key })
	if err != nil {
		return d, err
	}
	for _, node := range declared {
		if !slices.Contains(measured, node) {
			d.Unmeasured = append(d.Unmeasured, node.Key)
			continue
		}
		l, err := decodeLanguage(ctx, e, translator, node, o.Source, d.Settings)
		if err != nil {
			return d, err
		}
		d.Languages = append(d.Languages, l)
	}
	return d, nil
}

func (s Settings) checkEffort(node *spec.Node) error {
	for _, size := range s.Sizes {
		if err := cmp.Or(node.Within("sizes", size, 1, maxPairs), study.Distinct(node.At("sizes"), s.Sizes)); err != nil {
			return err
		}
	}
	return node.Within("epochs", s.Training.Epochs, 1, 1000)
}

func (s Settings) check(node *spec.Node) error {
	if !(s.HeldOut > 0 && s.HeldOut < 0.5) {
		return node.At("held-out").Errorf("held-out is %v; give a share above 0 and below 0.5", s.HeldOut)
	}
	if !(s.Training.LearningRate > 0 && s.Training.LearningRate <= 1) {
		return node.At("learning-rate").Errorf("learning-rate is %v; give a number above 0 and at most 1", s.Training.LearningRate)
	}
	return cmp.Or(
		node.Within("pairs", s.Pairs, 1, maxPairs),
		node.Within("validation", s.Validation, 1, maxPairs),
		node.Within("test", s.Test, 1, maxPairs),
		node.Within("segments", s.Segments, 1, maxPairs),
		node.Within("rounds", s.Rounds, 1, maxRounds),
		s.checkEffort(node),
		node.Within("batch", s.Training.Batch, 1, 4096),
		node.Within("beams", s.Beams, 1, mtspec.MaxBeams),
	)
}
