package design

import (
	"errors"
	"slices"
)

// ErrConfounded says that no level of the covariates has units of all the classes to train and to test on.
var ErrConfounded = errors.New("the covariates leave nothing to compare")

// strata splits each class's documents by stratum, and leaves out the strata that lack a class. Only classes
// are balanced so: a number is held constant by its learner, and several labels by their weights.
func (l *Layout) strata(members [][]int) (strata [][][]int) {
	if !l.stratified() {
		return [][][]int{members}
	}
	at := map[string]int{}
	for class, documents := range members {
		for _, i := range documents {
			stratum := l.Documents[i].Stratum
			if _, met := at[stratum]; !met {
				at[stratum], strata = len(strata), append(strata, make([][]int, len(members)))
			}
			strata[at[stratum]][class] = append(strata[at[stratum]][class], i)
		}
	}
	return slices.DeleteFunc(strata, func(stratum [][]int) bool { return smallest(stratum) == 0 })
}

func (l *Layout) stratified() bool {
	return l.Target == Class && len(l.Documents) > 0 && l.Documents[0].Stratum != ""
}

// Comparable returns how many of some classes' documents lie in strata that have them all, and how many there are.
func (l *Layout) Comparable(classes []string) (kept, of int) {
	members, _ := l.members(classes)
	for _, stratum := range l.strata(members) {
		kept += len(slices.Concat(stratum...))
	}
	return kept, len(slices.Concat(members...))
}
