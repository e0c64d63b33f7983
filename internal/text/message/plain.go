package message

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Plain returns a string as a program would show it. It resolves the escapes of HTML
// (t&#39;), of Android, C and Java (t\', \n, \u00e9) and of MessageFormat (two apostrophes),
// and drops the marks of access keys (&File, _File, ~File, and (&F) after a word).
// Placeholders stay as they are, and the branches of a choice stand side by side.
func Plain(text string) string {
	text = withBranches(text)
	if !mayBeMarked(text) {
		return text
	}
	text = escape.ReplaceAllStringFunc(text, unescape)
	var plain strings.Builder
	from := 0
	for _, p := range Placeholders(text) {
		before := withoutMarks(text[from:p.Start])
		if strings.HasSuffix(before, "''") && !p.Tag {
			before = before[:len(before)-1]
		}
		plain.WriteString(before)
		plain.WriteString(text[p.Start:p.End])
		from = p.End
	}
	plain.WriteString(withoutMarks(text[from:]))
	return plain.String()
}

// mayBeMarked lets ordinary prose pass at the speed of a byte search.
func mayBeMarked(text string) bool {
	for _, mark := range []byte(`&_~\`) {
		if strings.IndexByte(text, mark) >= 0 {
			return true
		}
	}
	return strings.Contains(text, "''")
}

// An entity needs its semicolon here: browsers read "&para" as ¶, even in "&paramètres".
var escape = regexp.MustCompile(`&(?:amp;)?#?\w{2,32};|\\u[0-9a-fA-F]{4}|\\['"ntr\\@?]`)

func unescape(escaped string) string {
	if escaped[0] == '&' {
		if name, twice := strings.CutPrefix(escaped, "&amp;"); twice && name != "" {
			escaped = "&" + name
		}
		if text := html.UnescapeString(escaped); utf8.RuneCountInString(text) <= 2 {
			return text
		}
		return escaped
	}
	if text, err := strconv.Unquote(`"` + escaped + `"`); err == nil {
		return text
	}
	return escaped[1:]
}

var (
	appendedKey = regexp.MustCompile(`\([&_~][A-Za-z0-9]\)`)
	markedWord  = regexp.MustCompile(`[\pL\pM\pN&_~]+(?:''[\pL\pM\pN&_~]*)*`)
)

func withoutMarks(text string) string {
	return markedWord.ReplaceAllStringFunc(appendedKey.ReplaceAllString(text, ""), func(word string) string {
		// Two apostrophes before a space close a quotation, as in TeX.
		if !strings.HasSuffix(word, "''") {
			word = strings.ReplaceAll(word, "''", "'")
		}
		// A word with several marks is a name in a program, or has emphasis.
		at := strings.IndexAny(word, "&_~")
		if at < 0 || at+1 == len(word) || strings.ContainsAny(word[at+1:], "&_~") {
			return word
		}
		return word[:at] + word[at+1:]
	})
}
