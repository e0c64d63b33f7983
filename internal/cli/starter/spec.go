package starter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	var whole []string
	for _, root := range d.Roots {
		path, err := relative(dir, root.Path)
		if err != nil {
			return nil, err
		}
		if root.Part == corpus.Test {
			w.key("test", path, "never trained on; remove it to cross-validate instead")
		} else if root.Part == corpus.Unassigned && len(d.Roots) > 1 {
			whole = append(whole, "\n      - "+quote(path))
		} else {
			w.key(cmp.Or(string(root.Part), "path"), path, "")
		}
	}
	if whole != nil {
		w.line("    path:"+strings.Join(whole, ""), "")
	}
	d.writeCorpus(w)
	if err := d.writeOtherFiles(w, dir); err != nil {
		return nil, err
	}
	d.writeDocuments(w)
	d.writeExperiments(w, d.writeFeatures(w))
	return w.Bytes(), nil
}

func (d *Draft) writeCorpus(w *writer) {
	o := d.Options
	w.key("language", d.Language, d.languageNote())
	w.key("encoding", o.Encoding, "")
	w.key("name-encoding", o.NameEncoding, "")
	w.key("format", o.Format, "")
	w.key("separator", o.Separator, "")
	w.key("sheet", o.Sheet, "")
	w.key("unit", o.Unit, "")
	if o.Header != nil {
		w.key("header", strconv.FormatBool(*o.Header), "columns are named, or numbered from 1")
	}
	w.key("text", o.Text, "")
	const groups = "an author, speaker or book: its texts stay on one side of every split"
	if d.Columns == nil {
		w.key("label", o.Label, "the classes to compare; on offer: "+quoteAll(d.Fields[:min(len(d.Fields), 24)]))
	} else {
		w.key("label", o.Label, "the classes to compare")
	}
	w.key("number", o.Number, "a year, a date, an age or a rating")
	if len(o.Place) == 2 {
		w.line("    place: {latitude: "+quote(o.Place[0])+", longitude: "+quote(o.Place[1])+"}", "in degrees")
	} else if o.Place != nil {
		w.key("place", o.Place[0], "latitude and longitude, in degrees")
	}
	w.key("pair", o.Pair, "versions of one item stay together, and are compared with each other")
	if w.key("group", o.Group, groups); o.Group == "" {
		w.line("    # group: ...", groups)
	}
	w.key("part", o.Part, "train or test; remove it to cross-validate instead")
}

func (d *Draft) writeOtherFiles(w *writer, dir string) error {
	for _, m := range d.Options.Metadata {
		path, err := relative(dir, m.Path)
		if err != nil {
			return err
		}
		w.line("    metadata:", "its columns are fields for label, group and where")
		w.key("  path", path, "")
		w.key("  key", m.Key, "the column that names the texts")
		w.key("  encoding", m.Encoding, "")
		w.key("  sheet", m.Sheet, "")
		w.line("    # where: {year: {from: 1850}}", "keep only some of the texts")
	}
	var disputed []string
	for _, root := range d.Options.Disputed {
		path, err := relative(dir, root.Path)
		if disputed = append(disputed, path); err != nil {
			return err
		}
	}
	const note = "unlabelled texts: shown and attributed, never trained on"
	if disputed != nil {
		w.line("    disputed: ["+quoteAll(disputed)+"]", note)
	} else if d.stylometric() {
		w.line("    # disputed: unsigned/", note)
	}
	return nil
}

func (d *Draft) writeDocuments(w *writer) {
	w.line("", "")
	if usable := d.usable(); len(usable) > 0 && long(usable) || len(usable) == 0 && d.medianWords >= 2*documentWords {
		w.line(fmt.Sprintf("documents: {tokens: %d}", documentWords), "cut long texts; the pieces of one text never straddle a split")
	} else if d.pooled() {
		w.line(fmt.Sprintf("documents: {tokens: %d}", pooledWords), "one line says little; its versions go into the same fold")
	} else {
		w.line("# Each text is one document. To pool short texts and cut long ones to one size:", "")
		w.line("# documents: {tokens: 500}", "")
	}
}

// writeFeatures returns the sets to classify by, that to draw trees and attribute by first.
func (d *Draft) writeFeatures(w *writer) (sets []string) {
	w.line("\nfeatures:", "")
	add := func(name, recipe, comment string) {
		w.line("  "+name+": {"+recipe+"}", comment)
		sets = append(sets, name)
	}
	if d.borderless {
		add("chars", "of: chars, ngrams: [1, 3], top: 5000", "the texts are not cut into words")
		return sets
	}
	if d.listed {
		add("function-words", "lexicon: function-words", "says little of topic; also pronouns, or a file")
	} else {
		w.line("  # function-words: {lexicon: my-list.txt}", "an entry on each line")
	}
	if d.stylometric() {
		add("words", "of: words, top: 1000, cull: 0.5", "the most frequent words that half of the texts have, so no names")
		w.line("  vocabulary: {of: words, top: 5000, cull: 0.2}", "rarer words too, for Zeta")
	} else if d.measured() {
		add("words", "of: words, top: 1000", "the most frequent words")
	} else {
		add("words", "of: words, ngrams: [1, 1], top: 300", "the most frequent words")
	}
	slices.Reverse(sets)
	add("chars", "of: chars, ngrams: [1, 4], top: 5000", "often the best score, but sees topic too")
	if d.Corpus.Tagged() {
		add("pos", "of: pos, ngrams: [2, 3], top: 2000", "from the files' own tags")
	}
	return sets
}

func (d *Draft) writeExperiments(w *writer, sets []string) {
	w.line("\nexperiments:", "")
	compares := len(d.usable()) >= 2
	if compares {
		w.line("  corpus: {kind: describe}", "sizes, sentence length, vocabulary")
	}
	if d.stylometric() {
		w.line("  tree: {kind: cluster, features: ["+sets[0]+"], documents: {}}", "which texts lie near each other?")
	}
	if who := "who: {kind: attribute, features: [" + sets[0] + "]}"; d.Corpus.Disputed != nil && len(d.Corpus.Classes()) > 1 {
		w.line("  "+who, "whose are the disputed texts, if anyone's here?")
	} else if d.stylometric() {
		w.line("  # "+who, "needs `disputed` above")
	}
	d.writeMeasures(w, sets)
	if !compares {
		return
	}
	if d.Options.Pair != "" {
		w.line("  keywords: {kind: keyness, features: ["+sets[0]+"]}", "what does each class put where the others do not?")
	}
	if d.stylometric() && !d.borderless {
		w.line("  zeta: {kind: keyness, measure: zeta, features: [vocabulary], classes: "+d.comparisons()+"}",
			"the words that each class prefers")
	}
	w.line("  scores:", "")
	w.line("    kind: classify", "can the classes be told apart, and by what?")
	if d.stylometric() {
		w.line("    features: ["+quoteAll(sets)+"]", "")
	}
	if usable := labels(d.usable()); slices.Equal(usable, d.Corpus.Classes()) {
		w.line("    classes: "+d.comparisons(), "pairs, all, or spelled out: [["+quoteAll(usable[:2])+"]]")
	} else {
		w.line("    classes: "+d.comparisons(), "the others have too few texts or groups to train and test on")
	}
	w.line("    models: [logistic]", "also svm, naive-bayes, delta and cosine-delta")
	w.line("    seeds: [1, 2, 3, 4, 5]", "one balanced sample each")
}

// writeMeasures asks about the texts' number and place.
func (d *Draft) writeMeasures(w *writer, sets []string) {
	words := "features: [" + sets[0] + "]"
	if d.Corpus.Number != "" {
		w.line("  date: {kind: regress, "+words+", documents: {}}", "how well does the language tell the number?")
		w.line("  change: {kind: trend, "+words+"}", "what rises or falls with it?")
	}
	if d.Corpus.Placed {
		w.line("  regions: {kind: map, "+words+"}", "what varies with the place, and where are the borders?")
		w.line("  where: {kind: locate, features: [chars]}", "how well does the language tell the place?")
	}
}

func (d *Draft) comparisons() string {
	switch usable := labels(d.usable()); {
	case !slices.Equal(usable, d.Corpus.Classes()):
		return "[[" + quoteAll(usable) + "]]"
	case len(usable) > mostPaired:
		return "[all]"
	}
	return "[pairs, all]"
}
