package starter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/isogloss/isogloss/pkg/corpus"
)

// mostPaired is the number of classes up to which every pair is compared too.
const mostPaired = 4

// Spec returns a commented spec for a file in the given folder.
func (d *Draft) Spec(dir string) ([]byte, error) {
	w := &writer{}
	w.line("# A first study, written by `isogloss init`. Edit it freely: a rerun computes only what changed.", "")
	w.line("name: "+quote(d.Name), "results go to results/"+d.Name)
	w.line("\ncorpora:\n  main:", "")
	for _, root := range d.Roots {
		path, err := relative(dir, root.Path)
		if err != nil {
			return nil, err
		}
		if root.Part == corpus.Test {
			w.key("test", path, "never trained on; remove it to cross-validate instead")
		} else {
			w.key(cmp.Or(string(root.Part), "path"), path, "")
		}
	}
	d.writeCorpus(w)
	d.writeDocuments(w)
	d.writeFeatures(w)
	d.writeExperiments(w)
	return w.Bytes(), nil
}

func (d *Draft) writeCorpus(w *writer) {
	o := d.Options
	w.key("language", d.Language, d.languageNote())
	w.key("encoding", o.Encoding, "")
	w.key("format", o.Format, "")
	w.key("unit", o.Unit, "")
	if o.Header != nil {
		w.key("header", strconv.FormatBool(*o.Header), "columns are named, or numbered from 1")
	}
	w.key("text", o.Text, "")
	const groups = "an author, speaker or book: its texts stay on one side of every split"
	if d.Columns == nil {
		w.key("label", o.Label, "the classes to compare; on offer: "+quoteAll(d.Fields[:min(len(d.Fields), 12)]))
	} else {
		w.key("label", o.Label, "the classes to compare")
	}
	if w.key("group", o.Group, groups); o.Group == "" {
		w.line("    # group: ...", groups)
	}
	w.key("part", o.Part, "train or test; remove it to cross-validate instead")
}

func (d *Draft) writeDocuments(w *writer) {
	w.line("", "")
	if long(d.usable()) {
		w.line(fmt.Sprintf("documents: {tokens: %d}", documentWords), "cut long texts; the pieces of one text never straddle a split")
	} else {
		w.line("# Each text is one document. To pool short texts and cut long ones to one size:", "")
		w.line("# documents: {tokens: 500}", "")
	}
}

func (d *Draft) writeFeatures(w *writer) {
	w.line("\nfeatures:", "")
	if d.listed {
		w.line("  function-words: {lexicon: function-words}", "says little of topic; also pronouns, or a file")
	} else {
		w.line("  # function-words: {lexicon: my-list.txt}", "an entry on each line")
	}
	w.line("  words: {of: words, ngrams: [1, 1], top: 300}", "the most frequent words")
	w.line("  chars: {of: chars, ngrams: [1, 4], top: 5000}", "often the best score, but sees topic too")
	if d.Corpus.Tagged() {
		w.line("  pos: {of: pos, ngrams: [2, 3], top: 2000}", "from the files' own tags")
	}
}

func (d *Draft) writeExperiments(w *writer) {
	w.line("\nexperiments:", "")
	w.line("  corpus: {kind: describe}", "sizes, sentence length, vocabulary")
	w.line("  scores:", "")
	w.line("    kind: classify", "can the classes be told apart, and by what?")
	switch usable := labels(d.usable()); {
	case !slices.Equal(usable, d.Corpus.Classes()):
		w.line("    classes: [["+quoteAll(usable)+"]]", "the others have too few texts or groups to train and test on")
	case len(usable) > mostPaired:
		w.line("    classes: [all]", "add pairs, or spell some out: [["+quoteAll(usable[:2])+"]]")
	default:
		w.line("    classes: [pairs, all]", "or spelled out: [["+quoteAll(usable[:2])+"]]")
	}
	w.line("    models: [logistic]", "also svm, delta and cosine-delta")
	w.line("    seeds: [1, 2, 3, 4, 5]", "one balanced sample each")
	if n := folds(d.usable()); n < usualFolds && !d.Corpus.Presplit() {
		w.line(fmt.Sprintf("    folds: %d", n), "the smallest class has no more texts")
	}
}
