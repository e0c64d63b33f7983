package corpus

import "slices"

// OneSided returns the classes that only one side of a given split has: those of the test
// part alone, with their numbers of texts, and those that it lacks.
func (c *Corpus) OneSided() (untrained map[string]int, untested []string) {
	if !c.Presplit() {
		return nil, nil
	}
	tested, trained := map[string]int{}, map[string]bool{}
	for _, text := range c.Texts {
		if text.Part == Test {
			tested[text.Label]++
		} else if text.Part != Spare {
			trained[text.Label] = true
		}
	}
	untrained = map[string]int{}
	for _, label := range c.Classes() {
		if !trained[label] {
			untrained[label] = tested[label]
		}
	}
	return untrained, slices.DeleteFunc(c.Classes(), func(label string) bool { return tested[label] > 0 })
}

// Owners returns the text of each of the [Corpus.Sentences].
func (c *Corpus) Owners() (owners []*Text) {
	texts := c.Compared()
	for i := range texts {
		for range texts[i].Sentences {
			owners = append(owners, &texts[i])
		}
	}
	return owners
}
