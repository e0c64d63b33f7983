package files

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/sentence"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// texts turns the records into a corpus's texts.
func (r *reading) texts() ([]corpus.Text, error) {
	r.typeset()
	r.records = slices.DeleteFunc(r.records, r.incomplete)
	r.unify("Labels", func(rec *record) *string { return &rec.label })
	r.unify("Groups", func(rec *record) *string { return &rec.group })
	r.groupPieces()
	parts, err := r.parts()
	if err != nil {
		return nil, err
	}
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
	return texts, nil
}

// checkIDs gives each record an ID, and refuses one that repeats.
func (r *reading) checkIDs() error {
	if n := len(r.records); n == 0 || r.ID == "" && r.records[0].file.format.table && r.records[0].file == r.records[n-1].file {
		return nil // the rows of one table go by their numbers
	}
	owners := make(map[string]*record, len(r.records))
	for i := range r.records {
		rec := &r.records[i]
		if rec.id == "" {
			rec.id = rec.file.name
		}
		if owner := owners[rec.id]; owner != nil {
			return textfile.Errorf(rec.file.path, rec.line, "%q is already the ID of %s; remove one, or use `group` for a column whose values repeat", rec.id, owner.place())
		}
		owners[rec.id] = rec
	}
	return nil
}

func (r *reading) text(rec *record, tagged, lemmatised bool) corpus.Text {
	text := corpus.Text{ID: rec.id, Label: rec.label, Group: rec.group}
	if rec.text != "" || rec.document == nil {
		text.Sentences = sentence.Split(rec.text, r.Language)
		return text
	}
	if text.Sentences = rec.sentences; tagged {
		text.Tags = rec.tags
	}
	if lemmatised {
		text.Lemmas = rec.lemmas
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
		r.losses.add("Texts with several labels, counted but not compared (`multi-label: keep` scores them, and `class` makes them a class)", rec.place())
	}
}

func (r *reading) incomplete(rec record) bool {
	var lacks string
	switch {
	case strings.TrimSpace(rec.text) == "" && (rec.document == nil || len(rec.sentences) == 0):
		lacks = "Empty texts left out"
	case strings.TrimSpace(rec.label) == "" && r.Label != noField:
		lacks = "Texts left out for having no label"
	case strings.TrimSpace(rec.group) == "" && r.Group != "" && r.Group != noField:
		// Its group may well be among the others, and would then leak across a split.
		lacks = "Texts left out for having no group"
	default:
		return false
	}
	r.losses.add(lacks, rec.place())
	return true
}

// groupPieces keeps the pieces of one document together where nothing else does.
func (r *reading) groupPieces() {
	isPiece := func(rec record) bool { return rec.document != nil && rec.source != "" && rec.source != rec.id }
	if r.Group != "" || !slices.ContainsFunc(r.records, isPiece) {
		return
	}
	for i, rec := range r.records {
		if r.records[i].group = rec.id; isPiece(rec) {
			r.records[i].group = rec.source
		}
	}
}

func (rec record) hasTags() bool {
	return rec.document != nil && slices.ContainsFunc(rec.tags, func(sentence corpus.Tagged) bool {
		return slices.ContainsFunc(sentence.UPOS, func(tag string) bool { return tag != conllu.Blank })
	})
}

func (rec record) hasLemmas() bool {
	return rec.document != nil && slices.ContainsFunc(rec.lemmas, func(lemmas string) bool { return lemmas != "" })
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
			r.losses.add("Texts without "+what+", for which the "+short+" of the others go unused", r.records[i].place())
		}
	}
	return all
}
