package tagger

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// entry is what training found out about a frequent word.
type entry struct {
	// Tags has a bit for each tag that the word has more than rarely.
	Tags uint64 `json:"t"`
	// Certain is set where the word is so frequent that its single tag needs no context.
	Certain bool `json:"c,omitempty"`
	// Plain is set where the word is frequent and all but never begins an entity.
	Plain bool `json:"p,omitempty"`
	// Name codes how often the word lies in an entity, and of which type mostly. It is 0 for hardly ever.
	Name uint8 `json:"n,omitempty"`
}

// word holds the hashes from which features are made.
type word struct {
	entry
	form, lower, shape, prefix uint32
	suffix                     [4]uint32 // of one to four characters
	// own is what the word by itself says for each tag. It is empty in training and for unknown words.
	own settled
}

// edgeWord stands before and after every sentence.
var edgeWord word

func (w *word) onlyTag() (uint8, bool) { return uint8(bits.TrailingZeros64(w.Tags)), w.Certain }

// class hashes the set of tags that the word may have.
func (w *word) class() uint32 { return uint32(w.Tags) ^ uint32(w.Tags>>32)*fnvPrime }

func (t *Tagger) indexWords() {
	t.words = make(map[string]*word, len(t.Lexicon))
	all := make([]word, 0, len(t.Lexicon))
	for form, known := range t.Lexicon {
		all = append(all, describe(form, known))
		t.words[form] = &all[len(all)-1]
	}
}

// settleWords spares tagging a quarter of its look-ups.
func (t *Tagger) settleWords() {
	var keys features
	for _, w := range t.words {
		keys.forWord(w)
		w.own = t.tags.settle(keys.keys[:keys.count])
	}
}

func (t *Tagger) lookUp(form string) *word {
	if w, ok := t.words[form]; ok {
		return w
	}
	form = normalize(form)
	if w, ok := t.words[form]; ok {
		return w
	}
	unknown := describe(form, entry{Tags: t.Lexicon[strings.ToLower(form)].Tags})
	return &unknown
}

var typesetting = strings.NewReplacer("’", "'", "\u00ad", "", "ﬁ", "fi", "ﬂ", "fl", "ﬀ", "ff", "ﬃ", "ffi", "ﬄ", "ffl", "ſ", "s")

// normalize does for a token of a treebank or of CoNLL-U what token.Normalise does for running text.
func normalize(form string) string {
	switch form {
	case "“", "”", "„", "«", "»", "‹", "›", "‚", "''", "``", "`":
		return `"`
	case "—", "–", "―", "---":
		return "--"
	case "…":
		return "..."
	}
	if isASCIIWord(form) {
		return form
	}
	return typesetting.Replace(norm.NFC.String(form))
}

func describe(form string, known entry) word {
	lower := strings.ToLower(form)
	w := word{entry: known, form: hash(form), lower: hash(lower), shape: shape(form)}
	start, end := len(lower), 0
	for i := range w.suffix {
		_, size := utf8.DecodeLastRuneInString(lower[:start])
		start -= size
		w.suffix[i] = hash(lower[start:])
	}
	for range 3 {
		_, size := utf8.DecodeRuneInString(lower[end:])
		end += size
	}
	w.prefix = hash(lower[:end])
	return w
}

// The 32-bit FNV-1a hash is part of the stored format.
const fnvOffset, fnvPrime = 2166136261, 16777619

func hash(text string) uint32 {
	h := uint32(fnvOffset)
	for _, b := range []byte(text) {
		h = (h ^ uint32(b)) * fnvPrime
	}
	return h
}

// shape hashes the kinds of character in a word, with runs cut to two and digits to four.
func shape(form string) uint32 {
	h, previous, run := uint32(fnvOffset), rune(0), 0
	for _, r := range form {
		kind := kindOf(r)
		if run++; kind != previous {
			previous, run = kind, 1
		}
		if run <= 2 || kind == '9' && run <= 4 {
			h = (h ^ uint32(kind)) * fnvPrime
		}
	}
	return h
}

func kindOf(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return 'X'
	case isLetter(r):
		return 'x'
	case unicode.IsNumber(r):
		return '9'
	case r == '-' || r == '.':
		return r
	case unicode.IsPunct(r):
		return ','
	}
	return '$'
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.IsMark(r) }
