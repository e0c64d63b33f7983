package parallel

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

// poFiller finds the empty msgstr fields of a catalogue.
type poFiller struct {
	*Catalogue
	lines  []string
	starts []int // where each line starts, and the text ends
	// stated is the header's language.
	stated    string
	rule      pluralRule
	knowsRule bool
	// newRule is the value of Plural-Forms that the header is to get, if any.
	newRule string
	plurals []*Gap
}

func (c *Catalogue) findInPO(text *textfile.Reader) error {
	f := &poFiller{Catalogue: c, lines: strings.SplitAfter(c.text, c.newline[len(c.newline)-1:]), starts: []int{0}}
	for i, line := range f.lines {
		f.starts = append(f.starts, f.starts[i]+len(line))
	}
	var entries []poEntry
	err := eachEntry(text, c.charset, func(entry poEntry) error {
		entries = append(entries, entry)
		return nil
	})
	if err != nil {
		return err
	}
	var header poField
	if at := slices.IndexFunc(entries, poEntry.isHeader); at >= 0 {
		header = entries[at].forms[0]
	}
	f.readHeader(header)
	lastLine := 0
	for _, entry := range entries {
		if entry.line == lastLine {
			return textfile.Errorf(c.name, entry.line, "two entries share this line, so one cannot be marked fuzzy; tidy the file with msgcat")
		}
		lastLine = entry.forms[len(entry.forms)-1].line
		if err := f.findGaps(entry); err != nil {
			return err
		}
	}
	return f.completeHeader(header)
}

var emptyMsgstr = regexp.MustCompile(`(msgstr(?:\s*\[\s*\d+\s*\])?)(?:\s*"")+`)

func (f *poFiller) findGaps(entry poEntry) error {
	forms, comments := entry.forms, f.commentsAbove(entry.line)
	source, plural := entry.sources[len(entry.sources)-1], len(entry.sources) > 1
	if source == "" {
		return nil
	}
	places, err := f.emptyPlaces(forms)
	if err != nil {
		return err
	}
	before, format := len(f.Gaps), escapeFor(f.lines[comments:entry.line-1])
	addGap := func(form int) *Gap {
		gap := &Gap{Line: forms[min(form, len(forms)-1)].line, Source: source, TargetLanguage: f.stated, format: format}
		if plural {
			gap.Source = f.rule.source(form, entry.sources[0], source)
			f.plurals = append(f.plurals, gap)
		}
		f.Gaps = append(f.Gaps, gap)
		return gap
	}
	if plural && f.knowsRule && len(places) == len(forms) && len(forms) != f.rule.forms { // a template has two, whatever the language
		for form := range f.rule.forms {
			addGap(form)
		}
		gaps := f.Gaps[before:]
		f.replace(places[0].start, places[len(places)-1].end, gaps, func() string { return f.allForms(gaps) })
	} else {
		for _, place := range places {
			gap := addGap(place.form)
			f.replace(place.quote, place.end, []*Gap{gap}, func() string { return " " + f.quoted(gap) })
		}
	}
	if !entry.fuzzy {
		f.markFuzzy(comments, entry.line-1, f.Gaps[before:])
	}
	return nil
}

// emptyPlace is where a form's keyword starts and ends, and where its empty strings end.
type emptyPlace struct{ form, start, quote, end int }

func (f *poFiller) emptyPlaces(forms []poField) (places []emptyPlace, err error) {
	at := 0
	for i, form := range forms {
		if form.text != "" {
			continue
		}
		at = max(at, f.starts[form.line-1])
		found := emptyMsgstr.FindStringSubmatchIndex(f.text[at:f.starts[min(form.line+2, len(f.lines))]])
		if found == nil {
			return nil, textfile.Errorf(f.name, form.line, "this %s cannot be filled in as it is laid out; tidy the file with msgcat", form.keyword)
		}
		places = append(places, emptyPlace{i, at + found[0], at + found[3], at + found[1]})
		at += found[1]
	}
	return places, nil
}

func (f *poFiller) allForms(gaps []*Gap) string {
	lines := make([]string, len(gaps))
	for i, gap := range gaps {
		lines[i] = fmt.Sprintf("msgstr[%d] %s", i, cmp.Or(f.quoted(gap), `""`))
	}
	return strings.Join(lines, f.newline)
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
	at, text := f.starts[to], "#, fuzzy"+f.newline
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

var poEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\a", `\a`, "\b", `\b`, "\f", `\f`, "\v", `\v`)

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
	return strings.Join(lines, f.newline)
}
