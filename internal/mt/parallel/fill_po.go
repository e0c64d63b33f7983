package parallel

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/internal/text/message"
)

// poFiller finds the empty msgstr fields of a catalogue.
type poFiller struct {
	*Catalogue
	lines    []string
	starts   []int // where each line starts, and the text ends
	language string
	// recurs is set where the first plural form may also serve 21 or 101.
	recurs  bool
	plurals []*Gap
}

func (c *Catalogue) findInPO(text *textfile.Reader) error {
	ending := c.newline()
	f := &poFiller{Catalogue: c, lines: strings.SplitAfter(c.text, ending[len(ending)-1:]), starts: []int{0}}
	for i, line := range f.lines {
		f.starts = append(f.starts, f.starts[i]+len(line))
	}
	entries, err := f.entries(text)
	if err != nil {
		return err
	}
	var header poField
	for i, entry := range entries {
		if i > 0 && entries[i-1][len(entries[i-1])-1].line == entry[0].line {
			return textfile.Errorf(c.name, entry[0].line, "two entries share this line, so one cannot be marked fuzzy; tidy the file with msgcat")
		}
		if len(entry) == 2 && entry[0].text == "" {
			header = entry[1]
			f.recurs = pluralByRemainder.MatchString(header.text)
			if match := headerLanguage.FindStringSubmatch(header.text); match != nil {
				f.language = codeOf(strings.TrimSpace(match[1]))
			}
		} else if err := f.findGaps(entry); err != nil {
			return err
		}
	}
	f.completeHeader(header)
	return nil
}

func (f *poFiller) entries(text *textfile.Reader) (entries [][]poField, err error) {
	lexer, last := poLexer{Reader: text}, "msgstr"
	if f.charset != unicode.UTF8 && f.charset != unicode.UTF8BOM {
		lexer.charset = f.charset
	}
	for {
		field, err := lexer.next()
		switch {
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil:
			return nil, err
		case field.keyword == "domain":
			continue
		case strings.HasPrefix(last, "msgstr") && !strings.HasPrefix(field.keyword, "msgstr"):
			entries = append(entries, nil)
		}
		entries[len(entries)-1], last = append(entries[len(entries)-1], field), field.keyword
	}
}

var (
	emptyMsgstr       = regexp.MustCompile(`(msgstr(?:\s*\[\s*\d+\s*\])?)(?:\s*"")+`)
	pluralByRemainder = regexp.MustCompile(`(?m)^Plural-Forms:.*%`)
)

func (f *poFiller) findGaps(entry []poField) error {
	first := slices.IndexFunc(entry, func(field poField) bool { return strings.HasPrefix(field.keyword, "msgstr") })
	forms, comments := entry[first:], f.commentsAbove(entry[0].line)
	format := escapeFor(f.lines[comments : entry[0].line-1])
	var gaps []*Gap
	at := 0
	for i, form := range forms {
		source := entry[first-1].text
		if i == 0 && len(forms) > 1 {
			source = f.firstForm(entry[first-2].text, source)
		}
		if form.text != "" || source == "" {
			continue
		}
		at = max(at, f.starts[form.line-1])
		place := emptyMsgstr.FindStringSubmatchIndex(f.text[at:f.starts[min(form.line+2, len(f.lines))]])
		if place == nil {
			return textfile.Errorf(f.name, form.line, "this %s cannot be filled in as it is laid out; tidy the file with msgcat", form.keyword)
		}
		gap := &Gap{Line: form.line, Source: source, TargetLanguage: f.language, format: format}
		f.replace(at+place[3], at+place[1], []*Gap{gap}, func() string { return " " + f.quoted(gap) })
		gaps, at = append(gaps, gap), at+place[1]
	}
	if forms[0].keyword != "msgstr" {
		f.plurals = append(f.plurals, gaps...)
	}
	if f.Gaps = append(f.Gaps, gaps...); !entry[0].fuzzy {
		f.markFuzzy(comments, entry[0].line-1, gaps)
	}
	return nil
}

// firstForm returns the singular, unless that leaves out a number that the language must show.
func (f *poFiller) firstForm(singular, plural string) string {
	if f.recurs && len(message.Placeholders(singular)) < len(message.Placeholders(plural)) {
		return plural
	}
	return singular
}

// commentsAbove returns the index of the first line that belongs to the entry at a line.
func (f *poFiller) commentsAbove(line int) int {
	first := line - 1
	for first > 0 && ownComment.MatchString(f.lines[first-1]) {
		first--
	}
	return first
}

var ownComment = regexp.MustCompile(`^\s*(?:#[^~]|$)`)

// markFuzzy adds to the flags among some lines, or puts new ones where gettext does.
func (f *poFiller) markFuzzy(from, to int, gaps []*Gap) {
	at, text := f.starts[to], "#, fuzzy"+f.newline()
	for i := to - 1; i >= from; i-- {
		if line := strings.TrimSpace(f.lines[i]); strings.HasPrefix(line, "#|") {
			at = f.starts[i]
		} else if strings.HasPrefix(line, "#,") {
			at, text = f.starts[i]+strings.Index(f.lines[i], "#,")+len("#,"), " fuzzy,"
			break
		}
	}
	f.replace(at, at, gaps, func() string { return text })
}

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func (f *poFiller) quoted(gap *Gap) string {
	text := gap.Translation
	if gap.format != nil {
		text, _ = gap.format(gap.Source, text)
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, `"`+poEscapes.Replace(line)+`"`)
	}
	if len(lines) > 1 {
		lines = slices.Insert(lines, 0, `""`)
	}
	return strings.Join(lines, f.newline())
}

var (
	blankInHeader = regexp.MustCompile(`(?i)charset=(?:CHARSET|(?:US-)?ASCII|ANSI_X3.4-1968)\b|"Language: *\\n|nplurals=INTEGER; *plural=EXPRESSION;?`)
	contentType   = regexp.MustCompile(`Content-Type:[^\\]*\\n`)
	// twoForms has the rule of the languages that fit a template's two forms.
	twoForms = map[string]string{"n != 1": "bg da de el en eo es et fi he hu it nb nl nn no sv tr", "n > 1": "fr pt"}
)

// completeHeader fills in what a template leaves blank and msgfmt insists on.
func (f *poFiller) completeHeader(header poField) {
	if header.line == 0 {
		return
	}
	start := f.starts[header.line-1]
	start += max(0, strings.Index(f.text[start:], "msgstr"))
	text, _, _ := strings.Cut(f.text[start:], `msgid "`)
	for _, place := range blankInHeader.FindAllStringIndex(text, -1) {
		f.edits = append(f.edits, edit{start + place[0], start + place[1], f.Gaps, func(language string) (string, error) {
			switch text[place[0]] {
			case '"':
				return `"Language: ` + poEscapes.Replace(strings.ReplaceAll(language, "-", "_")) + `\n`, nil
			case 'n':
				return f.pluralForms(header, language)
			}
			return "charset=UTF-8", nil
		}})
	}
	if at := contentType.FindStringIndex(text); at != nil && !strings.Contains(header.text, "Plural-Forms:") { // as in Babel's templates
		f.edits = append(f.edits, edit{start + at[1], start + at[1], f.plurals, func(language string) (string, error) {
			forms, err := f.pluralForms(header, language)
			return `"` + f.newline() + `"Plural-Forms: ` + forms + `\n`, err
		}})
	}
}

func (f *poFiller) pluralForms(header poField, language string) (string, error) {
	for rule, languages := range twoForms {
		if slices.Contains(strings.Fields(languages), lang.Base(language)) {
			return "nplurals=2; plural=(" + rule + ");", nil
		}
	}
	return "", textfile.Errorf(f.name, header.line, "this template has no plural forms for %s; make a PO file with msginit --locale=%[1]s, and translate that", language)
}
