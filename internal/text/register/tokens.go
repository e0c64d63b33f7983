package register

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/text/message"
)

// tokens is a segment cut into words and punctuation. Unlike the words of a corpus,
// these keep what rules ask about: an elision's apostrophe (t'), the hyphen inside
// "dis-moi" as "-", and any other dash as "—". Quotation marks, tags and the opening
// brackets of asides are dropped; a placeholder, address or name in code is the single word "{}".
type tokens struct {
	text  string
	list  []token
	lower []byte
	// hasAtSign spares other text the search for mail addresses.
	hasAtSign bool
}

type token struct {
	start, end            int32
	lowerStart, lowerEnd  int32
	isWord, opensSentence bool
}

func (t *tokens) spelling(at int) string { return t.text[t.list[at].start:t.list[at].end] }

func (t *tokens) folded(at int) []byte { return t.lower[t.list[at].lowerStart:t.list[at].lowerEnd] }

// isCapitalised is true of "Sie" and false of "SIE", which says nothing about case.
func (t *tokens) isCapitalised(at int) bool {
	first, size := utf8.DecodeRuneInString(t.spelling(at))
	second, _ := utf8.DecodeRuneInString(t.spelling(at)[size:])
	return unicode.IsUpper(first) && !unicode.IsUpper(second)
}

func (t *tokens) looksLikeName(at int) bool { return !t.list[at].opensSentence && t.isCapitalised(at) }

func (t *tokens) split(text string) {
	t.text, t.list, t.lower = Composed(message.Plain(text)), t.list[:0], t.lower[:0]
	t.hasAtSign = strings.Contains(t.text, "@")
	opening := true
	for at := 0; at < len(t.text); {
		if t.text[at] == ' ' {
			at++
			continue
		}
		from := len(t.lower)
		end, isWord := t.read(at)
		if len(t.lower) > from {
			t.list = append(t.list, token{int32(at), int32(end), int32(from), int32(len(t.lower)), isWord, opening})
			opening = !isWord && opensSentence(string(t.lower[from:]), opening)
		} else if !opening {
			opening = opensLineOrQuotation(t.text, at, end)
		}
		at = end
	}
}

// read appends the folded form of whatever starts at an offset, and returns its end.
func (t *tokens) read(at int) (end int, isWord bool) {
	if size := t.codeAt(at); size > 0 {
		t.lower = append(t.lower, "{}"...)
		return at + size, true
	}
	// Most tokens are words, and only h and w can start an address.
	if c := t.text[at]; isASCIILetter(c) && c != 'h' && c != 'w' {
		return t.readWord(at), true
	}
	if size, isTag := message.PlaceholderAt(t.text[at:]); size > 0 {
		if !isTag {
			t.lower = append(t.lower, "{}"...)
		}
		return at + size, !isTag
	}
	r, size := utf8.DecodeRuneInString(t.text[at:])
	switch {
	case isWordRune(r):
		return t.readWord(at), true
	case isHyphen(r) && endsInWord(t.text[:at]) && startsWithWord(t.text[at+size:]):
		t.lower = append(t.lower, '-')
	case r == '…':
		t.lower = append(t.lower, '.')
	case strings.ContainsRune(".,;:!?¿¡|/)", r):
		t.lower = utf8.AppendRune(t.lower, r)
	case unicode.Is(unicode.Pd, r):
		t.lower = append(t.lower, "—"...)
	}
	return at + size, false
}

// code also matches a unit such as GiB.
var code = regexp.MustCompile(`^(?:` + message.Code + `|[KMGT]iB\b)`)

// codeAt returns the size of the code that starts at an offset, or 0.
func (t *tokens) codeAt(at int) int {
	const longest = 100
	rest := t.text[at:min(at+longest, len(t.text))]
	likely := strings.HasPrefix(rest[1:], "iB") || strings.IndexByte("-/~.", rest[0]) >= 0 || t.hasAtSign
	if !likely || endsInWord(t.text[:at]) {
		return 0
	}
	return len(code.FindString(rest))
}

func (t *tokens) readWord(at int) int {
	for {
		text, lower := t.text, t.lower
		for ; at < len(text) && isASCIILetter(text[at]); at++ {
			lower = append(lower, text[at]|0x20)
		}
		if t.lower = lower; at == len(text) || text[at] == ' ' {
			return at
		}
		r, size := utf8.DecodeRuneInString(t.text[at:])
		switch {
		case isWordRune(r):
			t.lower = utf8.AppendRune(t.lower, unicode.ToLower(r))
		case isApostrophe(r) && isElision(t.text[at+size:]):
			t.lower = append(t.lower, '\'')
			return at + size
		case r != softHyphen:
			return at
		}
		at += size
	}
}
