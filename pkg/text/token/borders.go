package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unicode's invisible marks of a word border and of its absence. They carry a user's own
// borders through all that counts words.
const (
	border = '\u200b'
	joiner = '\u2060'
)

// Whole returns a word that the user has cut, such as e-mail or Việt Nam, marked so that
// every tokenizer keeps it whole.
func Whole(word string) string {
	if (Tokenizer{}).Count(word) < 2 {
		return word
	}
	word = strings.Join(strings.Fields(word), "\u00a0")
	return strings.Join(strings.Split(word, ""), string(joiner))
}

// Between returns what keeps two words apart that are written without a space: an
// invisible border, or nothing where they would not run together.
func Between(left, right string) string {
	last, _ := utf8.DecodeLastRuneInString(left)
	if (isAlphanumeric(last) || unicode.IsMark(last)) && strings.ContainsFunc(right, isAlphanumeric) {
		return string(border)
	}
	return ""
}

// Unmarked returns a text without the marks of [Whole] and [Between].
func Unmarked(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, string(border), ""), string(joiner), "")
}

// Unspaced reports whether a character is a letter of a script that puts no spaces between words.
func Unspaced(r rune) bool {
	const firstThai = '\u0e01'
	return r >= firstThai && (r == 'ー' || !unicode.IsPunct(r) && !unicode.IsDigit(r) &&
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// Borderless reports whether most of some sentences is in a script without spaces, and
// nobody has cut it into words. Cut Thai has a border after about every fifth letter and
// cut Chinese after every second; uncut, they have one after every thirtieth or fewer.
func Borderless(sentences []string) bool {
	const sampled, longest, lettersPerBorder = 500, 1000, 12
	var letters, unspaced, borders int
	for i := 0; i < len(sentences); i += 1 + len(sentences)/sampled {
		var beforeLast, last rune
		for _, r := range sentences[i][:min(len(sentences[i]), longest)] {
			if unicode.IsLetter(r) || unicode.IsMark(r) {
				letters++
			}
			if Unspaced(r) {
				if unspaced++; Unspaced(beforeLast) && (last == ' ' || last == border) {
					borders++
				}
			}
			beforeLast, last = last, r
		}
	}
	return 2*unspaced > letters && unspaced > lettersPerBorder*borders
}
