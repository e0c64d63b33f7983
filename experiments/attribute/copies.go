package attribute

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/design"
)

// leaveOutCopies takes what copies a text in question out of the layout and the outside authors' texts. A class
// that has nothing else is no candidate, unless predict is asked about its texts: that trains on them, and says so.
func (d *dataset) leaveOutCopies(a *attribution, known, asked []span) error {
	used := make([]bool, len(d.sentences.Documents))
	for _, each := range d.layout.Documents {
		for _, sentence := range each.Sentences {
			used[sentence] = true
		}
	}
	known = slices.DeleteFunc(slices.Clone(known), func(text span) bool {
		return !slices.ContainsFunc(text.sentences, func(sentence int32) bool { return used[sentence] })
	})
	known = append(known, d.outside...)
	copies, originals := findCopies(known, asked, d.sentences.Documents)
	var names []string
	copied := make([]bool, len(used))
	for k, text := range known {
		if copies[k] {
			names = append(names, text.ID)
			for _, sentence := range text.sentences {
				copied[sentence] = true
			}
		}
	}
	if names == nil {
		return nil
	}
	isCopied := func(sentence int32) bool { return copied[sentence] }
	kept := slices.DeleteFunc(slices.Clone(d.layout.Documents), func(each design.Document) bool {
		return slices.ContainsFunc(each.Sentences, isCopied)
	})
	lost := slices.DeleteFunc(slices.Clone(d.classes), func(label string) bool {
		return slices.ContainsFunc(kept, func(each design.Document) bool { return each.Label == label })
	})
	if len(lost) > 0 && !a.Disputed {
		d.noteCopies("the model was trained on this text, as %s; make it `disputed` to leave it out", known, originals)
		return nil
	}
	d.noteCopies("the model was not trained on this text's copy or source, %s", known, originals)
	d.layout.Documents = kept
	d.outside = slices.DeleteFunc(d.outside, func(text span) bool { return slices.ContainsFunc(text.sentences, isCopied) })
	d.classes = slices.DeleteFunc(slices.Clone(d.classes), func(label string) bool { return slices.Contains(lost, label) })
	warning := fmt.Sprintf("Known texts that share much of their wording with a text in question are not trained on: %s.", corpus.Some(names))
	if len(lost) > 0 {
		warning += fmt.Sprintf(" That leaves no text of %s.", corpus.Some(lost))
	}
	if len(d.classes) < 2 {
		return errors.New(warning + " Attribution needs two classes to choose from; add other texts of theirs")
	}
	d.layout.Warnings = append(d.layout.Warnings, warning)
	return nil
}

func (d *dataset) noteCopies(format string, known []span, originals []int) {
	for i, k := range originals {
		if k >= 0 {
			d.copyNotes[i] = fmt.Sprintf(format, known[k].ID)
		}
	}
}
