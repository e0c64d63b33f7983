package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// reach bounds, in bytes, how far a decision looks to each side, which keeps splitting linear.
const reach = 48

// sentenceReach is the same for the mark that ends the sentence.
const sentenceReach = 1000

const firstIndic, lastIndic = '\u0900', '\u0b7f'

// candidate is a place where a sentence may end.
type candidate struct {
	before string // the sentence so far
	marks  string // the run of final marks
	closed bool   // quotes or brackets follow the marks
	after  string // the rest of the block
}

func (r *rules) isTerminal(mark rune) bool {
	if mark < utf8.RuneSelf {
		return mark == '.' || mark == '?' || mark == '!' || mark == ';' && r.semicolonAsks
	}
	const ellipsis, tibetanShad, greekQuestion = '…', '\u0f0d', '\u037e'
	return mark == ellipsis || mark == tibetanShad || mark == greekQuestion || unicode.Is(unicode.Sentence_Terminal, mark)
}

func (r *rules) ends(c candidate) bool {
	if c.after == "" {
		return true
	}
	if !unicode.IsSpace(first(c.after)) {
		return c.endsWithoutSpace() || r.lacksItsSpace(c)
	}
	ahead := strings.TrimLeftFunc(c.after[:min(reach, len(c.after))], unicode.IsSpace)
	if strings.ContainsRune(",;:.!?", first(ahead)) {
		return false
	}
	next := firstWord(ahead)
	if c.marks == "." && !c.closed && r.abbreviates(c.before, next) {
		return false
	}
	// Who ends sentences with a danda has the full stop only for abbreviations.
	if c.marks == "." && last(c.before) >= firstIndic && last(c.before) <= lastIndic &&
		strings.Contains(c.after[:min(sentenceReach, len(c.after))], "।") {
		return false
	}
	return !unicode.IsLower(first(next)) || c.endsBeforeLowerCase()
}

// endsWithoutSpace serves scripts that put no space after a sentence.
func (c candidate) endsWithoutSpace() bool {
	mark, next := last(c.marks), first(c.after)
	if c.closed && unicode.Is(unicode.Hiragana, next) || mark == '．' && unicode.IsDigit(next) {
		return false
	}
	if mark == '?' || mark == '!' {
		return unicode.In(next, unicode.Han, unicode.Hiragana, unicode.Katakana)
	}
	return mark >= utf8.RuneSelf && mark != '…'
}

// lacksItsSpace finds the end in "it stopped.Then", and none in www.Example.org or os.Open(x).
func (r *rules) lacksItsSpace(c candidate) bool {
	word, next := lastWord(c.before), firstWord(c.after[:min(reach, len(c.after))])
	rest, adjoins := strings.CutPrefix(c.after, next)
	capital, size := utf8.DecodeRuneInString(next)
	isWord := next == "I" || next == "A" || unicode.IsUpper(capital) && unicode.IsLower(first(next[size:]))
	after := strings.TrimLeft(rest[:min(reach, len(rest))], ",.!?")
	before := c.before[:len(c.before)-len(word)]
	return adjoins && isWord && len(c.marks) == 1 && unicode.IsLower(last(word)) && !strings.Contains(word, ".") &&
		(before == "" || unicode.IsSpace(last(before)) || isCloser(last(before))) &&
		(after == "" || unicode.IsSpace(first(after)) || after == rest && isCloser(first(after)) || strings.HasPrefix(rest, "'")) &&
		(c.marks != "." || !r.abbreviates(c.before, next))
}

// endsBeforeLowerCase accepts a lower-case start where capitals mean nothing: after
// a stop that a tokeniser has set apart, or from a writer who uses none.
func (c candidate) endsBeforeLowerCase() bool {
	if c.closed || c.marks == "…" || strings.HasPrefix(c.marks, "..") {
		return false
	}
	setApart := c.marks == "." && unicode.IsSpace(last(c.before)) && !strings.HasSuffix(c.before, ". ")
	return setApart || !unicode.IsUpper(first(firstWord(c.before[:min(reach, len(c.before))])))
}

// abbreviates reports whether a full stop belongs to the word before it.
func (r *rules) abbreviates(before, next string) bool {
	word := lastWord(before)
	lower := strings.ToLower(word)
	switch {
	case word == "":
		return false
	case r.titles[word] || r.links[lower]:
		return true
	case r.numbering[lower] && unicode.IsDigit(first(next)):
		return true
	case isSmallNumber(word):
		numbersItem := len(word) == len(before)
		isTimeOrScore := strings.HasSuffix(before, ":"+word)
		return numbersItem || r.dottedOrdinals && !isTimeOrScore && !r.openers[next]
	case isInitials(word) || r.finals[lower]:
		return !r.openers[next]
	}
	return false
}

// isInitials matches J, U.S and Ph.D, but not a word of one letter in a caseless script.
func isInitials(word string) bool {
	if utf8.RuneCountInString(word) == 1 {
		return word != "I" && unicode.IsUpper(first(word))
	}
	for part := range strings.SplitSeq(word, ".") {
		if part == word || utf8.RuneCountInString(part) > 2 || !unicode.IsLetter(first(part)) {
			return false
		}
	}
	return true
}

func isSmallNumber(word string) bool {
	return len(word) <= 2 && strings.Trim(word, "0123456789") == ""
}

// lastWord returns the letters, digits and inner stops that end a text.
func lastWord(text string) string {
	text = text[max(0, len(text)-reach):]
	rest := strings.TrimRightFunc(text, func(r rune) bool { return isWordRune(r) || r == '.' || unicode.IsMark(r) })
	return strings.TrimLeft(text[len(rest):], ".")
}

// firstWord returns the first run of letters and digits.
func firstWord(text string) string {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !isWordRune(r) })
	return text[:len(text)-len(strings.TrimLeftFunc(text, isWordRune))]
}
