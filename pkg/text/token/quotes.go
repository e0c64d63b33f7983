package token

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quote writes a run of quotation marks and apostrophes as one. Where it stands decides
// which it is, and not its shape: ‘these’, "these" and « these » must come out alike.
func (n *normaliser) quote(first rune) {
	n.rest = strings.TrimLeftFunc(n.rest, isQuote)
	before, after := n.last(), n.ahead()
	switch {
	case inWord(before) && inWord(after) && !isDoubleQuote(first),
		!inWord(before) && inWord(after) && startsElided(n.rest),
		inWord(before) && !inWord(after) && n.endsElided():
		n.write("'")
		return
	case inWord(after):
		n.open++
	case !isBlank(before) && !unicode.Is(unicode.Ps, before):
		n.open = max(0, n.open-1)
	case first == '«' || first != '»' && n.open == 0 && after != '\n':
		n.open++
		n.skipSpaces()
	default:
		n.open = max(0, n.open-1)
		n.trim()
	}
	n.write(`"`)
}

// The words that English, French and Italian often write with an apostrophe at one end.
var (
	elidedAtStart = strings.Fields("s d m t n ll re ve em tis twas twere twill twould Tis Twas Twere Twill Twould")
	elidedAtEnd   = strings.Fields("c d j l m n s t o qu jusqu lorsqu puisqu quelqu po dell all nell sull dall")
)

const longestElided = 8

func startsElided(text string) bool {
	text = text[:min(len(text), longestElided)]
	return slices.Contains(elidedAtStart, text[:len(text)-len(strings.TrimLeftFunc(text, inWord))])
}

// endsElided reports whether the mark after the last word is an apostrophe.
func (n *normaliser) endsElided() bool {
	tail := n.out[max(0, len(n.out)-longestElided):]
	before := bytes.TrimRightFunc(tail, inWord)
	word := strings.ToLower(string(tail[len(before):]))
	switch {
	case !isBlank(n.ahead()):
		return false
	case n.open == 0:
		return true
	case slices.Contains(elidedAtEnd, word):
		return !bytes.HasSuffix(before, []byte("'")) && (!bytes.HasSuffix(before, []byte(`"`)) || closesSoon(n.rest))
	}
	return n.open == 1 && (strings.HasSuffix(word, "s") || strings.HasSuffix(word, "in")) && closesSoon(n.rest)
}

// closesSoon reports whether the next quotation mark within reach ends a quotation.
func closesSoon(text string) bool {
	const reach = 200
	before, seen := ' ', 0
	for at, r := range text {
		if isQuote(r) {
			after, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
			if !inWord(before) || !inWord(after) {
				return !inWord(after)
			}
		}
		if inWord(r) {
			seen++ // letters only, of which two typographies have the same number
		}
		if before = r; seen > reach || at > 8*reach {
			break
		}
	}
	return false
}

func isQuote(r rune) bool {
	return isApostrophe(r) || isDoubleQuote(r) || r == '`' || r >= utf8.RuneSelf && strings.ContainsRune("´‚‛‹›′＇᾽᾿׳", r)
}

func isDoubleQuote(r rune) bool {
	return r == '"' || r >= utf8.RuneSelf && strings.ContainsRune("“”„‟«»″＂「」『』״", r)
}

// inWord reports whether an apostrophe beside a character may be part of its word.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r)) || '0' <= r && r <= '9'
	}
	return r == border || r == joiner || r != 'ʼ' && (isAlphanumeric(r) || unicode.IsMark(r)) && !Unspaced(r)
}
