package crossval

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

const defaultFolds = 10

// Options are the keys of every kind that cross-validates.
type Options struct {
	// Corpora and Features name some of the spec's. The default is all.
	Corpora  []string `yaml:"corpora"`
	Features []string `yaml:"features"`
	// Models lists the models: each a name, or a mapping with `kind` and its options.
	Models *spec.Node `yaml:"models" json:"-"`
	// Seeds each give one sample and one assignment of folds.
	Seeds    []int64 `yaml:"seeds"`
	Protocol `yaml:",inline"`
	// TestOn names another corpus to test on, or the part "dev".
	TestOn string `yaml:"test-on,omitempty"`
	// Variants maps names to changes of the protocol, each of which is run beside it.
	Variants *spec.Node `yaml:"variants" json:"-"`
	Curves   curves     `yaml:"curves,omitempty"`
	// By names fields of the corpus, for each of whose values the scores are given too.
	By []string `yaml:"by,omitempty"`
	// TopFeatures is the length of each ranked list.
	TopFeatures int `yaml:"top-features" range:"1,10000"`
}

// Protocol holds the choices that stand between a corpus and its predictions.
type Protocol struct {
	// Split is "auto", which takes a test part that the user gave and folds otherwise, or a way to split.
	Split string `yaml:"split" choices:"auto,folds,blocks,given"`
	// Folds is a number, or "each" to leave one unit out at a time.
	Folds design.FoldCount `yaml:"folds"`
	// Training is the most documents of a class that are trained on. The default is no limit.
	Training int `yaml:"training,omitempty" range:"0,1000000"`
	// TrainOn lists the parts that are trained on: train, and perhaps dev.
	TrainOn []string `yaml:"train-on" choices:"train,dev"`
	// Fit is "training", or "all" to let vocabulary and weights see the test documents.
	Fit string `yaml:"fit" choices:"training,all"`
	// Text is "unicode", or "unaccented" to strip accents.
	Text string `yaml:"text" choices:"unicode,unaccented"`
	// Lists says how word lists are matched: "folded" as the text is, or "as-written".
	Lists string `yaml:"lists" choices:"folded,as-written"`
	// Weighting turns counts into feature values.
	Weighting string `yaml:"weighting" choices:"$weightings"`
	// Covariates is "hold", to hold those of a corpus constant, or "ignore".
	Covariates string `yaml:"covariates,omitempty" choices:"hold,ignore"`
	// Documents stands in for the spec's, as a whole.
	Documents *spec.Node `yaml:"documents" json:"-"`
}

// Balance holds the further choices of a kind that compares classes.
type Balance struct {
	// Lengths is "equal", to shorten documents where cross-validated classes differ in length, or "whole".
	Lengths string `yaml:"lengths" choices:"equal,whole"`
	// Sampling balances the classes: "random", "windows", or "all" to take every document and weight them.
	Sampling string `yaml:"sampling" choices:"random,all,windows"`
}

// Defaults returns the options that a spec need not give.
func Defaults() Options {
	return Options{Seeds: []int64{1, 2, 3, 4, 5}, TopFeatures: 25, Protocol: Protocol{Split: "auto", Folds: defaultFolds,
		TrainOn: []string{"train"}, Fit: "training", Text: "unicode", Lists: "folded", Weighting: weighting.ZScore}}
}

func (p *Planner) checkOptions() (err error) {
	if p.cutting = p.Documents; p.Options.Documents.Given() {
		p.cutting, err = study.ReadDocuments(p.Options.Documents)
	}
	if !slices.Contains(p.Options.TrainOn, string(corpus.Train)) {
		err = cmp.Or(err, p.Node.At("train-on").Errorf("train-on is [train], or [train, dev] to add the development part"))
	}
	return cmp.Or(err, study.Distinct(p.Node.At("seeds"), p.Options.Seeds))
}

// Protocol returns how a corpus is split.
func (p *Planner) Protocol(c *source.Corpus) design.Protocol {
	o := p.Options
	d := design.Protocol{Split: o.Split, Folds: o.Folds, Sampling: p.Balance.Sampling, Documents: p.cutting, SpareTest: c.Presplit,
		TestOn: p.testPart, TrainOnDev: slices.Contains(o.TrainOn, string(corpus.Dev)), WholeLengths: p.Balance.Lengths == "whole", Training: o.Training,
		IgnoreCovariates: o.Covariates == "ignore" && c.Covariates != nil}
	if p.targetOf(c) != design.Class { // no sample could balance every label at once, and values need no balance
		d.Sampling = design.All
	}
	if p.testPart != corpus.Unassigned || o.Split == "auto" && c.Presplit {
		d.Split = design.Given
	} else if o.Split == "auto" {
		d.Split = design.Folds
	}
	return d
}

func (p *Planner) targetOf(c *source.Corpus) design.Target {
	if p.Target == design.Class && c.MultiLabel {
		return design.MultiLabel
	}
	return p.Target
}

// Settings returns how the experiment trains, a corpus aside.
func (p *Planner) Settings() train.Settings {
	o := p.Options
	return train.Settings{Target: p.Target, Weighting: o.Weighting, FitAll: o.Fit == "all",
		Reading: feature.Reading{Unaccented: o.Text == "unaccented", AsWritten: o.Lists == "as-written",
			Isolated: feature.NeedsIsolation(p.cutting)}}
}
