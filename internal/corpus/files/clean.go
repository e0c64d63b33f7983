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
	r.dropIncomplete()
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
	combined := r.combinedLabels(labels.levels)
	tagged := r.allHave("parts of speech", "tags", (*record).hasTags)
	lemmatised := r.allHave("lemmas", "lemmas", (*record).hasLemmas)
	if err := r.checkIDs(); err != nil {
		return nil, err
	}
	texts := make([]corpus.Text, len(r.records))
	for i := range r.records {
		rec := &r.records[i]
		r.fill(&texts[i], rec, tagged, lemmatised)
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

func (r *reading) fill(text *corpus.Text, rec *record, tagged, lemmatised bool) {
	text.ID, text.Label, text.Group, text.Value, text.Pair, text.Stratum = rec.ID, rec.label, rec.group, rec.value, rec.pair, rec.stratum
	if rec.Running != "" || rec.Document == nil {
		text.Sentences = sentence.Split(rec.Running, r.Language)
		return
	}
	if text.Sentences = rec.Sentences; tagged {
		text.Tags = rec.Tags
	}
	if lemmatised {
		text.Lemmas = rec.Lemmas
	}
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

func (r *reading) dropIncomplete() {
	r.drop(func(_ int, rec *record) (loss string) {
		switch {
		case rec.lacks != brokenText && strings.TrimSpace(rec.Running) == "" && (rec.Document == nil || len(rec.Sentences) == 0):
			return "Empty texts left out"
		case rec.lacks != "":
			return "Texts left out for having no " + rec.lacks
		}
		return ""
	})
}

// drop leaves out and counts the records for which there is a reason to.
func (r *reading) drop(reason func(int, *record) string) {
	kept := 0
	for i := range r.records {
		if loss := reason(i, &r.records[i]); loss != "" {
			r.losses.Add(loss, r.records[i].place())
			continue
		}
		if kept < i {
			r.records[kept] = r.records[i]
		}
		kept++
	}
	r.records = slices.Delete(r.records, kept, len(r.records))
}

func (rec *record) hasTags() bool {
	return rec.Document != nil && slices.ContainsFunc(rec.Tags, func(sentence corpus.Tagged) bool {
		return slices.ContainsFunc(sentence.UPOS, func(tag string) bool { return tag != conllu.Blank })
	})
}

func (rec *record) hasLemmas() bool {
	return rec.Document != nil && slices.ContainsFunc(rec.Lemmas, func(lemmas string) bool { return lemmas != "" })
}

// allHave reports whether every text came with some annotation. That of two
// taggers must not meet in one corpus: it would tell the files apart.
func (r *reading) allHave(what, short string, has func(*record) bool) bool {
	having := 0
	for i := range r.records {
		if has(&r.records[i]) {
			having++
		}
	}
	for i := 0; i < len(r.records) && having > 0; i++ {
		if !has(&r.records[i]) {
			r.losses.Add("Texts without "+what+", for which the "+short+" of the others go unused", r.records[i].place())
		}
	}
	return having == len(r.records)
}

func (r *reading) typeset() {
	if r.KeepTypography {
		return
	}
	texts := make([]*formats.Text, len(r.records))
	for i := range r.records {
		texts[i] = &r.records[i].Text
	}
	formats.Typeset(texts, r.Language)
}
