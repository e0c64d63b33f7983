package split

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

// Design says how a corpus is split.
type Design struct {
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
	// Several reads a label as a list. A document is then sampled with its first class.
	Several bool `json:",omitempty"`
	// WholeLengths lets the classes differ in length under cross-validation; see EvenLengths.
	WholeLengths bool
	// Training limits the training documents of each class; 0 takes all.
	Training int
}

// Layout is a corpus's documents with their folds, for one seed. Folds count from 0; under
// a given split, 0 is the training part, 1 the test part and 2 the development part.
type Layout struct {
	Design
	Seed            int64
	Documents       []Document
	Warnings, Notes []string
}

// Arrange assigns texts to folds, and then makes documents of them.
func (b *Base) Arrange(design Design, seed int64) (*Layout, error) {
	l := &Layout{Design: design, Seed: seed, Notes: slices.Clone(b.joined)}
	var err error
	switch design.Split {
	case Given:
		l.Documents, err = l.given(b)
	case Blocks:
		l.Documents, err = l.blocks(b)
	default:
		l.Documents, err = l.folds(b)
	}
	if err != nil || design.Documents.Size() == 0 {
		return l, err
	}
	cutter, measure := Cutter{DocumentSettings: design.Documents, Tokens: b.tokens(), Seed: seed}, "sentences"
	if design.Documents.Tokens > 0 {
		measure = "tokens"
	}
	var loss Loss
	if l.Documents, loss = cutter.Cut(l.Documents); loss.Dropped > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("Cutting into documents of %d %s dropped %d of %d %[2]s, in ends of less than half a document.",
			design.Documents.Size(), measure, loss.Dropped, loss.Of))
	}
	if loss.Overlong > 0 {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%d sentences are each longer than two documents, and stay whole; "+
			"check that the texts have punctuation.", loss.Overlong))
	}
	return l, nil
}

func (b *Base) passage(t *text, fold int) Document {
	return Document{ID: t.ID, Label: t.Label, Unit: t.unit, Fold: fold, Words: int(t.words), Sentences: b.numbers[t.from:t.to:t.to]}
}

// given keeps the test part whole, and leaves out of training whatever it shares with it.
func (l *Layout) given(b *Base) (passages []Document, err error) {
	testedTexts, testedGroups := map[int32]string{}, map[string]bool{}
	tested := cmp.Or(l.TestOn, corpus.Test)
	for _, t := range b.texts {
		if t.Part == tested {
			testedTexts[t.first], testedGroups[t.unit] = t.ID, true
		}
	}
	if len(testedTexts) == 0 && tested == corpus.Dev {
		return nil, errors.New("the corpus has no development part beside a test part; remove `test-on`, or give it `train`, `dev` and `test`")
	} else if len(testedTexts) == 0 {
		return nil, errors.New("the corpus has no test part; give it `train` and `test`, or use `split: folds`")
	}
	var repeats, kin, groups []string
	named := map[string]bool{}
	for _, t := range b.texts {
		switch twin, repeated := testedTexts[t.first]; {
		case t.Part == tested:
			passages = append(passages, b.passage(&t, testFold))
		case t.Part == corpus.Test:
		case repeated:
			repeats = append(repeats, t.ID+" = "+twin)
		case !testedGroups[t.unit] && t.Part == corpus.Dev:
			passages = append(passages, b.passage(&t, devFold))
		case !testedGroups[t.unit]:
			passages = append(passages, b.passage(&t, trainingFold))
		case t.Group == "":
			kin = append(kin, t.ID)
		case !named[t.unit]:
			named[t.unit], groups = true, append(groups, t.unit)
		}
	}
	l.warnOf(repeats, "training texts copy or nearly copy a test text, and are left out of training")
	l.warnOf(kin, "training texts share much of their wording with a test text, or with others that do, and are left out of training")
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
func (l *Layout) crossValidated(b *Base, stays func(repeat, first *text) bool) (texts []*text) {
	var repeats []string
	texts, firsts := make([]*text, 0, len(b.texts)), make([]*text, len(b.texts))
	for i := range b.texts {
		t := &b.texts[i]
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
