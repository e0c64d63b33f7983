package token

import (
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

var emoticon = regexp.MustCompile(`(?i)^(>?[:;=][-'^]?[DPOSX3]+|</?3+|[8B]-?\)|D:)$`)

// IsSign reports whether a piece of a word list's entry is an emoji, an emoticon or other marks, and no word.
func IsSign(piece string) bool {
	return strings.Trim(piece, Wildcard) != "" && !strings.ContainsFunc(piece, isAlphanumeric) || emoticon.MatchString(piece)
}

// SpansWith is Spans, and also finds some signs, which are given in their folded form. The longest wins. An
// emoji is found with any skin tone, but not inside another, as in a family or a flag.
func (t Tokenizer) SpansWith(signs map[string]bool) func(text string) iter.Seq2[int, int] {
	longest, starts := 0, map[rune]bool{}
	for sign := range signs {
		first, _ := utf8.DecodeRuneInString(sign)
		longest, starts[first] = max(longest, utf8.RuneCountInString(sign)), true
	}
	return func(text string) iter.Seq2[int, int] {
		return func(yield func(start, end int) bool) {
			done := 0
			// scan looks for signs that start before a word.
			scan := func(word int) bool {
				for done < word {
					next := graphemes.FromString(text[done:]).First()
					first, _ := utf8.DecodeRuneInString(t.Fold(next))
					length := 0
					if starts[first] {
						length = t.longestSign(text[done:], signs, longest)
					}
					if length > 0 && !yield(done, done+length) {
						return false
					}
					done += max(length, len(next), 1)
				}
				return true
			}
			for start, end := range t.Spans(text) {
				if !scan(start) {
					return
				}
				if done <= start {
					done = start + max(end-start, t.longestSign(text[start:], signs, longest))
					if !yield(start, done) {
						return
					}
				}
			}
			scan(len(text))
		}
	}
}

func (t Tokenizer) longestSign(text string, signs map[string]bool, longest int) (length int) {
	for clusters := graphemes.FromString(text); longest > 0 && clusters.Next(); longest-- {
		whole := text[:clusters.End()]
		last, _ := utf8.DecodeLastRuneInString(whole)
		next, _ := utf8.DecodeRuneInString(text[len(whole):])
		if isAlphanumeric(last) && isAlphanumeric(next) {
			continue // the :D of "Note:Do"
		}
		for _, sign := range []string{strings.TrimRight(whole, "🏻🏼🏽🏾🏿"), whole} {
			if signs[t.Fold(sign)] {
				length = len(sign)
			}
		}
	}
	return length
}
