package attribute

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// devCalibrator holds out the corpus's development part, which often has other speakers than the
// training part even where no group says so. It returns no calibrator if that part lacks a class or has
// few units, or if it shares so many with the training part that half of that would be lost.
func (s *attributor) devCalibrator() calibrator {
	protocol := s.Design
	if !protocol.SpareTest {
		return calibrator{}
	}
	protocol.Split, protocol.TestOn = design.Given, corpus.Dev
	layout, err := s.base.Arrange(protocol, s.Seed)
	if err != nil { // there is no such part
		return calibrator{}
	}
	splits, err := layout.Splits(s.Classes)
	if err != nil { // a class is left with nothing to train on, or none is in that part
		return calibrator{}
	}
	var trained int
	for _, size := range layout.Sizes(s.Classes) {
		trained += size
	}
	held := &dataset{layout: &design.Layout{}, sentences: s.sentences}
	for _, row := range splits[0].Test {
		held.layout.Documents = append(held.layout.Documents, layout.Documents[row])
	}
	held.gatherUnits(s.Classes)
	var testable []*unit
	met := make([]bool, len(s.Classes))
	for i, u := range held.units {
		testable, met[u.class] = append(testable, &held.units[i]), true
	}
	offered := len(s.layout.Documents)
	if protocol.TrainOnDev {
		offered -= len(splits[0].Test)
	}
	if len(testable) < enoughUnits || slices.Contains(met, false) || 2*trained < offered {
		return calibrator{}
	}
	l := calibratorOf(testable, len(s.Classes))
	for _, row := range splits[0].Train {
		l.training, s.added = append(l.training, s.documents()), append(s.added, layout.Documents[row])
	}
	return l
}
