package conllu

import (
	"strconv"
	"strings"
)

// Row is one line of ten columns. An empty column is written as Blank.
type Row struct {
	// ID is "3" for a word, "3-4" for a multi-word token and "3.1" for an empty node.
	ID, Form, Lemma, UPOS, XPOS, Feats, Head, Deprel, Deps, Misc string
}

const columnCount = 10

func (r *Row) columns() [columnCount]*string {
	return [...]*string{&r.ID, &r.Form, &r.Lemma, &r.UPOS, &r.XPOS, &r.Feats, &r.Head, &r.Deprel, &r.Deps, &r.Misc}
}

// IsWord reports whether the row is neither a multi-word token nor an empty node.
func (r *Row) IsWord() bool { return !strings.ContainsAny(r.ID, "-.") }

// span returns the words that a word or a multi-word token covers.
func (r *Row) span() (first, last int, ok bool) {
	from, to, isRange := strings.Cut(r.ID, "-")
	if !isRange {
		to = from
	}
	first, firstErr := strconv.Atoi(from)
	last, lastErr := strconv.Atoi(to)
	return first, last, firstErr == nil && lastErr == nil && 0 < first && first <= last
}

// Attribute returns the value of a key in MISC, in any letter case, or "".
func (r *Row) Attribute(key string) string {
	for item := range strings.SplitSeq(r.Misc, "|") {
		if name, value, _ := strings.Cut(item, "="); strings.EqualFold(name, key) {
			return value
		}
	}
	return ""
}

// SetAttribute replaces a key in MISC and keeps the others. The value "" removes it.
func (r *Row) SetAttribute(key, value string) {
	var items []string
	if value != "" {
		items = append(items, key+"="+value)
	}
	for item := range strings.SplitSeq(r.Misc, "|") {
		if name, _, _ := strings.Cut(item, "="); item != "" && item != Blank && !strings.EqualFold(name, key) {
			items = append(items, item)
		}
	}
	r.Misc = strings.Join(items, "|")
}

// SpaceAfter reports whether a space follows the token in the text.
func (r *Row) SpaceAfter() bool { return !strings.EqualFold(r.Attribute("SpaceAfter"), "No") }

// Entity returns the type of the word's entity, or "", and whether the word is marked
// as its first. It reads the BIO, BIOES and BILOU schemes, and bare types.
func (r *Row) Entity() (kind string, begins bool) {
	label := r.Attribute("NER")
	if label == "O" || label == Blank {
		return "", false
	}
	if len(label) > 2 && label[1] == '-' && strings.Contains("BIESLU", label[:1]) {
		return label[2:], strings.Contains("BSU", label[:1])
	}
	return label, false
}
