// Package ratings is the experiment kind for human judgements. It writes a blinded sheet
// for raters and, once the spec names filled sheets, gives their results and agreement.
package ratings

import (
	"cmp"
	"context"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/mt/rating"
	"github.com/isogloss/isogloss/internal/study/mtspec"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/run/task"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/spec/input"
	"github.com/isogloss/isogloss/pkg/study"
)

type options struct {
	// Title, if set, heads the figure.
	Title    string `yaml:"title,omitempty"`
	Language string `yaml:"language,omitempty"`
	// Segments is the size of the sample.
	Segments int `yaml:"segments" range:"1,1000000"`
	// Encoding is that of the filled sheets.
	Encoding string `yaml:"encoding,omitempty"`
	Seed     int64  `yaml:"seed"`
}

type nodes struct {
	// Source defaults to the English of newstest2011 and 2012, unless the systems' files hold it.
	Source  *spec.Node `yaml:"source"`
	Systems *spec.Node `yaml:"systems"`
	// Key stands in for Source and Systems where the sheet was made before.
	Key    *spec.Node `yaml:"key"`
	Sheets *spec.Node `yaml:"sheets"`
	// Matrices are numeric ratings from elsewhere, of which only the agreement is given.
	Matrices *spec.Node `yaml:"matrices"`
}

// survey is a checked experiment, and its task's parameters.
type survey struct {
	Options  options
	Source   mtspec.Text
	Systems  mtspec.Systems
	Key      input.File
	Sheets   []input.File
	Matrices []matrix
}

func defaults() *options { return &options{Segments: rating.DefaultSegments, Seed: 1} }

// Kind returns the kind.
func Kind() study.Kind {
	return study.Kind{Name: "ratings", Options: []any{defaults(), &nodes{}}, Plan: planExperiment}
}

func planExperiment(_ context.Context, e *study.Experiment) (none task.Of[results.Output], err error) {
	s, n := &survey{Options: *defaults()}, &nodes{}
	if err := e.Decode(&s.Options, n); err != nil {
		return none, err
	}
	if err := s.check(e.Node, n); err != nil {
		return none, err
	}
	if err := cmp.Or(s.resolveItems(e, n), s.resolveSheets(e, n.Sheets), s.resolveMatrices(e, n.Matrices)); err != nil {
		return none, err
	}
	e.Steps = []string{"sample segments", "blind and shuffle", "read the filled sheets", "shares and agreement"}
	e.Method = "Translations were drawn for blind rating, in random order. No ratings were read."
	if n.Sheets.Given() || n.Matrices.Given() {
		e.Method = "Human ratings were read, and the raters' agreement was measured by Krippendorff's alpha."
	}
	return task.New(task.Definition{Name: e.Name + ": ratings", Params: s}, s.run), nil
}

func (s *survey) check(node *spec.Node, n *nodes) error {
	switch {
	case n.Key.Given() && (n.Systems.Given() || n.Source.Given() || !n.Sheets.Given()):
		return n.Key.Errorf("key goes with sheets, in place of source and systems")
	case !n.Key.Given() && !n.Systems.Given() && (n.Sheets.Given() || !n.Matrices.Given()):
		return node.Errorf("ratings need systems, as in {generic: output.fr}, or the key of a sheet that was made before")
	}
	if err := textfile.CheckEncoding(s.Options.Encoding); err != nil {
		return node.At("encoding").Errorf("%v", err)
	}
	return nil
}

func (s *survey) resolveItems(e *study.Experiment, n *nodes) (err error) {
	if n.Key.Given() {
		s.Key, err = e.Inputs.Resolve(n.Key)
	}
	if !n.Systems.Given() {
		return err
	}
	languages := mtspec.Languages{Target: s.Options.Language}
	if s.Systems, err = mtspec.DecodeSystems(n.Systems, e.Inputs, languages); err != nil {
		return err
	}
	if n.Source.Given() {
		s.Source, err = mtspec.DecodeSegments(n.Source, e.Inputs, languages)
	} else if !s.Systems.HoldSource() {
		s.Source, err = newstest(e)
	}
	return err
}

func newstest(e *study.Experiment) (text mtspec.Text, err error) {
	for _, name := range []string{"newstest2011.eng", "newstest2012.eng"} {
		files, err := e.Inputs.Dataset(e.Node, "wmt-newstest/"+name)
		if err != nil {
			return nil, err
		}
		text = append(text, mtspec.Part{Target: files[0]})
	}
	return text, nil
}

func (s *survey) run(context.Context) (output results.Output, err error) {
	var judged []judgements
	items, err := s.items(&output)
	if err == nil && items != nil {
		judged, err = s.addRatings(&output, items)
	}
	if err != nil {
		return output, err
	}
	for _, m := range s.Matrices {
		own, err := m.read(s.Options.Encoding)
		if err != nil {
			return output, err
		}
		judged = append(judged, own)
	}
	addAgreement(&output, judged)
	return output, nil
}
