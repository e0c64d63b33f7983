package tagger

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestException bounds, in bytes, what is looked up, which keeps splitting linear.
const longestException = 64

// tokenizer splits text at white space and punctuation, as its training data does.
// Clitics and contractions are keyed by their folded form.
type tokenizer struct {
	// Exceptions are the strings that the rules would split wrongly.
	Exceptions map[string][]string `json:"exceptions"`
	// Proclitics (l') and Enclitics ('s, -il) come off the word that they lean on.
	Proclitics map[string]bool `json:"proclitics"`
	Enclitics  map[string]bool `json:"enclitics"`
	// Contractions are tokens of several words, such as "du" for "de le".
	Contractions map[string][]string `json:"contractions"`
	SplitHyphens bool                `json:"split_hyphens"`
}

func fold(text string) string { return strings.ReplaceAll(strings.ToLower(text), "’", "'") }

// split appends the tokens of a sentence. Joined, they are the sentence without its white space.
func (t *tokenizer) split(tokens []string, sentence string) []string {
	for chunk := range strings.FieldsSeq(sentence) {
		tokens = t.splitChunk(tokens, chunk, true)
	}
	return tokens
}

// splitChunk peels tokens off both ends of a string without spaces, then splits what is left.
func (t *tokenizer) splitChunk(tokens []string, chunk string, inside bool) []string {
	var buffer [8]string
	ends := buffer[:0]
	for chunk != "" {
		if parts := t.exception(chunk); parts != nil {
			tokens = append(tokens, parts...)
			break
		}
		if isASCIIWord(chunk) {
			tokens = append(tokens, chunk)
			break
		}
		front, back := t.peel(chunk)
		switch {
		case front > 0:
			tokens, chunk = append(tokens, chunk[:front]), chunk[front:]
		case back > 0:
			ends, chunk = append(ends, chunk[len(chunk)-back:]), chunk[:len(chunk)-back]
		case inside && !isAddress(chunk):
			tokens, chunk = t.splitInside(tokens, chunk), ""
		default:
			tokens, chunk = append(tokens, chunk), ""
		}
	}
	slices.Reverse(ends)
	return append(tokens, ends...)
}

func (t *tokenizer) exception(chunk string) []string {
	if len(chunk) > longestException {
		return nil
	}
	return t.Exceptions[chunk]
}

// peel returns the length of the next token to take from the front or from the back.
// A final stop goes late, since it may belong to an abbreviation inside brackets.
func (t *tokenizer) peel(chunk string) (front, back int) {
	closing := closingMark(chunk)
	if closing > 0 && chunk[len(chunk)-closing:] != "." {
		return 0, closing
	}
	enclitic := t.enclitic(chunk)
	if enclitic == len(chunk) {
		return 0, enclitic
	}
	if front := max(openingMark(chunk), t.proclitic(chunk)); front > 0 {
		return front, 0
	}
	if closing > 0 && !isInitials(chunk) {
		return 0, closing
	}
	return 0, enclitic
}

// longestClitic is in bytes.
const longestClitic = 12

func (t *tokenizer) proclitic(chunk string) int {
	at := strings.IndexFunc(chunk[:min(len(chunk), longestClitic)], isApostrophe)
	if at <= 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(chunk[at:])
	if end := at + size; end < len(chunk) && t.Proclitics[fold(chunk[:end])] {
		return end
	}
	return 0
}

func (t *tokenizer) enclitic(chunk string) int {
	tail := chunk[max(0, len(chunk)-longestClitic):]
	at := strings.LastIndexFunc(tail, func(r rune) bool { return r == '-' || isApostrophe(r) })
	// The clitic starts at the mark, or one letter before it as n't does.
	for start := at; start >= max(0, at-1); start-- {
		if t.Enclitics[fold(tail[start:])] {
			return len(tail) - start
		}
	}
	return 0
}

func (t *tokenizer) splitInside(tokens []string, chunk string) []string {
	start := 0
	for at := 0; at < len(chunk); {
		size := markLength(chunk[at:])
		if at > 0 && separates(last(chunk[:at]), chunk[at:at+size], first(chunk[at+size:]), t.SplitHyphens) {
			tokens = append(t.splitChunk(tokens, chunk[start:at], false), chunk[at:at+size])
			start = at + size
		}
		at += size
	}
	return t.splitChunk(tokens, chunk[start:], false)
}

// expand replaces contractions by their words.
func (t *tokenizer) expand(tokens []string) []string {
	if len(t.Contractions) == 0 {
		return tokens
	}
	words := make([]string, 0, len(tokens))
	for _, token := range tokens {
		parts := t.Contractions[fold(token)]
		if parts == nil {
			words = append(words, token)
			continue
		}
		words = append(words, parts...)
		if unicode.IsUpper(first(token)) {
			initial, size := utf8.DecodeRuneInString(parts[0])
			words[len(words)-len(parts)] = string(unicode.ToUpper(initial)) + parts[0][size:]
		}
	}
	return words
}
