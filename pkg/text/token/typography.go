package token

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/text/lang"
)

// Normalise gives a text one typography, so that its printer or keyboard is not taken
// for its variety. Quotation marks become ", apostrophes ', dashes " — " and ellipses
// "...". Ligatures are spelled out; soft hyphens, the underscores of italics and HTML's
// markup go. Line breaks and web addresses stay.
func Normalise(text, language string) string {
	text = withoutHTML(text)
	if !isASCII(text) {
		text = norm.NFC.String(withoutSoftHyphens(text))
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	n := normaliser{rest: text, out: slices.Grow((*buffer)[:0], len(text)+len(text)/32+8), tag: language}
	for {
		plain := 0
		for plain < len(n.rest) && !varies[n.rest[plain]] {
			plain++
		}
		if n.out, n.rest = append(n.out, n.rest[:plain]...), n.rest[plain:]; n.rest == "" {
			break
		}
		n.next()
	}
	if *buffer = n.out; string(n.out) != text {
		text = string(n.out)
	}
	if lang.Base(language) == "fr" {
		return frenchLigatures.Replace(text)
	}
	return text
}

// buffers spares most texts a copy, since most come out as they went in.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

func withoutSoftHyphens(text string) string {
	if !strings.ContainsRune(text, softHyphen) && !strings.Contains(text, "¬") {
		return text
	}
	return strings.ReplaceAll(brokenWord.ReplaceAllStringFunc(text, rejoined), string(softHyphen), "")
}

// brokenWord finds the end of a word after a soft hyphen and a line break. OCR writes that hyphen as ¬.
var brokenWord = regexp.MustCompile(`[\x{ad}¬][ \t]*\r?\n[ \t]*\pL[^\s\x{ad}¬]* ?`)

// rejoined moves the line break behind the word, so that the lines still look wrapped.
func rejoined(broken string) string {
	_, end, _ := strings.Cut(broken, "\n")
	return strings.Replace(strings.TrimLeft(end, " \t"), " ", "\n", 1)
}

// In French the ligature is the spelling, and "oe" what a keyboard makes of it.
var frenchLigatures = strings.NewReplacer("oeu", "œu", "Oeu", "Œu", "OEu", "Œu", "OEU", "ŒU", "oeil", "œil", "Oeil", "Œil", "OEIL", "ŒIL")

// In English it is the printer's choice.
var englishLigatures = map[rune]string{'æ': "ae", 'Æ': "Ae", 'œ': "oe", 'Œ': "Oe"}

// varies marks the bytes that start a character which may have to change.
var varies = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= utf8.RuneSelf || strings.IndexByte("'\"`-_.;:!?\n", byte(b)) >= 0
	}
	return table
}()

type normaliser struct {
	out  []byte
	rest string
	tag  string
	// open counts the paragraph's quotations that have not been closed.
	open int
}

func (n *normaliser) next() {
	r, size := utf8.DecodeRuneInString(n.rest)
	written := n.rest[:size]
	n.rest = n.rest[size:]
	switch {
	case r == '\n':
		if n.last() == '\n' {
			n.open = 0
		}
		n.write(written)
	case r == ':' && strings.HasPrefix(n.rest, "//"), r == '.' && bytes.HasSuffix(n.out, []byte("www")):
		tail := restOfAddress.FindString(n.rest)
		n.write(written + tail)
		n.rest = n.rest[len(tail):]
	case r == '.' || r == '…':
		n.dots(r)
	case r == ';' || r == ':' || r == '!' || r == '?':
		if ahead := n.ahead(); isBlank(ahead) || isQuote(ahead) || ahead == '!' || ahead == '?' || ahead == ')' && (r == '!' || r == '?') {
			n.trim()
		}
		n.write(written)
	case isQuote(r):
		n.quote(r)
	case isHyphen(r) || isDash(r):
		n.dash(r)
	case r == '_':
		if n.rest = strings.TrimLeft(n.rest, "_"); inWord(n.last()) && inWord(n.ahead()) {
			n.write(written) // New_York is one word by its writer's choice
		}
	case r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r):
	case r == tatweel && unicode.Is(unicode.Arabic, n.last()), r == nonJoiner && unicode.Is(unicode.Arabic, n.last()) && !inWord(n.ahead()):
	case unicode.Is(unicode.Zs, r) && n.last() != joiner:
		n.write(" ")
	case r == 'ſ' || 'ﬀ' <= r && r <= 'ﬆ' || r == 'ĳ' || r == 'Ĳ':
		n.write(norm.NFKC.String(written))
	case englishLigatures[r] != "" && lang.Base(n.tag) == "en":
		n.write(englishLigatures[r])
	default:
		n.write(written)
	}
}

func (n *normaliser) write(text string) { n.out = append(n.out, text...) }

// trim takes back the spaces that were written last.
func (n *normaliser) trim() { n.out = bytes.TrimRight(n.out, " ") }

func (n *normaliser) skipSpaces() {
	n.rest = strings.TrimLeftFunc(n.rest, func(r rune) bool { return unicode.Is(unicode.Zs, r) })
}

// last returns the character written last. A line break stands before and after the text.
func (n *normaliser) last() rune {
	if len(n.out) == 0 {
		return '\n'
	}
	r, _ := utf8.DecodeLastRune(n.out)
	return r
}

// ahead returns the next character but for a mark of italics.
func (n *normaliser) ahead() rune {
	rest := strings.TrimPrefix(n.rest, "_")
	if rest == "" {
		return '\n'
	}
	r, _ := utf8.DecodeRuneInString(rest)
	return r
}

func (n *normaliser) dots(first rune) {
	rest, spaced := strings.CutPrefix(n.rest, " . .")
	if first == '.' && !spaced {
		n.write(".")
		return
	}
	if n.write("..."); first == '.' {
		n.rest = rest
		for strings.HasPrefix(n.rest, " .") {
			n.rest = n.rest[len(" ."):]
			n.write(".")
		}
	}
}

func (n *normaliser) dash(first rune) {
	rest := strings.TrimLeftFunc(n.rest, func(r rune) bool { return isHyphen(r) || isDash(r) })
	single := len(rest) == len(n.rest)
	n.rest = rest
	before, after := n.last(), n.ahead()
	spansNumbers := first == '–' && unicode.IsDigit(before) && unicode.IsDigit(after)
	if single && (spansNumbers || isHyphen(first) && (!isBlank(before) && before != '"' || !isBlank(after))) {
		n.write("-")
		return
	}
	if n.trim(); n.last() != '\n' {
		n.write(" ")
	}
	n.write("—")
	if n.skipSpaces(); !isBlank(n.ahead()) {
		n.write(" ")
	}
}

const (
	softHyphen = '\u00ad'
	tatweel    = '\u0640' // stretches an Arabic word to fill the line
	nonJoiner  = '\u200c'
)

func isHyphen(r rune) bool { return r == '-' || r == '‐' || r == '‑' || r == '−' }

func isDash(r rune) bool { return '‒' <= r && r <= '―' || r == '⸺' || r == '⸻' }

func isBlank(r rune) bool { return unicode.IsSpace(r) }
