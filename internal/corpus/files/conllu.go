package files

import (
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// readCoNLLU gives a text for each "newdoc", and a new one wherever a comment changes
// the label or the group. A comment holds until the document ends.
func (r *reading) readCoNLLU(f *file) error {
	first, source := len(r.records), ""
	fields := map[string]string{}
	add := func(sentence conllu.Sentence) error {
		id := f.idOf("text", len(r.records)-first+1)
		comments, newDocument := commentFields(sentence.Comments)
		if newDocument {
			source, fields = id, map[string]string{}
		}
		changed := r.changesClass(fields, comments)
		maps.Copy(fields, comments)
		if newDocument || changed || len(r.records) == first {
			r.records = append(r.records, record{file: f, line: sentence.Line, id: id, document: &document{source: source, fields: maps.Clone(fields)}})
		}
		rec, tagged := &r.records[len(r.records)-1], sentence.Tagged()
		var lemmas []string
		for _, word := range sentence.Words() {
			lemmas = append(lemmas, word.Lemma)
		}
		rec.sentences, rec.tags = append(rec.sentences, sentence.BorderedText()), append(rec.tags, tagged)
		rec.lemmas = append(rec.lemmas, joinLemmas(lemmas, tagged.Tokens))
		return nil
	}
	return f.withText(func(text *textfile.Reader) error { return conllu.NewReader(text, f.path).Each(add) })
}

// commentFields reads "# key = value". GUM's "meta::" before a key is dropped.
func commentFields(comments []string) (fields map[string]string, newDocument bool) {
	fields = map[string]string{}
	for _, comment := range comments {
		key, value, isPair := strings.Cut(comment, "=")
		key = delimited.FoldName(strings.TrimPrefix(strings.TrimLeft(key, "# "), "meta::"))
		newDocument = newDocument || key == "newdoc" || key == "newdocid"
		if key == "newdocid" {
			fields[idKey] = strings.TrimSpace(value)
		}
		if isPair && key != "text" {
			fields[key] = strings.TrimSpace(value)
		}
	}
	return fields, newDocument
}

func (r *reading) changesClass(fields, comments map[string]string) bool {
	keys := r.wanted()
	if r.Label == "" {
		keys = append(keys, labelFields()...)
	}
	return slices.ContainsFunc(keys, func(key string) bool {
		key = delimited.FoldName(key)
		value, given := comments[key]
		return given && value != fields[key]
	})
}
