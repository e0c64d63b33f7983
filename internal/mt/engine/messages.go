package engine

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/internal/text/message"
)

var (
	// layout matches line breaks, tabs, the gaps between columns, the bar between Symfony's plural forms, and a string's outer spaces.
	layout    = regexp.MustCompile(`^\s+|\s+$|\s*[\p{Cc}|]\s*| {2,}`)
	accessKey = regexp.MustCompile(`^([^&_]*?\s|[^&_\s]*?)[&_](\pL)[^&_]*$`)
)

// part is some text of a program's message, and the layout that follows it.
type part struct {
	text, after string
	key         string // the access key with its mark, such as &F
}

// TranslateMessages is Translate for the strings of a program. It also keeps their layout,
// their ICU choices and their access keys, so a translation may have several lines.
func (e *Engine) TranslateMessages(ctx context.Context, model Model, messages []string, beams int) ([]Translation, error) {
	parts := make([][]part, len(messages))
	var texts []string
	for i, text := range messages {
		parts[i] = partsOf(text)
		for _, p := range parts[i] {
			texts = append(texts, p.text)
		}
	}
	rest, err := e.Translate(ctx, model, texts, beams)
	if err != nil {
		return nil, err
	}
	translations := make([]Translation, len(messages))
	for i := range translations {
		var text strings.Builder
		var notes []string
		for _, p := range parts[i] {
			text.WriteString(withKey(disguised.ReplaceAllString(rest[0].Text, "$1"), p.key) + p.after)
			notes, rest = append(notes, rest[0].Notes...), rest[1:]
		}
		slices.Sort(notes)
		translations[i] = Translation{text.String(), slices.Compact(notes)}
	}
	return translations, nil
}

// Some placeholders are such only in a message, and go as another kind: $1, which in prose
// is a price, and the # of an ICU plural.
const disguise = "{isogloss.$0}"

var (
	numbered  = regexp.MustCompile(`\B\$[1-9]\b`)
	count     = regexp.MustCompile(`#`)
	disguised = regexp.MustCompile(`\{isogloss\.([^{}]+)\}`)
)

// withDisguises leaves alone what is within a placeholder already.
func withDisguises(text string, pattern *regexp.Regexp) string {
	between, own := cut(text, merged(text, placeholders(text), never))
	for i, piece := range between {
		between[i] = pattern.ReplaceAllString(piece, disguise)
	}
	return uncut(between, own)
}

func partsOf(text string) []part {
	breaks := lists.Map(message.ChoiceSyntax(text), func(syntax [2]int) kept { return kept{start: syntax[0], end: syntax[1]} })
	choices := message.HasICUChoice(text)
	inside := make([]bool, len(text))
	for _, k := range placeholders(text) {
		for i := k.start; i < k.end; i++ {
			inside[i] = true
		}
	}
	for _, at := range layout.FindAllStringIndex(text, -1) {
		if !inside[at[0]] && !wraps(text, at[0], at[1]) {
			breaks = append(breaks, kept{start: at[0], end: at[1]})
		}
	}
	var parts []part
	between, own := cut(text, merged(text, breaks, func(between string) bool { return strings.TrimSpace(between) == "" }))
	for i, after := range append(own, "") {
		words := strings.TrimSpace(between[i])
		lead, trail, _ := strings.Cut(between[i], words)
		if lead != "" {
			parts = append(parts, part{after: lead})
		}
		words = strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r == '\n' }), " ")
		if choices {
			words = withDisguises(words, count)
		}
		parts = append(parts, withoutKey(part{text: withDisguises(words, numbered), after: trail + after}))
	}
	return parts
}

// wraps reports whether a stretch is one line break in the middle of a sentence.
func wraps(text string, start, end int) bool {
	before, after := kept{start: start, end: end}.beside(text)
	return strings.Trim(text[start:end], " ") == "\n" && (unicode.IsLetter(before) || before == ',') && unicode.IsLower(after)
}

func withoutKey(p part) part {
	match := accessKey.FindStringSubmatchIndex(p.text)
	if match == nil {
		return p
	}
	mark := match[3]
	before, _ := kept{start: mark}.beside(p.text)
	covers := func(k kept) bool { return k.start <= mark && mark < k.end }
	// Inside a word the mark is more often part of a name: user_id, R&D.
	if isWordRune(before) && (p.text[mark] == '_' || !unicode.IsLower([]rune(p.text[match[4]:])[0])) || slices.ContainsFunc(placeholders(p.text), covers) {
		return p
	}
	p.key, p.text = p.text[mark:match[5]], p.text[:mark]+p.text[mark+1:]
	return p
}

// withKey marks the same letter in a translation, or else its first.
func withKey(text, key string) string {
	if key == "" {
		return text
	}
	stretches, at := placeholders(text), -1
	for i, r := range text {
		if !unicode.IsLetter(r) || slices.ContainsFunc(stretches, func(k kept) bool { return k.start <= i && i < k.end }) {
			continue
		}
		if strings.EqualFold(text[i:i+utf8.RuneLen(r)], key[1:]) {
			at = i
			break
		} else if at < 0 {
			at = i
		}
	}
	if at < 0 {
		return text
	}
	return text[:at] + key[:1] + text[at:]
}
