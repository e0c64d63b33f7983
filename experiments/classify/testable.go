package classify

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/study/source"
)

// trainable returns the classes that a corpus has outside its test part, and counts the others.
func (p *planner) trainable(c *source.Corpus) []string {
	untrained := c.Root().Untrained
	var counted []string
	for _, label := range slices.Sorted(maps.Keys(untrained)) {
		counted = append(counted, fmt.Sprintf("%s (%d texts)", label, untrained[label]))
	}
	if counted != nil {
		p.Warnings = append(p.Warnings, fmt.Sprintf("Left out of the comparisons in %s, since only the test part has them: %s.",
			c.Name, corpus.Some(counted)))
	}
	return slices.DeleteFunc(slices.Clone(c.Classes), func(label string) bool { return untrained[label] > 0 })
}

// testable leaves out the comparisons of which a given test part has fewer than two classes,
// unless there are no others. A class that it lacks is still trained on in the larger ones.
func (p *planner) testable(c *source.Corpus) ([]study.Classes, error) {
	sets, err := p.comparisons(c)
	if c.Tested != nil {
		p.Warnings = append(p.Warnings, unsharedClasses(c)...)
	}
	untested, protocol := c.Root().Untested, p.Protocol(c)
	if err != nil || len(untested) == 0 || protocol.Split != design.Given || protocol.TestOn == corpus.Dev {
		return sets, err
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf("The test part of %s has no text of %s. "+
		"F1 is the mean over the classes that it has, and naming another counts as an error.", c.Name, corpus.Some(untested)))
	kept := slices.DeleteFunc(slices.Clone(sets), func(set study.Classes) bool {
		return len(slices.DeleteFunc(slices.Clone(set), func(label string) bool { return slices.Contains(untested, label) })) < 2
	})
	if len(kept) == 0 {
		return sets, nil
	}
	return kept, nil
}

func unsharedClasses(c *source.Corpus) []string {
	unshared := slices.DeleteFunc(slices.Clone(c.Tested.Classes), func(label string) bool { return slices.Contains(c.Classes, label) })
	if len(unshared) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out of the test on %s, since %s lacks them: %s.", c.Tested.Name, c.Name, corpus.Some(unshared))}
}
