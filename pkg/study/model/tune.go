package model

import (
	"slices"

	"github.com/isogloss/isogloss/pkg/spec"
)

// MaxCandidates limits the combinations of options that one model is tuned over.
const MaxCandidates = 100

// Candidate is one combination of the options that a model is tuned over.
type Candidate struct {
	Options []Option
	Learner Learner
}

// Option is a key of a model, with its value as the spec writes it.
type Option struct{ Key, Value string }

// candidates decodes each combination of the values under an entry's key tune. The last key
// changes fastest.
func (c Catalog) candidates(k Kind, entry *spec.Node) ([]Candidate, error) {
	keys, err := entry.At("tune").Entries()
	if err != nil || !entry.At("tune").Given() {
		return nil, err
	}
	if len(keys) == 0 {
		return nil, entry.At("tune").Errorf("tune takes options with the values to try, such as {c: [0.1, 1, 10]}")
	}
	nodes, candidates := []*spec.Node{entry}, []Candidate{{}}
	for _, key := range keys {
		if err := checkTuned(key, len(nodes)); err != nil {
			return nil, err
		}
		before, earlier := nodes, candidates
		nodes, candidates = nil, nil
		for i, node := range before {
			for _, value := range key.Items() {
				nodes = append(nodes, node.Replaced(key.Key, value))
				candidates = append(candidates, Candidate{Options: append(slices.Clip(earlier[i].Options), Option{key.Key, value.Text()})})
			}
		}
	}
	for i, node := range nodes {
		if candidates[i].Learner, err = k.Decode(&Declaration{Node: node, Inputs: c.Inputs}); err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

func checkTuned(key *spec.Node, combinations int) error {
	switch values := len(key.Items()); {
	case slices.Contains([]string{"kind", "name", "tune", "self-train", "self_train"}, key.Key):
		return key.Errorf("%s cannot be tuned; list one model for each value under `models`", key.Key)
	case values == 0 || key.IsMapping():
		return key.Errorf("%s takes the values to try, such as [0.1, 1, 10]", key.Key)
	case values*combinations > MaxCandidates:
		return key.Errorf("tune has more than %d combinations; try fewer values", MaxCandidates)
	}
	return nil
}
