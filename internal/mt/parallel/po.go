package parallel

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// poEntry is an entry of a gettext catalogue.
type poEntry struct {
	// line is that of its first keyword.
	line             int
	fuzzy, inContext bool
	// sources holds msgid and any msgid_plural, and forms each msgstr.
	sources []string
	forms   []poField
}

func (e poEntry) isHeader() bool { return len(e.sources) == 1 && e.sources[0] == "" && !e.inContext }

// readPO gives a pair for each plural form: the first with msgid and the others with msgid_plural.
func readPO(text *textfile.Reader, t Text, out emit) error {
	charset, _ := htmlindex.Get(t.Encoding) // none means UTF-8
	return eachEntry(text, charset, func(entry poEntry) error {
		if entry.isHeader() {
			return checkHeader(text.Name(), entry.forms[0], t.TargetLanguage)
		}
		for i, form := range entry.forms {
			source := strings.TrimSpace(entry.sources[min(i, 1)])
			if err := out(Pair{Source: source, Target: strings.TrimSpace(form.text), Line: form.line, Draft: entry.fuzzy}); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachEntry checks the order of the keywords, and visits the entries. The charset is the one that the text was decoded from.
func eachEntry(text *textfile.Reader, charset encoding.Encoding, visit func(poEntry) error) error {
	lexer, entry, last := poLexer{Reader: text}, poEntry{}, ""
	if charset != unicode.UTF8 && charset != unicode.UTF8BOM {
		lexer.charset = charset
	}
	for {
		field, err := lexer.next()
		if entry.forms != nil && !strings.HasPrefix(field.keyword, "msgstr") {
			if err := visit(entry); err != nil {
				return err
			}
			entry = poEntry{}
		}
		switch {
		case errors.Is(err, io.EOF) && entry.line > 0:
			return text.Errorf("the last entry has no msgstr; is the file cut short?")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case !mayFollow(last, field.keyword):
			return textfile.Errorf(text.Name(), field.line, "%s is out of place; an entry is msgctxt (optional), msgid and msgstr, "+
				"or has msgid_plural and then msgstr[0], msgstr[1] and so on", field.keyword)
		case entry.line == 0 && field.keyword != "domain":
			entry = poEntry{line: field.line, fuzzy: field.fuzzy, inContext: field.keyword == "msgctxt"}
		}
		last = field.keyword
		if strings.HasPrefix(last, "msgid") {
			entry.sources = append(entry.sources, field.text)
		} else if strings.HasPrefix(last, "msgstr") {
			entry.forms = append(entry.forms, field)
		}
	}
}

func mayFollow(last, keyword string) bool {
	betweenEntries := last == "" || last == "domain" || strings.HasPrefix(last, "msgstr")
	switch keyword {
	case "domain", "msgctxt":
		return betweenEntries
	case "msgid":
		return betweenEntries || last == "msgctxt"
	case "msgid_plural", "msgstr":
		return last == "msgid"
	default:
		return last == "msgid_plural" || strings.HasPrefix(last, "msgstr[")
	}
}

var (
	headerLanguage = regexp.MustCompile(`(?m)^Language:[ \t]*([^@\n]*)`)
	headerCharset  = regexp.MustCompile(`(?i)charset=([\w.:-]+)`)
)

// statedLanguage returns the language of a header as it is written, or "".
func statedLanguage(header poField) string {
	if match := headerLanguage.FindStringSubmatch(header.text); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}

func checkHeader(name string, header poField, wanted string) error {
	stated := statedLanguage(header)
	if serves(codeOf(stated), wanted) {
		return nil
	}
	return textfile.Errorf(name, header.line, "the file translates into %s, not %s; ask for that language, or correct the header",
		stated, wanted)
}

// gettextCharsets are names of gettext's that the Encoding Standard spells otherwise.
// CHARSET is a template's.
var gettextCharsets = map[string]string{
	"charset": "utf-8", "ascii": "utf-8", "us-ascii": "utf-8", "ansi_x3.4-1968": "utf-8",
	"cp874": "windows-874", "cp932": "shift_jis", "cp949": "euc-kr", "cp950": "big5",
}

// poCharset returns the charset that a catalogue's header states. Any other fault
// shows when the file is read in earnest.
func poCharset(file *packed.File) (string, error) {
	text, err := openText(file, "koi8-r") // it has a character for every byte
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
		return "", textfile.Errorf(file.Name, header.line, "the charset %s is not supported; convert the file with msgconv -t UTF-8", match[1])
	}
	return name, nil
}
