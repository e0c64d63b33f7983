package engine

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/internal/text/message"
	"github.com/isogloss/isogloss/internal/text/sentence"
)

// kept is a stretch of a text that must reach the translation as it is.
type kept struct {
	start, end int
	// wordless is set for markup and symbols, which have no part in the grammar.
	wordless bool
	// ordered is set for what means something else in another order: tags, %s and {}.
	ordered bool
}

var positional = regexp.MustCompile(`^(?:%[-+#0'\d*.]*[A-Za-z@]{1,3}|%<PRI\w+>|\{(?::.*)?\})$`)

// notProse matches what is no language, and too seldom met or too ambiguous for message.Placeholders.
// To keep too much costs little here. Of a pattern with groups, those are kept, as markup.
var notProse = []*regexp.Regexp{
	regexp.MustCompile(message.Code + `|^-[A-Za-z]\b|&#?\w{2,32};`),
	// Addresses and paths: ftp://a, example.org/a, C:\a, @string/a.
	regexp.MustCompile(`(?:\b[a-z]+://|\bmailto:|\b(?:[\w-]+\.)+(?:com|org|net|gov|edu|io)/|\b[A-Z]:\\|\B@[a-z]+/)[^\s<>"]*[\w/]`),
	// Paths after a variable or a server, relative ones, and files' names: $HOME/a, \\nas\a, docs/a.md, *.txt, .bashrc.
	regexp.MustCompile(`(?:\$\{?\w+\}?|%\w+%|\\\\[\w.-]+)(?:[/\\][\w.$-]+)*\\[\w.$-]*\w|\$\{?[A-Z_]+\}?(?:/[\w.-]+)+|` +
		`\B\.(?:[a-z]+rc|git\w*|env|config|local|ssh|htaccess)\b(?:/[\w.-]+)*|` +
		`(?:[\w.-]+[/\\])*[\w*.-]*[\w*]\.(?:txt|md|csv|tsv|json|xml|ya?ml|html?|pdf|docx?|xlsx?|png|jpe?g|svg|zip|gz|log|conf|cfg|ini|exe|sh|py|js)\b`),
	// Names in programs: snake_case, `code`, #{ruby}, :laravel, $t(i18next), {two words}, {n, ordinal}.
	regexp.MustCompile("`[^`\n]+`|" + `\b[A-Za-z]\w*_[A-Za-z\d]\w*|#\{[^{}]+\}|\B:[a-z]\w+|\$t\([^()]*\)|\{\w[\w ,]*\}`),
	// strftime's %B, Go's %w, gettext's %<PRIu64>, ERB's <%= a %>, <https://a>, and \u2026.
	regexp.MustCompile(`\B%[-+#]?[A-Za-z]\b|%<PRI\w+>|<%.*?%>|<[a-z]+://[^\s<>]+>|\\u[\dA-Fa-f]{4}`),
	// Comments, escapes, BBCode, and Markdown's bold type, links and emphasis.
	regexp.MustCompile(`(<!--.*?-->|\\["nrt]|\[/?(?:[bius]|url(?:=[^\]]*)?)\]|\*\*+)`),
	regexp.MustCompile(`(!?\[)[^\[\]]*(\]\((?:[^()]|\([^()]*\))*\))`),
	regexp.MustCompile(`\B(\*)\pL(?:[^*]*\pL)?(\*)\B`),
	regexp.MustCompile(`\b(_)\pL(?:[^_]*\pL)?(_)\b`),
}

func placeholders(text string) []kept {
	var found []kept
	for _, pattern := range notProse {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			if len(at) == 2 {
				whole := strings.TrimRight(text[at[0]:at[1]], ".")
				found = append(found, kept{start: at[0], end: at[0] + len(whole), ordered: positional.MatchString(whole)})
			}
			for group := range slices.Chunk(at[2:], 2) {
				found = append(found, kept{group[0], group[1], true, true})
			}
		}
	}
	for _, p := range message.Placeholders(text) {
		found = append(found, kept{p.Start, p.End, p.Tag, p.Tag || positional.MatchString(text[p.Start:p.End])})
	}
	return found
}

var wordOrSign = regexp.MustCompile(`[\pL\pM]+|[^\pL\pM\s]\pM*`)

// unreadable finds the words and signs that have one of the unknown characters.
func unreadable(text, unknown string) []kept {
	if unknown == "" {
		return nil
	}
	var found []kept
	for _, at := range wordOrSign.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; strings.ContainsAny(word, unknown) {
			found = append(found, kept{start: at[0], end: at[1], wordless: !strings.ContainsFunc(word, isWordRune)})
		}
	}
	return found
}

// merged joins the stretches that overlap, or that joins accepts the text between.
func merged(text string, stretches []kept, joins func(between string) bool) []kept {
	slices.SortStableFunc(stretches, func(a, b kept) int { return a.start - b.start })
	var all []kept
	for _, next := range stretches {
		if len(all) == 0 || next.start > all[len(all)-1].end && !joins(text[all[len(all)-1].end:next.start]) {
			all = append(all, next)
			continue
		}
		last := &all[len(all)-1]
		if next.end > last.end {
			last.wordless = last.wordless && next.wordless && !strings.ContainsFunc(text[last.end:max(last.end, next.start)], isWordRune)
			last.end = next.end
		}
		last.ordered = last.ordered || next.ordered
	}
	return all
}

// cut returns the text before, between and after some stretches that are in order and apart, and the stretches' own.
func cut(text string, stretches []kept) (between, own []string) {
	at := 0
	for _, k := range stretches {
		between, own = append(between, text[at:k.start]), append(own, text[k.start:k.end])
		at = k.end
	}
	return append(between, text[at:]), own
}

// uncut undoes cut.
func uncut(between, own []string) string {
	var text strings.Builder
	for i, piece := range between[1:] {
		text.WriteString(own[i] + piece)
	}
	return between[0] + text.String()
}

func never(string) bool { return false }

var leadingNumber = regexp.MustCompile(`^ ?\d+(?:[.,]\d+)*\b`)

// keptIn returns what to keep of a sentence. Neighbours such as <b>3</b> or %d/%d go as one.
func keptIn(text, unknown string) []kept {
	stretches := append(placeholders(text), unreadable(text, unknown)...)
	for _, k := range stretches {
		// Of "X1 90%" a model makes "X1 %", so the number goes with its sign.
		if size := len(leadingNumber.FindString(text[k.end:])); size > 0 && (!k.wordless || !k.ordered) {
			stretches = append(stretches, kept{start: k.end, end: k.end + size})
		}
	}
	return merged(text, stretches, func(between string) bool {
		return strings.TrimSpace(between) == "" || !strings.ContainsFunc(between, unicode.IsSpace) && !hasLetter(between)
	})
}

// splitAroundPlaceholders is sentence.Split, but never cuts or alters a placeholder.
func splitAroundPlaceholders(segment, language string) []string {
	const hidden = "\uFFFC" // Unicode's object replacement character
	stretches := placeholders(segment)
	if len(stretches) == 0 {
		return sentence.Split(segment, language)
	}
	between, own := cut(segment, merged(segment, append(stretches, unreadable(segment, hidden)...), never))
	sentences := sentence.Split(strings.Join(between, hidden), language)
	for i := range sentences {
		parts := strings.Split(sentences[i], hidden)
		sentences[i], own = uncut(parts, own), own[len(parts)-1:]
	}
	return sentences
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isNoWordRune(r rune) bool { return !isWordRune(r) }

// beside returns the characters on both sides of a stretch. The text's ends count as spaces.
func (k kept) beside(text string) (before, after rune) {
	before, after = ' ', ' '
	if k.start > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[:k.start])
	}
	if k.end < len(text) {
		after, _ = utf8.DecodeRuneInString(text[k.end:])
	}
	return before, after
}
