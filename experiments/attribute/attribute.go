// Package attribute is the experiment kind that says who wrote a corpus's disputed texts, and
// the code behind the command predict.
//
// An attribution is one feature set and model. It trains on the known texts, less any copies of the disputed
// ones, and scores those. Held-out passages of the same length turn the scores into probabilities. Three checks
// may then withhold the label: that the text is in the corpus's language, that it is as like the class as the
// class's own texts are, and that the class beats any outside authors.
package attribute

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/learn/weighting"
	"github.com/isogloss/isogloss/internal/study/train"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

type options struct {
	// Corpora names the corpora. The default is all that have disputed texts.
	Corpora []string `yaml:"corpora"`
	// Features names the feature sets. The default is all.
	Features []string `yaml:"features"`
	// Models lists classifiers, as in classify. The default is cosine-delta.
	Models *spec.Node `yaml:"models"`
	// Candidates names the classes that a text may belong to. The default is all.
	Candidates []string `yaml:"candidates,omitempty"`
	// Weighting turns counts into feature values, as in classify.
	Weighting string `yaml:"weighting" choices:"$weightings"`
	// Documents says how the known texts are cut for training. It stands in for the spec's.
	Documents *spec.Node `yaml:"documents"`
	// Closed names a class for every text, even where none fits.
	Closed bool `yaml:"closed"`
	// Window is the number of words in a window of the rolling attribution. By default it is
	// 5000, or a fifth of a shorter text.
	Window int `yaml:"window,omitempty"`
	// Impostors names a corpus of outside authors. A candidate is then named only if it beats them.
	Impostors *spec.Node `yaml:"impostors"`
	// Distance is the one that the impostors method takes.
	Distance string `yaml:"distance" choices:"$distances"`
	// Rounds is the number of rounds of the impostors method; 0 leaves it out.
	Rounds int   `yaml:"rounds" range:"0,10000"`
	Seed   int64 `yaml:"seed"`
}

func read(ctx context.Context, e *study.Experiment) (o *options, s Settings, err error) {
	o = defaults()
	if err := e.Decode(o); err != nil {
		return nil, s, err
	}
	s = Settings{Training: train.Settings{Weighting: o.Weighting}, Seed: o.Seed, Closed: o.Closed}
	documents := e.Documents
	errs := make([]error, 5)
	if o.Documents.Given() {
		documents, errs[0] = study.ReadDocuments(o.Documents)
	}
	s.Corpora, errs[1] = e.PickCorpora(&o.Corpora)
	s.Sets, errs[2] = e.PickFeatures(&o.Features)
	s.Models, errs[3] = e.Models.ReadAll(e.Node, "models", "cosine-delta")
	s.impostors = impostors{Distance: o.Distance, Rounds: o.Rounds}
	if o.Impostors.Given() {
		errs[4] = s.impostors.readOutside(ctx, e, o.Impostors)
		s.Corpora = slices.DeleteFunc(s.Corpora, func(c *source.Corpus) bool { return c == s.impostors.corpus })
		if errs[4] == nil && len(s.Corpora) == 0 {
			errs[4] = o.Impostors.Errorf("the impostors must be another corpus than the candidates'; add one under `corpora`")
		}
	}
	s.Design = func(c *source.Corpus) design.Protocol {
		return design.Protocol{Documents: documents, SpareTest: c.Presplit}
	}
	s.Classes = func(c *source.Corpus) ([]string, error) { return candidates(e.Node.At("candidates"), o.Candidates, c) }
	return o, s, cmp.Or(append(errs, e.Node.Within("window", cmp.Or(o.Window, defaultWindow), minWindow, 1_000_000))...)
}

func candidates(node *spec.Node, named []string, c *source.Corpus) ([]string, error) {
	for i, name := range named {
		if !slices.Contains(c.Classes, name) {
			return nil, node.Item(i).Unknown("class", name, c.Classes)
		}
	}
	if !node.Given() {
		named = c.Classes
	}
	return slices.Compact(slices.Sorted(slices.Values(named))), nil
}

func defaults() *options {
	return &options{Weighting: weighting.ZScore, Distance: "cosine-delta", Rounds: 100, Seed: 1}
}

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "attribute", Options: []any{defaults()}, Plan: planExperiment, Predict: predict}
}

func planExperiment(ctx context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	o, s, err := read(ctx, e)
	if err != nil {
		return none, err
	}
	s.Corpora = slices.DeleteFunc(s.Corpora, func(c *source.Corpus) bool { return len(c.Disputed) == 0 })
	if len(s.Corpora) == 0 {
		return none, e.Node.Errorf("%s has no texts to attribute; give a corpus `disputed: FOLDER`, or name files to `isogloss predict`", e.Name)
	}
	var attributions []task.Of[findings]
	s.disputed = true
	for _, c := range s.Corpora {
		planned, err := s.attributions(e, c, c.Disputed)
		if err != nil {
			return none, err
		}
		for _, a := range planned {
			a.Window, a.Quotations = o.Window, e.Quotations
			attributions = append(attributions, a.plan(e.Name))
		}
	}
	e.Steps = []string{"attribute the disputed texts, whole and in windows", fmt.Sprintf("%d rounds of impostors", o.Rounds)}
	e.Method = s.method()
	definition := task.Definition{Name: e.Name + ": tables and figures", Params: o.Closed}
	return task.Gather(definition, attributions, func(found []findings) (results.Output, error) {
		output, err := gather(found)
		output.Method = o.checks(found)
		return output, err
	}), nil
}

func predict(ctx context.Context, e *study.Experiment, question study.Question) (task.Of[results.Output], error) {
	_, s, err := read(ctx, e)
	if err != nil {
		return task.Of[results.Output]{}, err
	}
	return s.Answer(e, question)
}
