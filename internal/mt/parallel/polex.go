package parallel

import (
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// poField is a keyword, such as msgid or msgstr[1], with its strings joined.
type poField struct {
	keyword, text string
	line          int
	// fuzzy is set where the comments before the keyword have that flag.
	fuzzy bool
}

// poLexer reads fields as GNU gettext does: line breaks matter only to comments and strings.
type poLexer struct {
	*textfile.Reader
	// charset is nil for UTF-8. Escapes such as \351 are bytes in it.
	charset encoding.Encoding
	rest    string
	fuzzy   bool
}

var poKeyword = regexp.MustCompile(`^(?:msgstr\s*\[\s*\d+\s*\]|(?:msgctxt|msgid_plural|msgid|msgstr|domain)\b)`)

// next returns the next field, or io.EOF.
func (l *poLexer) next() (poField, error) {
	if !l.skip() {
		return poField{}, cmp.Or(l.Err(), io.EOF)
	}
	keyword := poKeyword.FindString(l.rest)
	if keyword == "" {
		return poField{}, l.Errorf(`%.40q is no keyword; put each string between quotes, and write its own quotes as \"`, l.rest)
	}
	field := poField{keyword: strings.Join(strings.Fields(keyword), ""), line: l.Line(), fuzzy: l.fuzzy}
	l.rest, l.fuzzy = l.rest[len(keyword):], false
	text, found := poText{charset: l.charset}, false
	for l.skip() && l.rest[0] == '"' {
		if found = true; !l.readString(&text) {
			return field, cmp.Or(l.Err(), l.Errorf(`the string is malformed; put it between quotes, and write its own quotes as \" and backslashes as \\`))
		}
	}
	if field.text = text.String(); !found {
		return field, cmp.Or(l.Err(), textfile.Errorf(l.Name(), field.line, "%s has no string; put one between quotes after it", field.keyword))
	}
	return field, nil
}

// skip passes space and comments, and reports whether anything follows.
func (l *poLexer) skip() bool {
	for {
		switch l.rest = strings.TrimSpace(l.rest); {
		case strings.HasPrefix(l.rest, "#~"):
			l.fuzzy = false // the flags above an obsolete entry are its own
		case strings.HasPrefix(l.rest, "#,"), strings.HasPrefix(l.rest, "#="):
			for flag := range strings.FieldsSeq(strings.ReplaceAll(l.rest[2:], ",", " ")) {
				l.fuzzy = l.fuzzy || flag == "fuzzy"
			}
		case l.rest != "" && l.rest != `\` && l.rest[0] != '#':
			return true
		}
		if !l.nextLine() {
			return false
		}
	}
}

func (l *poLexer) nextLine() bool {
	if l.rest = ""; !l.Scan() {
		return false
	}
	l.rest = l.Text()
	return true
}

// readString reads a C string from its opening quote.
func (l *poLexer) readString(text *poText) bool {
	l.rest = l.rest[1:]
	for {
		at := strings.IndexAny(l.rest, `"\`)
		if at < 0 {
			return false
		}
		text.write(l.rest[:at])
		switch l.rest = l.rest[at:]; {
		case l.rest[0] == '"':
			l.rest = l.rest[1:]
			return true
		case l.rest == `\`: // the string goes on in the next line
			if !l.nextLine() {
				return false
			}
		case !l.readEscape(text):
			return false
		}
	}
}

var poNumber = regexp.MustCompile(`^\\(?:[0-7]{1,3}|x[0-9a-fA-F]+)`)

func (l *poLexer) readEscape(text *poText) bool {
	if escape := poNumber.FindString(l.rest); escape != "" {
		digits, base := escape[1:], 8
		if digits[0] == 'x' {
			digits, base = digits[max(1, len(digits)-2):], 16 // gettext keeps the lowest byte
		}
		value, _ := strconv.ParseUint(digits, base, 16)
		text.writeByte(byte(value))
		l.rest = l.rest[len(escape):]
		return true
	}
	if l.rest[1] == '\'' || l.rest[1] == '?' {
		l.rest = l.rest[1:]
		return true
	}
	value, _, rest, err := strconv.UnquoteChar(l.rest, '"')
	text.write(string(value))
	l.rest = rest
	return err == nil
}

// poText joins characters and escaped bytes. From the first such byte on it holds the
// file's own charset, since a character may be written partly as an escape.
type poText struct {
	charset encoding.Encoding
	bytes   []byte
	encoded bool
}

func (t *poText) write(text string) {
	if t.encoded {
		text, _ = encoding.ReplaceUnsupported(t.charset.NewEncoder()).String(text)
	}
	t.bytes = append(t.bytes, text...)
}

func (t *poText) writeByte(b byte) {
	if t.charset != nil && !t.encoded {
		before := string(t.bytes)
		t.bytes, t.encoded = nil, true
		t.write(before)
	}
	t.bytes = append(t.bytes, b)
}

func (t *poText) String() string {
	text := string(t.bytes)
	if t.encoded {
		text, _ = t.charset.NewDecoder().String(text) // what it cannot read becomes U+FFFD
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}
