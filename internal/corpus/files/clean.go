package files

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/sentence"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// texts turns the records into a corpus's texts.
func (r *reading) texts() ([]corpus.Text, error) {
	r.typeset()
	r.records = slices.DeleteFunc(r.records, r.incomplete)
	labels := r.factor("Labels", r.collect(func(rec *record) string { return rec.label }))
	groups := r.factor("Groups", r.collect(func(rec *record) string { return rec.group }))
	for i := range r.records {
		r.records[i].label, r.records[i].group = labels.level(i), groups.level(i)
	}
	parts, err := r.parts()
	if err != nil {
		return nil, err
	}
	factors := r.factors()
	r.findGroup(factors, labels, groups, parts)
	r.noteNumericLabels(labels)
	r.groupPieces()
	r.noteOverlap(parts)
	combined := r.combinedLabels()
	tagged, lemmatised := r.allHave("parts of speech", "tags", record.hasTags), r.allHave("lemmas", "lemmas", record.hasLemmas)
	if err := r.checkIDs(); err != nil {
		return nil, err
	}
	texts := make([]corpus.Text, len(r.records))
	for i := range r.records {
		rec := &r.records[i]
		texts[i] = r.text(rec, tagged, lemmatised)
		texts[i].Part = parts[i]
		if labels := combined[rec.label]; labels != nil {
			r.giveSeveral(&texts[i], labels, rec)
		}
	}
	giveFields(texts, factors)
	return texts, nil
}

// checkIDs gives each record an ID, and refuses one that repeats.
func (r *reading) checkIDs() error {
	if n := len(r.records); n == 0 || r.ID == "" && r.records[0].file.Format.Table && r.records[0].file == r.records[n-1].file {
		return nil // the rows of one table go by their numbers
	}
	owners := make(map[string]*record, len(r.records))
	for i := range r.records {
		rec := &r.records[i]
		if rec.ID == "" {
			rec.ID = rec.file.Name
		}
		if owner := owners[rec.ID]; owner != nil {
			return textfile.Errorf(rec.file.Path, rec.Line, "%q is already the ID of %s; remove one, "+
				"or use `group` for a column whose values repeat", rec.ID, owner.place())
		}
		owners[rec.ID] = rec
	}
	return nil
}

func (r *reading) text(rec *record, tagged, lemmatised bool) corpus.Text {
	text := corpus.Text{ID: rec.ID, Label: rec.label, Group: rec.group, Value: rec.value, Pair: rec.pair, Stratum: rec.stratum}
	if rec.Running != "" || rec.Document == nil {
		text.Sentences = sentence.Split(rec.Running, r.Language)
		return text
	}
	if text.Sentences = rec.Sentences; tagged {
		text.Tags = rec.Tags
	}
	if lemmatised {
		text.Lemmas = rec.Lemmas
	}
	return text
}

func (r *reading) giveSeveral(text *corpus.Text, labels []string, rec *record) {
	switch text.Label = strings.Join(labels, ","); {
	case len(labels) == 1 || r.MultiLabel == "class":
	case r.MultiLabel == "keep":
		text.Labels = labels
	default:
		text.Part = corpus.Spare
		r.losses.Add("Texts with several labels, counted but not compared (`multi-label: keep` scores them, "+
			"and `class` makes them a class)", rec.place())
	}
}

func (r *reading) incomplete(rec record) bool {
	var lacks string
	switch {
	case rec.lacks != brokenText && strings.TrimSpace(rec.Running) == "" && (rec.Document == nil || len(rec.Sentences) == 0):
		lacks = "Empty texts left out"
	case rec.lacks != "":
		lacks = "Texts left out for having no " + rec.lacks
	default:
		return false
	}
	r.losses.Add(lacks, rec.place())
	return true
}

func (rec record) hasTags() bool {
	return rec.Document != nil && slices.ContainsFunc(rec.Tags, func(sentence corpus.Tagged) bool {
		return slices.ContainsFunc(sentence.UPOS, func(tag string) bool { return tag != conllu.Blank })
	})
}

func (rec record) hasLemmas() bool {
	return rec.Document != nil && slices.ContainsFunc(rec.Lemmas, func(lemmas string) bool { return lemmas != "" })
}

// allHave reports whether every text came with some annotation. That of two
// taggers must not meet in one corpus: it would tell the files apart.
func (r *reading) allHave(what, short string, has func(record) bool) bool {
	if !slices.ContainsFunc(r.records, has) {
		return false
	}
	all := true
	for i := range r.records {
		if !has(r.records[i]) {
			all = false
			r.losses.Add("Texts without "+what+", for which the "+short+" of the others go unused", r.records[i].place())
		}
	}
	return all
}

func (r *reading) typeset() {
	var texts []*formats.Text
	for i := 0; i < len(r.records) && !r.KeepTypography; i++ {
		texts = append(texts, &r.records[i].Text)
	}
	formats.Typeset(texts, r.Language)
}
