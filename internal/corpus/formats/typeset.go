package formats

import (
	"encoding/binary"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/pkg/text/token"
)

// Typeset gives all texts one typography, and mends the words that line ends have broken.
func Typeset(texts []*Text, language string) {
	for _, rec := range texts {
		if rec.Running = token.Normalise(rec.Running, language); rec.Document == nil {
			continue
		}
		for j, tagged := range rec.Tags {
			rec.Sentences[j], rec.Lemmas[j] = token.Normalise(rec.Sentences[j], language), token.Normalise(rec.Lemmas[j], language)
			for k, form := range tagged.Tokens {
				if normal := strings.TrimSpace(token.Normalise(form, language)); normal != "" {
					tagged.Tokens[k] = normal
				}
			}
		}
	}
	mend(texts)
}

// mend joins a word across a line's end. It drops the hyphen if the whole word stands
// elsewhere in the corpus, as window does and wellknown does not.
func mend(texts []*Text) {
	whole := map[string]bool{}
	var starts wordStarts
	for _, rec := range texts {
		mended(rec.Running, false, func(word string) bool {
			whole[word] = false
			starts.add(word)
			return false
		})
	}
	if len(whole) == 0 {
		return
	}
	for _, rec := range texts {
		for word := range starts.words(rec.Running) {
			if _, broken := whole[word]; broken {
				whole[word] = true
			}
		}
	}
	for _, rec := range texts {
		rec.Running = mended(rec.Running, rec.Document == nil, func(word string) bool { return whole[word] })
	}
}

// wordStarts is a filter of words by their first four bytes, which rules most places of a text
// out without finding its words.
type wordStarts [1 << 16]bool

func startOf(four uint32) uint16 { return uint16((four | 0x20202020) * 0x9e3779b1 >> 16) }

func (s *wordStarts) add(lower string) {
	_, size := utf8.DecodeRuneInString(lower)
	for _, word := range []string{lower, strings.ToUpper(lower[:size]) + lower[size:], strings.ToUpper(lower)} {
		if len(word) >= 4 {
			s[startOf(binary.BigEndian.Uint32([]byte(word)))] = true
		}
	}
}

// words yields in lower case the words of a text that may have been added.
func (s *wordStarts) words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var four uint32
		for at := range len(text) {
			if four = four<<8 | uint32(text[at]); !s[startOf(four)] || at < 3 {
				continue
			}
			before, _ := utf8.DecodeLastRuneInString(text[:at-3])
			if rest := text[at-3:]; !isLetter(before) && !yield(strings.ToLower(rest[:len(rest)-len(strings.TrimLeftFunc(rest, isLetter))])) {
				return
			}
		}
	}
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// mended moves the end of each broken word up to its start. In wrapped text the line then
// breaks after it, so that its length still shows whether it was broken on purpose.
func mended(text string, wrapped bool, isWord func(lower string) bool) string {
	const longestWrapped = 200
	var out strings.Builder
	done := 0
	for at := 0; ; {
		end := strings.IndexByte(text[at:], '\n')
		if end < 0 {
			break
		}
		start, line := at, strings.TrimRight(text[at:at+end], " \t")
		at += end + 1
		line, broken := strings.CutSuffix(line, "-")
		if !broken {
			continue
		}
		next := strings.TrimLeft(text[at:], " \t")
		head, tail := line[len(strings.TrimRightFunc(line, isLetter)):], next[:len(next)-len(strings.TrimLeftFunc(next, isLetter))]
		if head == "" || tail == "" {
			continue
		}
		if out.WriteString(text[done : start+len(line)]); !isWord(strings.ToLower(head + tail)) {
			out.WriteByte('-')
		}
		length := strings.IndexAny(next, " \n")
		if length < 0 {
			length = len(next)
		}
		out.WriteString(next[:length])
		done = len(text) - len(next) + length
		if at = done; wrapped && len(line) < longestWrapped && strings.HasPrefix(text[done:], " ") {
			out.WriteByte('\n')
			done, at = done+1, at+1
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
