package engine

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/isogloss/isogloss/pkg/text/message"
	"github.com/isogloss/isogloss/pkg/text/sentence"
)

// kept is a stretch of a text that must reach the translation as it is.
type kept struct {
	start, end int
	// wordless is set for markup and symbols, which have no part in the grammar.
	wordless bool
	// ordered is set for what means something else in another order: tags, %s and {}.
	ordered bool
}

var positional = regexp.MustCompile(`^(?:%[-+#0'\d*.]*[A-Za-z@]{1,3}|\{(?::.*)?\})$`)

// notProse matches what is no placeholder and yet no language: entities and e-mail addresses.
var notProse = regexp.MustCompile(`&#?\w{2,32};|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`)

func placeholders(text string) []kept {
	var found []kept
	for _, p := range message.Placeholders(text) {
		found = append(found, kept{p.Start, p.End, p.Tag, p.Tag || positional.MatchString(text[p.Start:p.End])})
	}
	if strings.ContainsAny(text, "&@") {
		for _, at := range notProse.FindAllStringIndex(text, -1) {
			found = append(found, kept{start: at[0], end: at[1]})
		}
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

// keptIn returns what to keep of a sentence. Neighbours such as <b>3</b> or %d/%d go as one.
func keptIn(text, unknown string) []kept {
	return merged(text, append(placeholders(text), unreadable(text, unknown)...), func(between string) bool {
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
	var masked strings.Builder
	var originals []string
	at := 0
	for _, k := range merged(segment, append(stretches, unreadable(segment, hidden)...), func(string) bool { return false }) {
		masked.WriteString(segment[at:k.start] + hidden)
		originals, at = append(originals, segment[k.start:k.end]), k.end
	}
	sentences := sentence.Split(masked.String()+segment[at:], language)
	for i := range sentences {
		parts := strings.Split(sentences[i], hidden)
		for j := range len(parts) - 1 {
			parts[j], originals = parts[j]+originals[0], originals[1:]
		}
		sentences[i] = strings.Join(parts, "")
	}
	return sentences
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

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
