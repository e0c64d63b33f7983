package source

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/files"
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
	joined.ProvideLater([]any{c, other, c.reading.MatchCase || other.reading.MatchCase}, func(ctx context.Context) (*corpus.Corpus, error) {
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
			both.Texts = withTestPart(own, theirs, other.Name, c.reading.MatchCase || other.reading.MatchCase)
		}
		return &both, nil
	})
	return joined
}

// withTestPart puts another corpus's texts in the place of a corpus's own test part.
func withTestPart(own, theirs *corpus.Corpus, name string, matchCase bool) []corpus.Text {
	texts := slices.DeleteFunc(slices.Clone(own.Compared()), func(text corpus.Text) bool { return text.Part == corpus.Test })
	// Two files may spell one speaker in two ways.
	groups, pairs := spellings{}, spellings{}
	for _, text := range texts {
		groups.add(text.Group)
		pairs.add(text.Pair)
	}
	whole := !theirs.Presplit()
	for _, text := range theirs.Compared() {
		if !whole && text.Part != corpus.Test {
			continue
		}
		text.ID, text.Part = name+"/"+text.ID, corpus.Test
		if !matchCase {
			text.Group, text.Pair = groups.usual(text.Group), pairs.usual(text.Pair)
		}
		if strings.HasPrefix(text.Pair, files.LinePairs+" ") {
			text.Pair = name + "/" + text.Pair // other files have other lines
		}
		texts = append(texts, text)
	}
	return texts
}

// spellings holds values by their folded form.
type spellings map[string]string

func (s spellings) add(value string) { s[files.FoldValue(value)] = value }

func (s spellings) usual(value string) string { return cmp.Or(s[files.FoldValue(value)], value) }
