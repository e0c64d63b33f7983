package parallel

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// poReader reads gettext catalogues. Each plural form gives a pair: the first with
// msgid and the others with msgid_plural.
type poReader struct {
	poLexer
	wanted Text
	// last is the previous keyword, and the others belong to the open entry.
	last, singular, plural string
	inContext, draft       bool
}

func readPO(text *textfile.Reader, t Text, out emit) error {
	r := &poReader{poLexer: poLexer{Reader: text}, wanted: t}
	if charset, err := htmlindex.Get(t.Encoding); err == nil && charset != unicode.UTF8 {
		r.charset = charset
	}
	for {
		field, err := r.next()
		if errors.Is(err, io.EOF) && !r.betweenEntries() {
			return r.Errorf("the last entry has no msgstr; is the file cut short?")
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = r.take(field, out)
		}
		if err != nil {
			return err
		}
		r.last = field.keyword
	}
}

func (r *poReader) betweenEntries() bool {
	return r.last == "" || r.last == "domain" || strings.HasPrefix(r.last, "msgstr")
}

func (r *poReader) take(field poField, out emit) error {
	if !r.mayFollow(field.keyword) {
		return textfile.Errorf(r.Name(), field.line, "%s is out of place; an entry is msgctxt (optional), msgid and msgstr, "+
			"or has msgid_plural and then msgstr[0], msgstr[1] and so on", field.keyword)
	}
	if r.betweenEntries() && !strings.HasPrefix(field.keyword, "msgstr") {
		r.inContext, r.draft = field.keyword == "msgctxt", field.fuzzy
	}
	switch field.keyword {
	case "domain", "msgctxt":
	case "msgid":
		r.singular = field.text
	case "msgid_plural":
		r.plural = field.text
	default:
		if field.keyword == "msgstr" && r.singular == "" && !r.inContext {
			return r.checkHeader(field)
		}
		source := r.singular
		r.singular = r.plural
		return out(Pair{Source: strings.TrimSpace(source), Target: strings.TrimSpace(field.text), Line: field.line, Draft: r.draft})
	}
	return nil
}

func (r *poReader) mayFollow(keyword string) bool {
	switch keyword {
	case "domain", "msgctxt":
		return r.betweenEntries()
	case "msgid":
		return r.betweenEntries() || r.last == "msgctxt"
	case "msgid_plural", "msgstr":
		return r.last == "msgid"
	default:
		return r.last == "msgid_plural" || strings.HasPrefix(r.last, "msgstr[")
	}
}

var (
	headerLanguage = regexp.MustCompile(`(?m)^Language:[ \t]*([^@\n]*)`)
	headerCharset  = regexp.MustCompile(`(?i)charset=([\w.:-]+)`)
)

func (r *poReader) checkHeader(header poField) error {
	if match := headerLanguage.FindStringSubmatch(header.text); match != nil {
		if stated := strings.TrimSpace(match[1]); !serves(codeOf(stated), r.wanted.TargetLanguage) {
			return textfile.Errorf(r.Name(), header.line, "the file translates into %s, not %s; ask for that language, or correct the header",
				stated, r.wanted.TargetLanguage)
		}
	}
	return nil
}

// gettextCharsets are names of gettext's that the Encoding Standard spells otherwise.
// CHARSET is a template's.
var gettextCharsets = map[string]string{
	"charset": "utf-8", "ascii": "utf-8", "us-ascii": "utf-8", "ansi_x3.4-1968": "utf-8",
	"cp874": "windows-874", "cp932": "shift_jis", "cp949": "euc-kr", "cp950": "big5",
}

// poCharset returns the charset that a catalogue's header states. Any other fault
// shows when the file is read in earnest.
func poCharset(file *storedFile) (string, error) {
	text, err := file.open("koi8-r") // it has a character for every byte
	if err != nil {
		return "", err
	}
	lexer, id := poLexer{Reader: text}, poField{}
	for id.keyword != "msgid" && err == nil {
		id, err = lexer.next()
	}
	header, _ := lexer.next()
	match := headerCharset.FindStringSubmatch(header.text)
	if id.text != "" || match == nil {
		return "", nil
	}
	name := strings.ToLower(match[1])
	if name = cmp.Or(gettextCharsets[name], name); textfile.CheckEncoding(name) != nil {
		return "", textfile.Errorf(file.name, header.line, "the charset %s is not supported; convert the file with msgconv -t UTF-8", match[1])
	}
	return name, nil
}
