package token

import (
	"html"
	"regexp"
	"strings"
)

var (
	// reference needs its semicolon, which R&D and a link's &copy=1 lack.
	reference = regexp.MustCompile(`&(?:amp;)*(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});`)
	tag       = regexp.MustCompile(`(?i)<!--[^<]*?-->|<(?:script|style)\b[^<>]*>[^<]*</(?:script|style)>|` +
		`</?([a-z][a-z0-9]{0,9})(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+)(?:\s+[\w-]+)*?)*\s*/?>`)

	// standsFor gives what takes the place of each of HTML's tags.
	standsFor = func() map[string]string {
		spaces := map[string]string{}
		for space, names := range map[string]string{
			"":     "a abbr b big cite code del em font i ins mark q s small span strike strong sub sup tt u wbr",
			" ":    "img td th",
			"\n":   "br",
			"\n\n": "p div blockquote center pre hr ul ol li dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr section article figure figcaption",
		} {
			for name := range strings.FieldsSeq(names) {
				spaces[name] = space
			}
		}
		return spaces
	}()
)

// withoutHTML reads the character references and drops the tags that text from the web is left with. A transcriber's
// <laugh> stays, and so does a linguist's letter <a>, which nothing closes.
func withoutHTML(text string) string {
	if strings.IndexByte(text, '&') >= 0 {
		text = reference.ReplaceAllStringFunc(text, func(escaped string) string {
			for strings.HasPrefix(escaped, "&amp;") && escaped != "&amp;" {
				escaped = "&" + escaped[len("&amp;"):]
			}
			// UnescapeString would make "¬ice;" of "&notice;".
			if read := html.UnescapeString(escaped); !strings.HasSuffix(read, ";") || read == ";" {
				return read
			}
			return escaped
		})
	}
	if strings.IndexByte(text, '<') < 0 {
		return text
	}
	closes := strings.Contains(text, "</")
	return tag.ReplaceAllStringFunc(text, func(written string) string {
		name := strings.ToLower(tag.FindStringSubmatch(written)[1])
		space, known := standsFor[name]
		if isLetter := len(written) == len("<a>") && !closes && name != "p"; name != "" && (!known || isLetter) {
			return written
		}
		return space
	})
}
