package sentence

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// widestWrap is the most characters that a hard-wrapped line is taken to have.
const widestWrap = 132

// paragraphs yields each run of lines that are not blank, trimmed. The slice is reused.
func paragraphs(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var lines []string
		for rest := text; rest != ""; {
			var line string
			line, rest = cutLine(rest)
			if line != "" {
				lines = append(lines, line)
			}
			if (line == "" || rest == "") && len(lines) > 0 {
				if !yield(lines) {
					return
				}
				lines = lines[:0]
			}
		}
	}
}

func cutLine(text string) (line, rest string) {
	const ones = 0x0101010101010101
	end := 0
	for ; end+8 <= len(text); end += 8 { // eight bytes at a time, while they are all ASCII and above CR
		if eight := binary.LittleEndian.Uint64([]byte(text[end : end+8])); (eight|(eight-('\r'+1)*ones))&(0x80*ones) != 0 {
			break
		}
	}
	for end < len(text) && text[end] > '\r' && text[end] < utf8.RuneSelf {
		end++
	}
	more := strings.IndexFunc(text[end:], isLineBreak)
	if end += more; more < 0 {
		return strings.TrimSpace(text), ""
	}
	_, size := utf8.DecodeRuneInString(text[end:])
	if strings.HasPrefix(text[end:], "\r\n") {
		size = 2
	}
	return strings.TrimSpace(text[:end]), text[end+size:]
}

func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// unwrap joins the lines of a paragraph that were broken only to fit a margin.
func unwrap(lines []string, r *rules) []string {
	if len(lines) == 1 {
		return lines
	}
	isProse := slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsFunc(line, r.isTerminal) })
	// A paragraph that leads up to a quotation, or breaks off, may have no final mark.
	leadsOn := strings.ContainsRune(":,;—", last(strings.TrimRight(lines[len(lines)-1], `"'”’» `)))
	if !isProse && !leadsOn {
		return lines
	}
	margin := 0
	for _, line := range lines {
		if len(line) > margin {
			margin = max(margin, utf8.RuneCountInString(line))
		}
	}
	var blocks []string
	start := 0
	for i, line := range lines {
		if i+1 == len(lines) || brokenOnPurpose(line, lines[i+1], margin) {
			blocks = append(blocks, strings.Join(lines[start:i+1], " "))
			start = i + 1
		}
	}
	return blocks
}

// brokenOnPurpose reports whether a line stops although the next word had ample room.
func brokenOnPurpose(line, next string, margin int) bool {
	nextWord, _, _ := strings.Cut(next, " ")
	switch {
	case nextWord == "•" || nextWord == "*":
		return true
	case strings.ContainsRune(",;-—，、", last(line)):
		return false
	case margin > widestWrap:
		return true
	case unicode.IsLower(first(next)):
		return false
	}
	return 3*(utf8.RuneCountInString(line)+utf8.RuneCountInString(nextWord)) < 2*margin
}
