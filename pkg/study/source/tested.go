package source

import (
	"context"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// TestedOn returns a corpus of c's texts and then another's, to train on the one and test on
// the other.
//
// If the two are aligned, all their texts are shared. The result then has c's outline and
// original, so that it gets c's folds, and a test document is read from the second half.
// Otherwise the other's texts are the test part: its own test part, or else all of them.
func (c *Corpus) TestedOn(other *Corpus) *Corpus {
	joined := c.sibling()
	joined.Trained, joined.Tested, joined.Needs = c, other, slices.Concat(c.Needs, other.Needs)
	joined.Tagged, joined.Synthetic = c.Tagged && other.Tagged, c.Synthetic || other.Synthetic
	joined.Lemmatised = c.Lemmatised && other.Lemmatised
	aligned := c.Root() == other.Root()
	if aligned {
		joined.Original = c
	} else {
		joined.Presplit, joined.Lone, joined.MultiLabel = true, nil, c.MultiLabel || other.MultiLabel
		joined.Untrained, joined.Untested = c.Root().Untrained, nil
		for _, label := range c.Classes {
			if joined.Untrained[label] == 0 && !slices.Contains(other.Classes, label) {
				joined.Untested = append(joined.Untested, label)
			}
		}
	}
	joined.ProvideLater([]any{c, other}, func(ctx context.Context) (*corpus.Corpus, error) {
		own, err := c.Load(ctx)
		if err != nil {
			return nil, err
		}
		theirs, err := other.Load(ctx)
		if err != nil {
			return nil, err
		}
		both := *own
		if both.Texts = slices.Concat(own.Texts, theirs.Texts); !aligned {
			both.Texts = withTestPart(own, theirs, other.Name)
		}
		return &both, nil
	})
	return joined
}

// withTestPart puts another corpus's texts in the place of a corpus's own test part.
func withTestPart(own, theirs *corpus.Corpus, name string) []corpus.Text {
	texts := slices.DeleteFunc(slices.Clone(own.Compared()), func(text corpus.Text) bool { return text.Part == corpus.Test })
	whole := !theirs.Presplit()
	for _, text := range theirs.Compared() {
		if whole || text.Part == corpus.Test {
			text.ID, text.Part = name+"/"+text.ID, corpus.Test
			texts = append(texts, text)
		}
	}
	return texts
}
