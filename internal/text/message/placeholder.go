// Package message knows how programs write the strings that translators get.
//
// [Placeholders] finds what a translation must keep as it is, such as %s, {name} and <b>.
// [Plain] gives a string as its reader sees it, without escapes and access keys.
package message

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longest bounds the search for the end of a placeholder, which keeps a scan linear.
const longest = 300

// Placeholder is the stretch text[Start:End], which is no language.
type Placeholder struct {
	Start, End int
	// Tag is set for markup, such as <b>, which stands for no word.
	Tag bool
}

// Placeholders returns those of a text, in order:
//
//	C, Python, Java, Apple   %s  %1$s  %.2f  %(name)s  %@  %%
//	Qt, Ruby, Symfony        %1  %L1  %{name}  %<name>s  %name%
//	.NET, ICU, templates     {}  {0}  {name:>8}  {n, number}  {{ name }}  {% tag %}
//	shells, browsers         $name  ${name}  $(name)  $NAME$
//	markup and addresses     <a href="x">  </b>  <0>  https://example.org
//
// The braces of an ICU plural or select hold words, and are no placeholder.
func Placeholders(text string) []Placeholder {
	var found []Placeholder
	syntax := ChoiceSyntax(text)
	for at := 0; at < len(text); {
		if len(syntax) > 0 && at >= syntax[0][0] {
			at, syntax = max(at, syntax[0][1]), syntax[1:]
			continue
		}
		size, tag := PlaceholderAt(text[at:])
		if size > 0 {
			found = append(found, Placeholder{at, at + size, tag})
		}
		at += max(size, 1)
	}
	return found
}

// Code is a pattern for what prose quotes from a computer: a command's option, a path, or a mail address.
// One slash alone starts a path only before a usual folder, since a price may be "{0}/month".
const Code = `\B--[a-z][a-z\d-]*[a-z\d]\b|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|` +
	`\B(?:~\w*|\.\.?)(?:[/\\]` + step + `+)+/?|\B/` + step + `+(?:/` + step + `*)+|\B/(?:etc|tmp|usr|var|opt|mnt|dev|bin|home|Users|Applications)\b`

// step is a character of a name in a path.
const step = `[\pL\pM\d_.*+-]`

const name = `[A-Za-z_]\w*`

var (
	// The flag " " is left out, since it would find %d in "50 % de".
	conversion = `[-+#0']*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[Lqjzt])?[diouxXeEfFgGcsSprv@]`
	percent    = regexp.MustCompile(`^%(?:%|\{` + name + `\}|#@\w+@|[A-Za-z_]\w+%|(?:\d+\$|\([\w.-]+\)|<` + name + `>)?` + conversion + `|L?[1-9]\d?|L?n\b)`)
	braces     = regexp.MustCompile(`^(?:\{\{\{[^{}]*\}\}\}|\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{ *[^\s{},:]* *(?::[^{}]*|, *(?:-?\d+|number|date|time)\b[^{}]*)?\})`)
	dollar     = regexp.MustCompile(`^\$(?:\{[^\s{}]+\}|\(` + name + `\)|` + name + `\$?)`)
)

// PlaceholderAt returns the size of the placeholder that a text starts with, or 0.
func PlaceholderAt(text string) (size int, tag bool) {
	if text == "" {
		return 0, false
	}
	start := text[:min(len(text), longest)]
	switch text[0] {
	case '<':
		if r, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[1:], "/")); isWordRune(r) {
			size = strings.IndexByte(start, '>') + 1
		}
		return size, size > 0
	case '%':
		return percentAt(start), false
	case '{':
		return len(braces.FindString(start)), false
	case '$':
		return len(dollar.FindString(start)), false
	case 'h', 'w':
		if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "www.") {
			return addressLength(text), false
		}
	}
	return 0, false
}

// conversionAfter matches the second conversion of "%dx%d" or "%ld%%", which is no %name%.
var conversionAfter = regexp.MustCompile(`^%` + conversion + `\w?%(?:%|` + conversion + `)`)

var firstConversion = regexp.MustCompile(`^%` + conversion)

func percentAt(text string) int {
	if conversionAfter.MatchString(text) {
		return len(firstConversion.FindString(text))
	}
	return len(percent.FindString(text))
}

func addressLength(text string) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '<' || r == '"' }); end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".,;:!?)"))
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
