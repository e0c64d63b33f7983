package token

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// spans takes plain ASCII words itself, and leaves the rest, up to the next space, to segment.
func (t Tokenizer) spans(text string, yield func(start, end int) bool) {
	for at := 0; at < len(text); {
		start := at
		if at = pastLetters(text, at); at == len(text) || text[at] == ' ' || endsWord(text[at:]) {
			if at > start && !yield(start, at) {
				return
			}
			at++
			continue
		}
		if space := strings.IndexByte(text[at:], ' '); space >= 0 {
			at += space
		} else {
			at = len(text)
		}
		if text[start:at] != "—" && !t.segment(text[start:at], start, yield) {
			return
		}
	}
}

// pastLetters skips ASCII letters eight at a time, which spares a branch that cannot be predicted.
func pastLetters(text string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		eight := eightBytes(text[at:])
		lower := eight&(0x7f*ones) | 0x20*ones
		if others := (eight | ^(lower + (0x80-'a')*ones) | (lower + (0x7f-'z')*ones)) & (0x80 * ones); others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
	for at < len(text) && isASCIILetter(text[at]) {
		at++
	}
	return at
}

// eightBytes compiles to one load.
func eightBytes(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// endsWord reports whether a text starts with an ASCII mark that joins nothing.
func endsWord(text string) bool {
	if len(text) > 1 && text[1] >= utf8.RuneSelf {
		return false
	}
	switch mark := text[0]; mark {
	case '.', ':', '\'':
		return len(text) == 1 || !isASCIILetter(text[1])
	default:
		return mark < utf8.RuneSelf && mark != '_' && (mark < '0' || mark > '9')
	}
}

// segment yields Unicode's words, but joins those that nothing sets apart: the characters
// of a script without spaces, and what the user has joined.
func (t Tokenizer) segment(text string, offset int, yield func(start, end int) bool) bool {
	if !utf8.ValidString(text) {
		return t.segmentValid(text, offset, yield)
	}
	start, end := 0, 0
	for segments := words.FromString(text); segments.Next(); {
		first, _ := utf8.DecodeRuneInString(segments.Value())
		last, _ := utf8.DecodeLastRuneInString(text[start:end])
		if last != joiner && !runsOn(last, first) {
			if !t.refine(text[start:end], offset+start, yield) {
				return false
			}
			start = end
		}
		end = segments.End()
	}
	return t.refine(text[start:end], offset+start, yield)
}

// segmentValid ends a word at a stray byte, near which the segmenter would take all that is left for one word.
func (t Tokenizer) segmentValid(text string, offset int, yield func(start, end int) bool) bool {
	more := true
	runs(text, func(r rune) bool { return r != utf8.RuneError }, func(start, end int) bool {
		more = t.segment(text[start:end], offset+start, yield)
		return more
	})
	return more
}

// runsOn reports whether two characters of a script without spaces, or one and a foreign
// letter or a digit, are in one word, as in T恤 and 3月.
func runsOn(last, next rune) bool {
	return Unspaced(last) && (Unspaced(next) || isAlphanumeric(next)) || Unspaced(next) && isAlphanumeric(last)
}

// refine cuts a Unicode word at what UAX #29 would keep inside it: the narrow space of
// French, the underscores of italics, a stop that lacks its space, an elision.
func (t Tokenizer) refine(word string, offset int, yield func(start, end int) bool) bool {
	if strings.ContainsRune(word, joiner) && strings.ContainsFunc(word, isAlphanumeric) || isDomain(word) {
		return yield(offset, offset+len(word))
	}
	start := 0
	emit := func(end int) bool {
		piece := strings.TrimLeft(word[start:end], "_")
		return !strings.ContainsFunc(piece, isAlphanumeric) || yield(offset+end-len(piece),
			offset+end-len(piece)+len(strings.TrimRight(piece, "_")))
	}
	for at, r := range word {
		if r == '\u202f' || t.Elides && isApostrophe(r) || (r == '.' || r == ':') && isStop(word[:at], word[at+1:]) {
			if !emit(at) {
				return false
			}
			start = at + utf8.RuneLen(r)
		}
	}
	return emit(len(word))
}

// isStop tells the stop of "stopped.Then" from those of 3.5, U.S, Ph.D and EU:s.
func isStop(before, after string) bool {
	left := utf8.RuneCountInString(before[len(strings.TrimRightFunc(before, unicode.IsLetter)):])
	right := utf8.RuneCountInString(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))])
	return left+right > 3
}

// runs yields the stretches of runes that are inside.
func runs(text string, inside func(rune) bool, yield func(start, end int) bool) {
	start := -1
	for i, r := range text {
		switch in := inside(r); {
		case in && start < 0:
			start = i
		case !in && start >= 0:
			if !yield(start, i) {
				return
			}
			start = -1
		}
	}
	if start >= 0 {
		yield(start, len(text))
	}
}

func isASCIILetter(b byte) bool { return (b|0x20)-'a' < 26 }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIILetter(byte(r)) || '0' <= r && r <= '9' || r == '_'
	}
	return isAlphanumeric(r) || unicode.Is(unicode.Mn, r)
}
