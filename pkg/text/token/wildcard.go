package token

import "strings"

// Wildcard stands for any letters or none, in an entry of a word list.
const Wildcard = "*"

// Fits reports whether a word fits a pattern such as garden* or *ing.
func Fits(pattern, word string) bool {
	if strings.Contains(pattern, "σ") || strings.Contains(pattern, "ς") {
		// A wildcard leaves it open whether a sigma ends the word.
		pattern, word = strings.ReplaceAll(pattern, "ς", "σ"), strings.ReplaceAll(word, "ς", "σ")
	}
	written := pattern
	piece, pattern, wild := strings.Cut(pattern, Wildcard)
	word, fits := strings.CutPrefix(word, piece)
	if !wild || !fits {
		return fits && word == ""
	}
	if !strings.ContainsFunc(written, isAlphanumeric) && IsSign(written) {
		return piece+word == written // the star of an emoticon, as in :*, stands for itself
	}
	for {
		if piece, pattern, wild = strings.Cut(pattern, Wildcard); !wild {
			return strings.HasSuffix(word, piece)
		}
		if _, word, fits = strings.Cut(word, piece); !fits {
			return false
		}
	}
}

// Patterns is Words for an entry of a word list, whose wildcards it keeps in their words.
func (t Tokenizer) Patterns(entry string) []string {
	// A letter of the script beside it takes the place of each wildcard while borders are found.
	letter := "x"
	if strings.ContainsFunc(entry, Unspaced) {
		letter = "一"
	}
	marked := strings.ReplaceAll(entry, Wildcard, strings.Repeat(Wildcard, len(letter)))
	var patterns []string
	for start, end := range t.Spans(strings.ReplaceAll(entry, Wildcard, letter)) {
		pattern := strings.ReplaceAll(t.Fold(marked[start:end]), strings.Repeat(Wildcard, len(letter)), Wildcard)
		if stem, found := strings.CutSuffix(pattern, Wildcard+"σ"); found {
			pattern = stem + Wildcard + "ς"
		}
		patterns = append(patterns, strings.ReplaceAll(pattern, "ς"+Wildcard, "σ"+Wildcard))
	}
	return patterns
}
