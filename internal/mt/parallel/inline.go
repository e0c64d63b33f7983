package parallel

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// inlineText is the content of a <seg>, <source> or <target>.
type inlineText struct {
	text     string
	line     int
	segments []markedSegment
	// hasLooseWords is set where letters or digits stand outside the segments.
	hasLooseWords bool

	written strings.Builder
	// apart keeps the words on both sides of a placeholder, often a line break, from fusing.
	apart, inSegment bool
}

// markedSegment is a <mrk mtype="seg"> of XLIFF 1.2.
type markedSegment struct {
	id, text string
	line     int
}

// inline reads an element, which may be missing. Inline tags that wrap text keep it; those that hold
// the original document's codes are dropped.
func inline(n *node) *inlineText {
	r := &inlineText{}
	if n != nil {
		r.add(n)
		r.text, r.line = strings.TrimSpace(r.written.String()), n.line
	}
	return r
}

func (r *inlineText) add(parent *node) {
	for _, n := range parent.children {
		switch name, kind := n.Name.Local, n.attribute("mtype"); {
		case name == "":
			r.write(n.text)
		case name == "ph" || name == "x" || name == "ut":
			r.apart = true
		case name == "bpt" || name == "ept" || name == "it":
		case name == "mrk" && kind == "x-sdl-deleted": // Trados keeps tracked deletions in the text
		case name == "mrk" && kind == "seg" && !r.inSegment:
			from := r.written.Len()
			r.inSegment, r.apart = true, true
			r.add(n)
			r.inSegment = false
			r.segments = append(r.segments, markedSegment{n.attribute("mid"), strings.TrimSpace(r.written.String()[from:]), n.line})
		case name == "cp":
			if code, err := strconv.ParseUint(n.attribute("hex"), 16, 21); err == nil {
				r.write(string(rune(code)))
			}
		default:
			r.add(n)
		}
	}
}

func (r *inlineText) write(text string) {
	last, _ := utf8.DecodeLastRuneInString(r.written.String())
	first, _ := utf8.DecodeRuneInString(text)
	leans := unicode.IsSpace(last) || strings.ContainsRune("-'’", last)
	if r.apart && r.written.Len() > 0 && !leans && unicode.IsLetter(first) {
		r.written.WriteByte(' ')
	}
	r.apart = false
	r.written.WriteString(text)
	inWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	r.hasLooseWords = r.hasLooseWords || !r.inSegment && strings.ContainsFunc(text, inWord)
}
