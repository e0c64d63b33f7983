package design

import (
	"errors"
	"fmt"
	"slices"
)

// Split is one training part and its test part, as rising indices into a layout's documents.
type Split struct {
	Sample string
	// Fold counts from 1. A given split has only fold 1.
	Fold        int
	Train, Test []int
	// Dev is a given development part. Train may hold some of it, and Test holds none.
	Dev []int
}

// Splits returns the splits that compare some classes. Any class will do that has two units,
// or under a given split one in the training part: a test fold need not hold every class.
// A numeric target takes no classes.
func (l *Layout) Splits(classes []string) (splits []Split, err error) {
	if l.Target.Numeric() {
		classes = []string{""}
	}
	members, tested := l.members(classes)
	if err := l.checkFilled(members, classes); err != nil {
		return nil, err
	}
	samples := []sample{l.randomSample(members, classes)}
	if smallest(samples[0].members) == 0 {
		return nil, ErrConfounded
	}
	if l.Sampling == Windows && l.stratified() {
		return nil, errors.New("`sampling: windows` cannot hold covariates constant; use `sampling: random`, or set `covariates: ignore`")
	} else if l.Sampling == Windows {
		if samples, err = windows(members); err != nil {
			return nil, err
		}
	}
	for _, s := range samples {
		if l.Split == Given {
			splits = append(splits, Split{s.name, 1, l.training(s.members), tested, l.developed(classes)})
			continue
		}
		folds, err := l.crossValidate(s, classes)
		if err != nil {
			return nil, err
		}
		splits = append(splits, folds...)
	}
	if len(splits[0].Test) == 0 {
		return nil, fmt.Errorf("the test part has no documents%s; choose other `classes`, or smaller documents", l.of(classes...))
	}
	return splits, nil
}

// Balanced returns a training part that draws on the kept documents of all folds.
func (l *Layout) Balanced(classes []string, keep func(*Document) bool) ([]int, error) {
	members, _ := l.members(classes)
	for class := range members {
		members[class] = slices.DeleteFunc(members[class], func(i int) bool { return !keep(&l.Documents[i]) })
	}
	if err := l.checkFilled(members, classes); err != nil {
		return nil, err
	}
	return l.training(l.randomSample(members, classes).members), nil
}

func (l *Layout) checkFilled(members [][]int, classes []string) error {
	for class, documents := range members {
		if len(documents) == 0 && l.Unmatched(classes) > 0 {
			return ErrUnmatched
		} else if len(documents) == 0 {
			return fmt.Errorf("there are no documents%s to train on; %s", l.of(classes[class]), l.remedy())
		}
	}
	return nil
}

// members returns each class's documents that may be sampled, and a given test part's.
func (l *Layout) members(classes []string) (members [][]int, tested []int) {
	members = make([][]int, len(classes))
	for class, size := range l.Sizes(classes) {
		members[class] = make([]int, 0, size)
	}
	tested = l.eachMember(classes, func(class, i int) { members[class] = append(members[class], i) })
	return members, tested
}

func (l *Layout) eachMember(classes []string, visit func(class, i int)) (tested []int) {
	at, class, compared := numbered(classes), 0, false
	for i := range l.Documents {
		d := &l.Documents[i]
		if i == 0 || d.Label != l.Documents[i-1].Label {
			class, compared = l.classOf(d, at)
		}
		switch {
		case !compared:
		case l.Split == Given && d.Fold == testFold:
			tested = append(tested, i)
		case l.Split == Given && d.Fold == devFold && !l.TrainOnDev:
		case l.unmatched(d, classes):
		default:
			visit(class, i)
		}
	}
	return tested
}

// Sizes returns how many documents of each class may be sampled.
func (l *Layout) Sizes(classes []string) []int {
	sizes := make([]int, len(classes))
	l.eachMember(classes, func(class, _ int) { sizes[class]++ })
	return sizes
}

// of names some classes in a message, if the target has any.
func (l *Layout) of(classes ...string) string {
	switch {
	case l.Target.Numeric():
		return ""
	case len(classes) == 1:
		return fmt.Sprintf(" of class %q", classes[0])
	}
	return fmt.Sprintf(" of %q", classes)
}

func (l *Layout) remedy() string {
	remedy := "cut long texts with `documents: {tokens: 1000}`"
	if l.Protocol.Documents.Size() > 0 {
		remedy = fmt.Sprintf("make `documents` smaller than %d", l.Protocol.Documents.Size())
	}
	if l.Split == Given {
		remedy = "give it training texts whose groups and pairs are not in the test part, " + remedy
	}
	if l.Target.Numeric() {
		return remedy
	}
	return remedy + ", or leave the class out with `classes`"
}

func (l *Layout) crossValidate(s sample, classes []string) (splits []Split, err error) {
	folds, train := make([]int32, len(l.Documents)), make([][]int, len(classes))
	for i := range l.Documents {
		folds[i] = int32(l.Documents[i].Fold)
	}
	for class, documents := range s.members {
		train[class] = make([]int, 0, len(documents))
	}
	var test []int
	for fold := range int(l.Folds) {
		test = test[:0]
		for class, documents := range s.members {
			train[class] = train[class][:0]
			for _, i := range documents {
				if int(folds[i]) == fold {
					test = append(test, i)
				} else {
					train[class] = append(train[class], i)
				}
			}
			if len(train[class]) == 0 && l.stratified() {
				return nil, ErrConfounded
			} else if len(train[class]) == 0 && l.Unmatched(classes) > 0 {
				return nil, ErrUnmatched
			} else if len(train[class]) == 0 {
				return nil, fmt.Errorf("all documents%s come from one group, or one text and its copies, so none is left to train on; "+
					"add texts, %s", l.of(classes[class]), l.remedy())
			}
		}
		if len(l.strata(train)) == 0 {
			return nil, ErrConfounded
		}
		if slices.Sort(test); len(test) > 0 {
			splits = append(splits, Split{s.name, fold + 1, l.training(train), slices.Clone(test), nil})
		}
	}
	return splits, nil
}

// training evens the classes out once more, in each stratum. Without that, a held-out group would leave its
// own class the smallest, and labels that say nothing would score below chance.
func (l *Layout) training(members [][]int) (train []int) {
	taken, total := make([]bool, len(l.Documents)), 0
	for _, stratum := range l.strata(members) {
		most := (l.Training*len(stratum[0]) + len(members[0]) - 1) / max(1, len(members[0])) // the stratum's share of the limit
		for _, documents := range stratum {
			size := len(documents)
			if l.Sampling == Random {
				size = smallest(stratum)
			}
			if l.Training > 0 {
				size = min(size, most)
			}
			for _, i := range documents[:size] {
				taken[i] = true
			}
			total += size
		}
	}
	train = make([]int, 0, total)
	for i, is := range taken {
		if is {
			train = append(train, i)
		}
	}
	return train
}
