// Package classify is the experiment kind that asks whether a classifier can tell classes
// apart, by which features, and how surely.
//
// Its options expand into conditions: a corpus, a feature set, a model and a protocol. One
// task runs a condition for one comparison and one seed, and gives its predictions. A last
// task derives every score, table and figure from those.
package classify

import (
	"cmp"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/split"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

const (
	defaultFolds    = 10
	maxPermutations = 100_000
)

type options struct {
	// Corpora and Features name some of the spec's. The default is all.
	Corpora  []string `yaml:"corpora"`
	Features []string `yaml:"features"`
	// Models lists the classifiers: each a name, or a mapping with `kind` and its options.
	Models *spec.Node `yaml:"models" json:"-"`
	// Classes lists the comparisons: pairs, all, or lists of labels.
	Classes study.Comparisons `yaml:"classes"`
	// Seeds each give one sample and one assignment of folds.
	Seeds []int64 `yaml:"seeds"`
	// Preset gives the protocol's keys their defaults: "default" or "released".
	Preset   string   `yaml:"protocol"`
	Protocol protocol `yaml:",inline"`
	// TestOn names another corpus to test on, or the part "dev".
	TestOn string `yaml:"test-on,omitempty"`
	// F1 is how the classes' scores are averaged: "macro" or "weighted".
	F1 string `yaml:"f1"`
	// Permutations is the number of runs with permuted labels; 0 leaves that test out.
	Permutations int `yaml:"permutations"`
	// Variants maps names to changes of the protocol, each of which is run beside it.
	Variants *spec.Node `yaml:"variants" json:"-"`
	Curves   curves     `yaml:"curves,omitempty"`
	// Show lists the kinds of figure to draw.
	Show []string `yaml:"show"`
	// TopFeatures is the length of each class's ranked list.
	TopFeatures int `yaml:"top-features"`
}

// protocol holds the choices that stand between a corpus and its predictions.
type protocol struct {
	// Split is "auto", which takes a test part that the user gave and folds otherwise,
	// or a way to split.
	Split string `yaml:"split"`
	// Folds is a number, or "each" to leave one unit out at a time.
	Folds split.FoldCount `yaml:"folds"`
	// Lengths is "equal", to shorten documents where cross-validated classes differ in length, or "whole".
	Lengths string `yaml:"lengths"`
	// Sampling balances the classes: "random", "windows", or "all" to take every document and weight them.
	Sampling string `yaml:"sampling"`
	// Training is the most documents of a class that are trained on. The default is no limit.
	Training int `yaml:"training,omitempty"`
	// TrainOn lists the parts that are trained on: train, and perhaps dev.
	TrainOn []string `yaml:"train-on"`
	// Fit is "training", or "all" to let vocabulary and weights see the test documents.
	Fit string `yaml:"fit"`
	// Text is "unicode", or "unaccented" to strip accents.
	Text string `yaml:"text"`
	// Lists says how word lists are matched: "folded" as the text is, or "as-written".
	Lists string `yaml:"lists"`
	// Weighting turns counts into feature values.
	Weighting string `yaml:"weighting"`
	// Documents stands in for the spec's, as a whole.
	Documents *spec.Node `yaml:"documents" json:"-"`

	cutting split.DocumentSettings
}

// curves lists the values to try for each setting that a score is plotted against.
type curves struct {
	// Tokens is the length of documents; Documents, their number in each training class.
	Tokens    []int `yaml:"tokens,omitempty"`
	Documents []int `yaml:"documents,omitempty"`
	Top       []int `yaml:"top,omitempty"`
}

func figureKinds() []string { return []string{"scores", "confusion", "weights", "pca"} }

func readOptions(e *study.Experiment) (*options, error) {
	o := &options{Classes: e.Scaled("pairs", "all"), Seeds: []int64{1, 2, 3, 4, 5}, Preset: "default", F1: "macro",
		Show: figureKinds(), TopFeatures: 25, Protocol: protocol{Split: "auto", Folds: defaultFolds, Sampling: split.Random,
			TrainOn: []string{"train"}, Lengths: "equal", Fit: "training", Text: "unicode", Lists: "folded", Weighting: weighting.ZScore}}
	if err := o.applyPreset(e); err != nil {
		return nil, err
	}
	o.Protocol.cutting = e.Documents
	if err := e.Decode(o); err != nil {
		return nil, err
	}
	errs := []error{
		e.Node.OneOf("f1", o.F1, "macro", "weighted"),
		study.Distinct(e.Node.At("seeds"), o.Seeds),
		e.Node.Within("permutations", o.Permutations, 0, maxPermutations),
		e.Node.Within("top-features", o.TopFeatures, 1, 10_000),
		o.Protocol.check(e.Node),
	}
	for _, kind := range o.Show {
		errs = append(errs, e.Node.OneOf("show", kind, figureKinds()...))
	}
	return o, cmp.Or(errs...)
}

// check validates the keys that a node has set, and reads its documents.
func (p *protocol) check(node *spec.Node) (err error) {
	if p.Documents.Given() {
		p.cutting, err = study.ReadDocuments(p.Documents)
	}
	for _, part := range p.TrainOn {
		err = cmp.Or(err, node.OneOf("train-on", part, string(corpus.Train), string(corpus.Dev)))
	}
	if !slices.Contains(p.TrainOn, string(corpus.Train)) {
		err = cmp.Or(err, node.At("train-on").Errorf("train-on is [train], or [train, dev] to add the development part"))
	}
	return cmp.Or(err,
		node.OneOf("split", p.Split, "auto", split.Folds, split.Blocks, split.Given),
		node.Within("training", p.Training, 0, feature.MaxTop),
		node.OneOf("lengths", p.Lengths, "equal", "whole"),
		node.OneOf("sampling", p.Sampling, split.Random, split.All, split.Windows),
		node.OneOf("fit", p.Fit, "training", "all"),
		node.OneOf("text", p.Text, "unicode", "unaccented"),
		node.OneOf("lists", p.Lists, "folded", "as-written"),
		node.OneOf("weighting", p.Weighting, weighting.Names()...))
}

func (p protocol) design(c *source.Corpus) split.Design {
	d := split.Design{Split: p.Split, Folds: p.Folds, Sampling: p.Sampling, Documents: p.cutting, SpareTest: c.Presplit, WholeLengths: p.Lengths == "whole"}
	d.Training, d.TrainOnDev = p.Training, slices.Contains(p.TrainOn, string(corpus.Dev))
	if c.MultiLabel { // no sample could balance every label at once
		d.Several, d.Sampling = true, split.All
	}
	if p.Split == "auto" {
		if d.Split = split.Folds; c.Presplit {
			d.Split = split.Given
		}
	}
	return d
}

func (p protocol) settings(d split.Design) train.Settings {
	return train.Settings{Weighting: p.Weighting, FitAll: p.Fit == "all", WeighClasses: d.Sampling == split.All, Several: d.Several,
		Reading: feature.Reading{Unaccented: p.Text == "unaccented", AsWritten: p.Lists == "as-written"}}
}
