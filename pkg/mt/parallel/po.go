package parallel

import (
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/pkg/file/textfile"
)

// poField is a keyword, such as msgid or msgstr[1], with its string.
type poField struct {
	keyword string
	text    []byte
	line    int
}

// poReader reads gettext catalogues an entry at a time. Each plural form gives a pair:
// the first with msgid and the others with msgid_plural.
type poReader struct {
	*textfile.Reader
	wanted Text
	out    emit
	fields []poField
	fuzzy  bool
}

func readPO(text *textfile.Reader, t Text, out emit) error {
	r := &poReader{Reader: text, wanted: t, out: out}
	for r.Scan() {
		if err := r.readLine(strings.TrimSpace(r.Text())); err != nil {
			return err
		}
	}
	if err := r.Err(); err != nil {
		return err
	}
	return r.finishEntry()
}

func (r *poReader) readLine(line string) error {
	if line == "" {
		return nil
	}
	if r.translated() && line[0] != '"' && !strings.HasPrefix(line, "msgstr") {
		if err := r.finishEntry(); err != nil {
			return err
		}
	}
	if line[0] == '#' {
		// The flags above an obsolete entry (#~) are its own.
		r.fuzzy = !strings.HasPrefix(line, "#~") && (r.fuzzy || strings.HasPrefix(line, "#,") && strings.Contains(line, "fuzzy"))
		return nil
	}
	keyword, quoted, _ := strings.Cut(line, `"`)
	if keyword = strings.TrimSpace(keyword); keyword != "" || len(r.fields) == 0 {
		if !r.mayFollow(keyword) {
			return r.Errorf("%.40q is out of place; an entry is msgctxt (optional), msgid, msgid_plural (optional) and msgstr", line)
		}
		r.fields = append(r.fields, poField{keyword: keyword, line: r.Line()})
	}
	return r.appendString(&r.fields[len(r.fields)-1], quoted)
}

func (r *poReader) last() string {
	if len(r.fields) == 0 {
		return ""
	}
	return r.fields[len(r.fields)-1].keyword
}

func (r *poReader) translated() bool { return strings.HasPrefix(r.last(), "msgstr") }

func (r *poReader) mayFollow(keyword string) bool {
	switch last := r.last(); keyword {
	case "msgctxt":
		return last == ""
	case "msgid":
		return last == "" || last == "msgctxt"
	case "msgid_plural", "msgstr":
		return last == "msgid"
	default:
		return strings.HasPrefix(keyword, "msgstr[") && (last == "msgid_plural" || strings.HasPrefix(last, "msgstr["))
	}
}

// appendString reads a C string whose opening quote is gone.
func (r *poReader) appendString(field *poField, rest string) error {
	for rest != `"` {
		if rest != "" && rest[0] != '"' && rest[0] != '\\' {
			field.text, rest = append(field.text, rest[0]), rest[1:]
			continue
		}
		if strings.HasPrefix(rest, `\'`) || strings.HasPrefix(rest, `\?`) {
			rest = rest[1:]
			continue
		}
		value, multibyte, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			return r.Errorf(`the string is malformed; put it between quotes, and write its own quotes as \" and backslashes as \\`)
		}
		if rest = tail; multibyte {
			field.text = append(field.text, string(value)...)
		} else {
			field.text = append(field.text, byte(value))
		}
	}
	return nil
}

func (r *poReader) finishEntry() error {
	if len(r.fields) > 0 && !r.translated() {
		return r.Errorf("the last entry has no msgstr; is the file cut short?")
	}
	fields, fuzzy := r.fields, r.fuzzy
	r.fields, r.fuzzy = r.fields[:0], false
	if len(fields) == 2 && len(fields[0].text) == 0 {
		return r.checkHeader(fields[1])
	}
	var singular, plural string
	for _, field := range fields {
		text := strings.ToValidUTF8(strings.TrimSpace(string(field.text)), "\uFFFD")
		switch field.keyword {
		case "msgctxt":
		case "msgid":
			singular = text
		case "msgid_plural":
			plural = text
		default:
			if err := r.out(Pair{Source: singular, Target: text, Line: field.line, Draft: fuzzy}); err != nil {
				return err
			}
			singular = plural
		}
	}
	return nil
}

func (r *poReader) checkHeader(header poField) error {
	_, rest, _ := strings.Cut("\n"+string(header.text), "\nLanguage:")
	language, _, _ := strings.Cut(rest, "\n")
	language, _, _ = strings.Cut(strings.TrimSpace(language), "@")
	if _, fits := r.wanted.direction("", language); !fits {
		return textfile.Errorf(r.Name(), header.line, "the file translates into %s, not %s", language, r.wanted.TargetLanguage)
	}
	return nil
}
