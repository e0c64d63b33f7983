package files

import (
	"slices"
	"strings"

	"github.com/isogloss/isogloss/pkg/corpus"
	"github.com/isogloss/isogloss/pkg/corpus/conllu"
	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// texts turns the records into a corpus's texts.
func (r *reading) texts() ([]corpus.Text, error) {
	r.records = slices.DeleteFunc(r.records, r.incomplete)
	r.unify("Labels", func(rec *record) *string { return &rec.label })
	r.unify("Groups", func(rec *record) *string { return &rec.group })
	r.groupPieces()
	parts, err := r.parts()
	if err != nil {
		return nil, err
	}
	r.noteOverlap(parts)
	combined, tagged := r.combinedLabels(), r.tagged()
	texts := make([]corpus.Text, len(r.records))
	owners := map[string]*record{}
	for i := range r.records {
		rec := &r.records[i]
		if rec.id == "" {
			rec.id = rec.file.name
		}
		if owner := owners[rec.id]; owner != nil {
			return nil, textfile.Errorf(rec.file.path, rec.line, "%q is already the ID of %s; remove one, or use `group` for a column whose values repeat", rec.id, owner.place())
		}
		owners[rec.id] = rec
		texts[i] = corpus.Text{ID: rec.id, Label: rec.label, Group: rec.group, Part: parts[i], Sentences: rec.split(r.Language)}
		if tagged {
			texts[i].Tags = rec.tags
		}
		if label, several := combined[rec.label]; several {
			if texts[i].Label = label; r.MultiLabel != "class" {
				texts[i].Part = corpus.Spare
				r.losses.add("Texts with several labels, counted but not compared (`multi-label: class` makes them a class)", rec.place())
			}
		}
	}
	return texts, nil
}

func (r *reading) incomplete(rec record) bool {
	var lacks string
	switch {
	case strings.TrimSpace(rec.text) == "" && len(rec.sentences) == 0:
		lacks = "Empty texts left out"
	case strings.TrimSpace(rec.label) == "":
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
	cut := slices.ContainsFunc(r.records, func(rec record) bool { return rec.source != "" && rec.source != rec.id })
	if !cut || r.Group != "" {
		return
	}
	for i := range r.records {
		if rec := &r.records[i]; rec.source != "" {
			rec.group = rec.source
		} else {
			rec.group = rec.id
		}
	}
}

// tagged reports whether every text came with parts of speech. Tags from two
// taggers must not meet in one corpus: they would tell the files apart.
func (r *reading) tagged() bool {
	lacksTags := func(rec record) bool {
		return !slices.ContainsFunc(rec.tags, func(sentence corpus.Tagged) bool {
			return slices.ContainsFunc(sentence.UPOS, func(tag string) bool { return tag != conllu.Blank })
		})
	}
	if !slices.ContainsFunc(r.records, func(rec record) bool { return !lacksTags(rec) }) {
		return false
	}
	all := true
	for _, rec := range r.records {
		if lacksTags(rec) {
			all = false
			r.losses.add("Texts without parts of speech, for which the tags of the others go unused", rec.place())
		}
	}
	return all
}
