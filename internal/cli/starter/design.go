package starter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/corpus"
)

const (
	// documentWords is the usual size of a sample in stylometry, and the dialect paper's.
	documentWords = 2000
	// pooledWords is the size to which short paired texts are joined.
	pooledWords = 500
	// A class with a handful of texts is small beside one with plenty.
	handful, plenty = 5, 10
	// fewestLeaves is the number of texts from which a tree says anything.
	fewestLeaves = 3
)

// size returns how many of the class's texts can be compared.
func (c class) size() int {
	return c.texts[corpus.Unassigned] + c.texts[corpus.Train] + c.texts[corpus.Test]
}

// usable returns the classes that can be both trained and tested on. A handful of
// texts beside larger classes is left out: balancing would shrink the others to it.
func (d *Draft) usable() []class {
	lone, presplit := d.Corpus.LoneClasses(), d.Corpus.Presplit()
	usable := slices.DeleteFunc(slices.Clone(d.classes), func(c class) bool {
		if presplit {
			return c.texts[corpus.Train] == 0 || c.texts[corpus.Test] == 0
		}
		return c.size() == 0 || slices.Contains(lone, c.label)
	})
	smallerThan := func(texts int) func(class) bool { return func(c class) bool { return c.size() < texts } }
	if large := slices.DeleteFunc(slices.Clone(usable), smallerThan(plenty)); len(large) >= 2 && !long(usable) {
		return slices.DeleteFunc(usable, smallerThan(handful))
	}
	return usable
}

// long reports whether every class's texts are worth cutting into documents.
func long(classes []class) bool {
	return !slices.ContainsFunc(classes, func(c class) bool { return c.words < 2*documentWords*c.size() })
}

func labels(classes []class) []string {
	return lists.Map(classes, func(c class) string { return c.label })
}

// stylometric reports whether the texts are long, as novels are, or have no labels.
func (d *Draft) stylometric() bool {
	return len(d.Corpus.Texts) >= fewestLeaves && (d.medianWords >= 2*documentWords && !d.Corpus.Presplit() ||
		d.Options.Label == "none" && !d.measured())
}

// pooled reports whether the texts are paired, short, and enough for a few dozen documents in each class.
func (d *Draft) pooled() bool {
	const fewestDocuments = 20
	return d.Options.Pair != "" && 4*d.medianWords < pooledWords &&
		!slices.ContainsFunc(d.usable(), func(c class) bool { return c.words < fewestDocuments*pooledWords })
}

// measured reports whether the texts have a number or a place.
func (d *Draft) measured() bool { return d.Corpus.Number != "" || d.Corpus.Placed }

// Check returns an error unless there are two classes to compare, texts to draw a tree of, or a number or a place to study.
func (d *Draft) Check() error {
	switch {
	case len(d.usable()) >= 2 || d.stylometric() || d.measured():
		return nil
	case len(d.Corpus.Classes()) < 2:
		return fmt.Errorf("there is only one class, and nothing to compare it with; %s", d.labelRemedy())
	case d.Corpus.Presplit():
		return errors.New("fewer than two classes have texts in both the training and the test part; to cross-validate, " +
			"give the training part alone")
	case d.Corpus.Grouped():
		return errors.New("fewer than two classes have more than one group, so none is left to test on; add texts, " +
			"or give another --group or `--group none`")
	}
	return fmt.Errorf("fewer than two classes have more than one text, so none is left to test on; %s", d.labelRemedy())
}

func (d *Draft) labelRemedy() string {
	if d.Columns != nil {
		return "name the column of labels with --label"
	}
	return "give each class a folder of texts, or name the files label_title.txt, or name a table of their labels with --metadata, " +
		"or give `--unit line` if each line is a text"
}
