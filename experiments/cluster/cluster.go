// Package cluster is the experiment kind that shows which texts are alike: by their distances,
// in trees and on maps. It needs no labels, and where there are some it only checks itself by them.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/feature"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// By default a consensus's trees take ten steps up to this many features or the set's own number.
const (
	consensusSteps    = 10
	consensusFeatures = 1000
	maxConsensusSteps = 100
)

type options struct {
	// Corpora names the corpora, each of which gets its own trees. The default is all.
	Corpora []string `yaml:"corpora"`
	// Features names the feature sets. The default is all.
	Features []string `yaml:"features"`
	// Distances lists some of delta, cosine-delta, eder, argamon and minmax.
	Distances []string `yaml:"distances" choices:"$distances"`
	// By says what a leaf is made of: a text, or all texts of a group or a class.
	By string `yaml:"by" choices:"text,group,class"`
	// Documents cuts those into samples. It stands in for the spec's; {} keeps them whole.
	Documents *spec.Node `yaml:"documents" json:"-"`
	// Consensus lists the numbers of features that the bootstrap's trees take in turn. The default is 100, 200, … 1000.
	Consensus []int `yaml:"consensus,omitempty" range:"2,10000"`
	// Show lists the figures to draw: tree, consensus, mds and pca.
	Show []string `yaml:"show" choices:"tree,consensus,mds,pca"`
	// Seed draws the bootstrap's samples.
	Seed int64 `yaml:"seed"`
}

func figureKinds() []string { return []string{"tree", "consensus", "mds", "pca"} }

// analysis is all that is found with one feature set in one corpus. It is a task's parameter.
type analysis struct {
	Distances, Show []string
	Consensus       []int
	Leaves          leafSettings
	Set             string
	Heading         string
	Corpus          *source.Corpus
	Family          *study.Family
	// ConsensusRates has more features, if the consensus needs them.
	Rates, ConsensusRates *feature.Rates
	Seed                  int64
}

func defaults() *options {
	return &options{Distances: []string{"cosine-delta"}, By: "text", Show: figureKinds(), Seed: 1}
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "cluster", Options: []any{defaults()}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o, leaves, err := readOptions(e)
	if err != nil {
		return none, err
	}
	corpora, corporaErr := e.PickCorpora(&o.Corpora)
	sets, setsErr := e.PickFeatures(&o.Features)
	if err := cmp.Or(corporaErr, setsErr); err != nil {
		return none, err
	}
	var analyses []task.Of[findings]
	for _, c := range corpora {
		if o.By == "class" && leaves.Samples.Size() == 0 && len(c.Classes) > 0 && len(c.Classes) < minLeaves && c.Classes[0] != "" {
			return none, e.Node.At("by").Errorf("a tree needs %d leaves, and corpus %s has %d classes; add texts of another, write `by: group`, "+
				"or cut them into samples with `documents: {tokens: 5000}`", minLeaves, c.Name, len(c.Classes))
		}
		leaves.Disputed = len(c.Disputed)
		all := c.Extended(c.Disputed)
		for _, set := range sets {
			s := &analysis{Distances: o.Distances, Show: o.Show, Consensus: o.Consensus, Leaves: leaves, Set: set.Name,
				Heading: c.Heading(set.Heading()), Corpus: all, Family: e.Alone(c), Seed: o.Seed}
			if s.Rates, err = e.Features.BindRates(set, all, 0); err != nil {
				return none, err
			}
			most := slices.Max(append(slices.Clone(o.Consensus), consensusFeatures))
			if s.ConsensusRates, err = e.Features.BindRates(set, all, most); err != nil {
				return none, err
			}
			definition := task.Definition{Name: fmt.Sprintf("%s: %s in %s", e.Name, set.Name, c.Name), Params: s,
				Needs: slices.Concat(c.Needs, all.Needs, s.Rates.Needs(), s.ConsensusRates.Needs())}
			analyses = append(analyses, task.New(definition, s.run))
		}
	}
	e.Steps = []string{strings.Join(o.Distances, ", "), "Ward's trees, and their consensus over bootstrap samples of the texts"}
	e.Method = "Relative frequencies, by " + o.By + ", were compared by the distance " + strings.Join(o.Distances, " and ") +
		" and clustered by Ward's method [@ward1963]."
	if slices.Contains(o.Show, "consensus") {
		e.Method += " A consensus tree took its support from bootstrap samples of the texts."
	}
	return task.Gather(task.Definition{Name: e.Name + ": tables"}, analyses, gather), nil
}

func readOptions(e *study.Experiment) (o *options, leaves leafSettings, err error) {
	o = defaults()
	if err := e.Decode(o); err != nil {
		return nil, leaves, err
	}
	if leaves = (leafSettings{By: o.By, Samples: e.Documents, Inherited: !o.Documents.Given()}); o.Documents.Given() {
		leaves.Samples, err = study.ReadDocuments(o.Documents)
	} else if o.By != "text" {
		leaves.Samples = design.DocumentSettings{}
	}
	errs := []error{err, study.Distinct(e.Node.At("distances"), o.Distances)}
	if node := e.Node.At("consensus"); node.Given() && (len(o.Consensus) < 3 || len(o.Consensus) > maxConsensusSteps) {
		errs = append(errs, node.Errorf("consensus lists from 3 to %d numbers of features, such as [100, 200, 300]", maxConsensusSteps))
	} else if node.Given() {
		errs = append(errs, study.Distinct(node, o.Consensus))
	}
	return o, leaves, cmp.Or(errs...)
}
