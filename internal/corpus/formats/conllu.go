package formats

import (
	"maps"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/conllu"
	"github.com/isogloss/isogloss/internal/file/delimited"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/lists"
)

// readCoNLLU gives a text for each "newdoc", and a new one wherever a comment changes
// one of the fields. A comment holds until the document ends.
func (r *Reader) readCoNLLU(f *File, yield func(Text)) error {
	rec, count, source := (*Document)(nil), 0, ""
	fields := map[string]string{}
	add := func(sentence conllu.Sentence) error {
		id := f.IDOf("text", count+1)
		comments, newDocument := commentFields(sentence.Comments)
		if newDocument {
			source, fields = id, map[string]string{}
		}
		changed := r.changesClass(fields, comments)
		maps.Copy(fields, comments)
		if newDocument || changed || count == 0 {
			rec, count = &Document{Source: source, Fields: maps.Clone(fields)}, count+1
			yield(Text{Line: sentence.Line, ID: id, Document: rec})
		}
		// A comment that varies inside a text is no field of it.
		for key, value := range comments {
			if rec.Fields[key] != value && key != IDField {
				delete(rec.Fields, key)
			}
		}
		tagged := sentence.Tagged()
		lemmas := lists.Map(sentence.Words(), func(word *conllu.Row) string { return word.Lemma })
		rec.Sentences, rec.Tags = append(rec.Sentences, sentence.BorderedText()), append(rec.Tags, tagged)
		rec.Lemmas = append(rec.Lemmas, joinLemmas(lemmas, tagged.Tokens))
		return nil
	}
	return f.WithText(func(text *textfile.Reader) error { return conllu.Read(text, add) })
}

// commentFields reads "# key = value". GUM's "meta::" before a key is dropped.
func commentFields(comments []string) (fields map[string]string, newDocument bool) {
	fields = map[string]string{}
	for _, comment := range comments {
		key, value, isPair := strings.Cut(comment, "=")
		key = delimited.FoldName(strings.TrimPrefix(strings.TrimLeft(key, "# "), "meta::"))
		newDocument = newDocument || key == "newdoc" || key == "newdocid"
		if key == "newdocid" {
			fields[IDField] = strings.TrimSpace(value)
		}
		if isPair && key != "text" {
			fields[key] = strings.TrimSpace(value)
		}
	}
	return fields, newDocument
}

func (r *Reader) changesClass(fields, comments map[string]string) bool {
	return slices.ContainsFunc(r.Fields, func(key string) bool {
		key = delimited.FoldName(key)
		value, given := comments[key]
		return given && value != fields[key]
	})
}
