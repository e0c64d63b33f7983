package design

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// The ways to split.
const (
	// Folds is stratified cross-validation over units.
	Folds = "folds"
	// Blocks is cross-validation over contiguous stretches of each class.
	Blocks = "blocks"
	// Given trains on the corpus's training part and tests on its test part.
	Given = "given"
)

// The ways to balance classes.
const (
	// Random draws as many documents from each class as the smallest has.
	Random = "random"
	// Windows cuts each class into consecutive runs of that size, and takes every combination.
	Windows = "windows"
	// All takes every document, and leaves it to the learner to weight the classes equally.
	All = "all"
)

// Protocol says how a design is split.
type Protocol struct {
	Split     string
	Folds     FoldCount
	Sampling  string
	Documents DocumentSettings
	// SpareTest keeps the corpus's test part out of cross-validation.
	SpareTest bool
	// TestOn is the part that a given split tests on: corpus.Dev, or else the test part.
	TestOn corpus.Part `json:",omitempty"`
	// TrainOnDev adds the development part to the training part.
	TrainOnDev bool `json:",omitempty"`
	// WholeLengths lets the classes differ in length under cross-validation; see EvenLengths.
	WholeLengths bool
	// IgnoreCovariates takes all texts to be of one stratum.
	IgnoreCovariates bool `json:",omitempty"`
	// Training limits the training documents of each class; 0 takes all.
	Training int
}

// Layout is a corpus's documents with their folds, for one seed. Folds count from 0; under
// a given split, 0 is the training part, 1 the test part and 2 the development part.
type Layout struct {
	Protocol
	// Target is the design's. A document of several labels is sampled with its first.
	Target          Target
	Seed            int64
	Documents       []Document
	Warnings, Notes []string
}

// Arrange assigns texts to folds, and then makes documents of them.
func (d *Design) Arrange(protocol Protocol, seed int64) (*Layout, error) {
	if protocol.IgnoreCovariates {
		d = d.WithoutCovariates()
	}
	l := &Layout{Protocol: protocol, Target: d.Target, Seed: seed, Notes: slices.Clone(d.Notes)}
	var err error
	switch protocol.Split {
	case Given:
		l.Documents, err = l.given(d)
	case Blocks:
		l.Documents, err = l.blocks(d)
	default:
		l.Documents, err = l.folds(d)
	}
	if err != nil || protocol.Documents.Size() == 0 {
		return l, err
	}
	cutter, measure := Cutter{DocumentSettings: protocol.Documents, Tokens: d.tokens(), Seed: seed, paired: d.paired}, "sentences"
	if protocol.Documents.Tokens > 0 {
		measure = "tokens"
	}
	var loss Loss
	if l.Documents, loss = cutter.Cut(l.Documents); loss.Dropped > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("Cutting into documents of %d %s dropped %d of %d %[2]s, in ends of less than half a document.",
			protocol.Documents.Size(), measure, loss.Dropped, loss.Of))
	}
	if loss.Overlong > 0 {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%d sentences are each longer than two documents, and stay whole; "+
			"check that the texts have punctuation.", loss.Overlong))
	}
	return l, nil
}

func (d *Design) passage(t *text, fold int) Document {
	return Document{ID: t.ID, Label: t.Label, Value: t.value, Unit: t.unit, Stratum: t.Stratum, Fold: fold,
		version: t.version, partial: t.partial, Words: int(t.words), Sentences: d.numbers[t.from:t.to:t.to]}
}

// given keeps the test part whole, and leaves out of training whatever it shares with it.
func (l *Layout) given(d *Design) (passages []Document, err error) {
	testedTexts, testedGroups := map[int32]string{}, map[string]bool{}
	tested := cmp.Or(l.TestOn, corpus.Test)
	for _, t := range d.texts {
		if t.Part == tested {
			testedTexts[t.first], testedGroups[t.unit] = t.ID, true
		}
	}
	if len(testedTexts) == 0 && tested == corpus.Dev {
		return nil, errors.New("the corpus has no development part beside a test part; remove `test-on`, or give it `train`, `dev` and `test`")
	} else if len(testedTexts) == 0 {
		return nil, errors.New("the corpus has no test part; give it `train` and `test`, or use `split: folds`")
	}
	var repeats, kin, versions, groups []string
	named := map[string]bool{}
	for _, t := range d.texts {
		switch twin, repeated := testedTexts[t.first]; {
		case t.Part == tested:
			passages = append(passages, d.passage(&t, testFold))
		case t.Part == corpus.Test:
		case repeated:
			repeats = append(repeats, t.ID+" = "+twin)
		case !testedGroups[t.unit] && t.Part == corpus.Dev:
			passages = append(passages, d.passage(&t, devFold))
		case !testedGroups[t.unit]:
			passages = append(passages, d.passage(&t, trainingFold))
		case t.Pair != "" && !d.grouped:
			versions = append(versions, t.ID)
		case t.Group == "":
			kin = append(kin, t.ID)
		case !named[t.unit]:
			named[t.unit], groups = true, append(groups, t.unit)
		}
	}
	l.warnOf(repeats, "training texts copy or nearly copy a test text, and are left out of training")
	l.warnOf(kin, "training texts share much of their wording with a test text, or with others that do, and are left out of training")
	l.warnOf(versions, "training texts are of one pair with a test text, and are left out of training")
	l.warnOf(groups, "groups occur in both the training and the test part, and are left out of training")
	return passages, nil
}

func (l *Layout) warnOf(names []string, what string) {
	if len(names) > 0 {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%d %s: %s.", len(names), what, corpus.Some(names)))
	}
}

// crossValidated returns the texts that folds are made of. A repeat is left out unless
// it may stay with the text that it repeats.
func (l *Layout) crossValidated(d *Design, stays func(repeat, first *text) bool) (texts []*text) {
	var repeats []string
	texts, firsts := make([]*text, 0, len(d.texts)), make([]*text, len(d.texts))
	for i := range d.texts {
		t := &d.texts[i]
		if l.SpareTest && t.Part == corpus.Test || t.Part == corpus.Dev && !l.TrainOnDev {
			continue
		}
		if first := firsts[t.first]; first == nil {
			firsts[t.first] = t
		} else if !stays(t, first) {
			repeats = append(repeats, t.ID+" = "+first.ID)
			continue
		}
		texts = append(texts, t)
	}
	l.warnOf(repeats, "texts copy or nearly copy one that may lie in another fold, and are left out")
	return texts
}
