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

// Sampling says which pairs are drawn.
type Sampling struct {
	Seed int64 `yaml:"seed"`
	// Pairs is the most that a model is trained on.
	Pairs int `yaml:"pairs" range:"1,1000000"`
	// Sizes are the numbers of pairs on the curve by data size.
	Sizes []int `yaml:"sizes,omitempty" range:"1,1000000"`
	// HeldOut is the share of source sentences kept for validation, and again for testing.
	HeldOut float64 `yaml:"held-out"`
	// Validation and Test are the most pairs drawn from those shares, for each target.
	Validation int `yaml:"validation" range:"1,1000000"`
	Test       int `yaml:"test" range:"1,1000000"`
	// Segments is the size of the samples of general and of rated text.
	Segments int `yaml:"segments" range:"1,1000000"`
}

// Settings are the same for every language.
type Settings struct {
	Rounds   int `yaml:"rounds" range:"1,50"`
	Beams    int `yaml:"beams"`
	Sampling `yaml:",inline"`
	Training engine.Training `yaml:",inline"`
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
}

func defaults() (*options, *Settings) {
	sampling := Sampling{Seed: 1, Pairs: 4000, HeldOut: 0.1, Validation: 500, Test: 1000, Segments: rating.DefaultSegments}
	return &options{Source: "en"}, &Settings{Rounds: 3, Beams: 1, Sampling: sampling, Training: engine.DefaultTraining()}
}

func decode(ctx context.Context, e *study.Experiment, translator *engine.Engine) (design, error) {
	o, settings := defaults()
	if err := e.Decode(o, settings); err != nil {
		return design{}, err
	}
	d := design{Settings: *settings}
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
		l, err := decodeLanguage(ctx, e, translator, node, o.Source)
		if err != nil {
			return d, err
		}
		d.Languages = append(d.Languages, l)
	}
	return d, nil
}

func checkSizes(node *spec.Node, sizes []int) error {
	if len(sizes) == 0 {
		return nil
	}
	return study.Distinct(node.At("sizes"), sizes)
}

func (s Settings) check(node *spec.Node) error {
	if !(s.HeldOut > 0 && s.HeldOut < 0.5) {
		return node.At("held-out").Errorf("held-out is %v; give a share above 0 and below 0.5", s.HeldOut)
	}
	if !(s.Training.LearningRate > 0 && s.Training.LearningRate <= 1) {
		return node.At("learning-rate").Errorf("learning-rate is %v; give a number above 0 and at most 1", s.Training.LearningRate)
	}
	return cmp.Or(checkSizes(node, s.Sizes), node.Within("beams", s.Beams, 1, mtspec.MaxBeams))
}
