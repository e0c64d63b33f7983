// Package sentence splits running text into sentences, in any script.
//
// A sentence ends at a blank line, or at a sentence-final mark with the quotes and
// brackets that close it. A full stop does not end one after an abbreviation, an
// initial or an ordinal. A single line break ends one only where the layout shows
// that the line was not merely wrapped: after a heading, a list item or a chat line.
package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split returns the sentences of a text, in order. Only white space is lost: that
// around a sentence is dropped, and a line break inside one becomes a space.
// The language, a code such as "en" or "pt-BR", selects the abbreviations; any
// other value gets rules that most languages share.
func Split(text, language string) []string {
	rules := rulesFor(language)
	if line, rest := cutLine(text); rest == "" && line != "" { // as most rows of a table are
		var few [8]string
		return slices.Clone(rules.split(few[:0], line))
	}
	var sentences []string
	for lines := range paragraphs(text) {
		for _, block := range unwrap(lines, rules) {
			sentences = rules.split(sentences, block)
		}
	}
	return sentences
}

// notable marks the bytes that may start a final mark or a straight quote.
var notable = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || strings.IndexByte(`.?!;"`, byte(b)) >= 0
	}
	return table
}()

// split appends the sentences of a block that has no line breaks.
func (r *rules) split(sentences []string, block string) []string {
	open := openSentence{block: block}
	for at := 0; at < len(block); {
		for open.hasWord && at < len(block)-1 && !notable[block[at]] {
			at++
		}
		mark, size := utf8.DecodeRuneInString(block[at:])
		if !r.isTerminal(mark) {
			open.see(mark)
			at += size
			continue
		}
		marksEnd := len(block) - len(strings.TrimLeftFunc(block[at:], r.isTerminal))
		end := open.pastClosers(marksEnd)
		if open.hasWord && r.ends(candidate{block[open.start:at], block[at:marksEnd], end > marksEnd, block[end:]}) {
			sentences = append(sentences, block[open.start:end])
			end = len(block) - len(strings.TrimLeftFunc(block[end:], unicode.IsSpace))
			open = openSentence{block: block, start: end, quoted: open.quoted}
		}
		at = end
	}
	if open.start < len(block) {
		sentences = append(sentences, block[open.start:])
	}
	return sentences
}

// openSentence is the sentence whose end is being looked for.
type openSentence struct {
	block   string
	start   int
	hasWord bool
	// quoted is set after an odd number of straight quotes, which look alike at both ends.
	quoted bool
}

func (s *openSentence) see(r rune) {
	s.hasWord = s.hasWord || isWordRune(r)
	if r == '"' {
		s.quoted = !s.quoted
	}
}

// pastClosers skips the quotes and brackets after a final mark, whether they touch
// it or stand apart, as they do in French and in pre-tokenised text.
func (s *openSentence) pastClosers(at int) int {
	for {
		rest := strings.TrimLeftFunc(s.block[at:], unicode.IsSpace)
		after := strings.TrimLeftFunc(rest, isCloser)
		closers := rest[:len(rest)-len(after)]
		apart := len(rest) < len(s.block)-at
		if closers == "" || apart && !s.closesApart(closers, after) {
			return at
		}
		for _, closer := range closers {
			s.see(closer)
		}
		at = len(s.block) - len(after)
	}
}

func (s *openSentence) closesApart(closers, after string) bool {
	if after != "" && !unicode.IsSpace(first(after)) {
		return false
	}
	switch first(closers) {
	case '"':
		return s.quoted
	case '«', '“', '‘', '‹':
		return false
	}
	return closers != "'"
}

func isCloser(r rune) bool {
	return r == '"' || r == '\'' || r == '_' || r == '*' || unicode.In(r, unicode.Pe, unicode.Pf, unicode.Pi)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
