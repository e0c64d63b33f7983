package parallel

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
)

var (
	headerPlurals = regexp.MustCompile(`(?m)^Plural-Forms:.*`)
	// These match the header as it is written, with its quotes and escapes.
	writtenMsgstr = regexp.MustCompile(`msgstr(?:\s*"(?:[^"\\]|\\.)*")+`)
	blankLanguage = regexp.MustCompile(`(?:"|\\n)Language:( *)\\n`)
	blankCharset  = regexp.MustCompile(`(?i)Content-Type: *text/plain((?:; *(?:charset=(?:CHARSET|(?:US-)?ASCII|ANSI_X3.4-1968)?)?)?) *(?:\\n|")`)
	blankPlurals  = regexp.MustCompile(`(nplurals=INTEGER; *plural=EXPRESSION;?)`)
)

// readHeader settles the plural rule: the header's, or else the usual one of the language.
func (f *poFiller) readHeader(header poField) {
	f.stated = codeOf(statedLanguage(header))
	f.rule, f.knowsRule = readPluralRule(headerPlurals.FindString(header.text))
	if !f.knowsRule && (!headerPlurals.MatchString(header.text) || blankPlurals.MatchString(header.text)) {
		f.newRule = usualPluralForms(cmp.Or(f.language, f.stated))
		f.rule, f.knowsRule = readPluralRule(f.newRule)
	}
}

// completeHeader fills in what a template leaves blank, and adds what gettext cannot do without.
func (f *poFiller) completeHeader(header poField) error {
	if f.language == "" {
		return nil
	}
	if !f.knowsRule && len(f.plurals) > 0 {
		return textfile.Errorf(f.name, header.line, `the header has no plural rule that can be read, and none is known for %s; `+
			`write that of the language into it, as in "Plural-Forms: nplurals=2; plural=(n != 1);\n"`, f.language)
	}
	language, charset := poEscapes.Replace(lang.Locale(f.language)), "; charset="+f.charsetName
	contentType, pluralForms := f.newline+`"Content-Type: text/plain`+charset+`\n"`, f.newline+`"Plural-Forms: `+f.newRule+`\n"`
	if f.newRule == "" {
		pluralForms = ""
	}
	if header.line == 0 {
		lines := []string{`msgid ""`, `msgstr ""`, `"Language: ` + language + `\n"`, `"MIME-Version: 1.0\n"` + contentType,
			`"Content-Transfer-Encoding: 8bit\n"` + pluralForms, "", ""}
		f.edits = slices.Insert(f.edits, 0, edit{0, 0, f.Gaps, func() string { return strings.Join(lines, f.newline) }})
		return nil
	}
	from := f.starts[header.line-1]
	place := writtenMsgstr.FindStringIndex(f.text[from:])
	if place == nil {
		return textfile.Errorf(f.name, header.line, "the header cannot be completed as it is laid out; tidy the file with msgcat")
	}
	start, end := from+place[0], from+place[1]
	for blank, value := range map[*regexp.Regexp]string{blankLanguage: " " + language, blankCharset: charset, blankPlurals: f.newRule} {
		if at := blank.FindStringSubmatchIndex(f.text[start:end]); at != nil && value != "" {
			f.replace(start+at[2], start+at[3], f.Gaps, func() string { return value })
		}
	}
	if header.text != "" && !strings.HasSuffix(header.text, "\n") {
		contentType, pluralForms = strings.Replace(contentType, `"`, `"\n`, 1), strings.Replace(pluralForms, `"`, `"\n`, 1)
	}
	if !strings.Contains(strings.ToLower(header.text), "content-type:") {
		f.replace(end, end, f.Gaps, func() string { return contentType })
	}
	if !headerPlurals.MatchString(header.text) {
		f.replace(end, end, f.plurals, func() string { return pluralForms })
	}
	return nil
}
