package design

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The folds of a given split.
const (
	trainingFold = iota
	testFold
	devFold
)

// InnerFolds is the number of folds that a training part is cut into to choose a model's options.
const InnerFolds = 5

func numbered(classes []string) map[string]int {
	at := make(map[string]int, len(classes))
	for class, label := range classes {
		at[label] = class
	}
	return at
}

// classOf returns a document's class. One of several labels is compared if all of them are.
func (l *Layout) classOf(d *Document, at map[string]int) (class int, compared bool) {
	if class, compared = at[d.Label]; compared || l.Target != MultiLabel {
		return class, compared
	}
	for _, label := range slices.Backward(strings.Split(d.Label, ",")) {
		if class, compared = at[label]; !compared {
			break
		}
	}
	return class, compared
}

// developed returns the development part's documents of some classes.
func (l *Layout) developed(classes []string) (rows []int) {
	at := numbered(classes)
	for i := range l.Documents {
		if _, compared := l.classOf(&l.Documents[i], at); compared && l.Documents[i].Fold == devFold {
			rows = append(rows, i)
		}
	}
	return rows
}

// Inner returns the splits on which a model's options are chosen: the development part
// if there is one, or else folds of the training part that keep its units whole. None
// holds a document of the test part.
func (s Split) Inner(documents []Document, random *rand.Rand) (inner []Split, onDev bool) {
	if len(s.Dev) > 0 {
		held := map[string]bool{}
		for _, row := range s.Dev {
			held[documents[row].Unit] = true
		}
		train := slices.DeleteFunc(slices.Clone(s.Train), func(row int) bool { return held[documents[row].Unit] })
		return []Split{{Sample: s.Sample, Fold: s.Fold, Train: train, Test: s.Dev}}, true
	}
	folds := assignInner(documents, s.Train, random)
	for fold := range InnerFolds {
		each := Split{Sample: s.Sample, Fold: s.Fold}
		for i, row := range s.Train {
			if folds[i] == fold {
				each.Test = append(each.Test, row)
			} else {
				each.Train = append(each.Train, row)
			}
		}
		if each.Test != nil {
			inner = append(inner, each)
		}
	}
	return inner, false
}

// assignInner gives each class's units to the folds in turn, and returns the fold of each row.
func assignInner(documents []Document, rows []int, random *rand.Rand) []int {
	folded := slices.ContainsFunc(rows, func(row int) bool { return documents[row].Fold != documents[rows[0]].Fold })
	folds, assigned, next := make([]int, len(rows)), map[string]int{}, map[string]int{}
	for _, i := range random.Perm(len(rows)) {
		d := documents[rows[i]]
		if d.Pooled && d.Unit == d.ID && folded { // the pooled documents of a class and a fold share texts
			d.Unit = fmt.Sprint(d.Label, "\x00", d.Fold)
		}
		if _, met := assigned[d.Unit]; !met {
			assigned[d.Unit] = next[d.Label] % InnerFolds
			next[d.Label]++
		}
		folds[i] = assigned[d.Unit]
	}
	return folds
}

// TestFold returns the [Split.Fold] in which a document may be tested, or 0 if it is only trained on.
func (l *Layout) TestFold(document int) int {
	fold := l.Documents[document].Fold
	if l.Split != Given {
		return fold + 1
	}
	if fold == testFold {
		return 1
	}
	return 0
}
