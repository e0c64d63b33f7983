package token

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

var (
	// reference needs its semicolon, which R&D and a link's &copy=1 lack. Only &nbsp is clear without.
	reference = regexp.MustCompile(`&(?:amp;)*(?:(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});|nbsp)`)
	// surrogates are the two halves of an emoji, as Java and JavaScript escape it.
	surrogates = regexp.MustCompile(`&#(5[56]\d{3}|[xX][dD][89abAB]\w\w);&#(5[67]\d{3}|[xX][dD][c-fC-F]\w\w);`)
	// A comment or a script ends before the next one starts, so that unclosed ones take linear time.
	// A tag's attributes are HTML's own or have a value, unlike the words of a transcriber's <i want>.
	tag = regexp.MustCompile(`(?i)<!--(?:[^<]|<[^!<]|<!\[)*?-->|<!doctype html[^<>]*>|` +
		`<(?:script|style)\b[^<>]*>(?:[^<]|<[^s<]|<s[^ct<])*?</(?:script|style)>|` +
		`</?((?:o:)?[a-z][a-z0-9]{0,9})(?:\s+(?:nowrap|noshade|download|controls|compact))*` +
		`(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+)(?:\s+[\w-]+)*?)*\s*/?>`)
	// notation is a linguist's letter or digraph, or a placeholder, in a text that closes no tag.
	notation = regexp.MustCompile(`(?i)^<([a-oq-z]|th|dd|dt|tt|link|title|source|audio|video|button|label|form|input|head|body)>$`)

	// standsFor gives what takes the place of each of HTML's tags.
	standsFor = func() map[string]string {
		spaces := map[string]string{}
		for space, names := range map[string]string{
			"":   "a abbr b big cite code del em font i ins kbd label mark o:p q small span strike strong sub sup tt u wbr",
			" ":  "img td th s audio video source iframe button input link meta col colgroup",
			"\n": "br",
			"\n\n": "p div blockquote center pre hr ul ol li dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr section article figure figcaption " +
				"html head title body header footer nav main aside caption tfoot form noscript",
		} {
			for name := range strings.FieldsSeq(names) {
				spaces[name] = space
			}
		}
		return spaces
	}()
)

func joinSurrogates(escaped string) string {
	var halves []uint16
	for _, code := range surrogates.FindStringSubmatch(escaped)[1:] {
		half, _ := strconv.ParseUint(strings.Replace(strings.ToLower(code), "x", "0x", 1), 0, 16)
		halves = append(halves, uint16(half))
	}
	return string(utf16.Decode(halves))
}

// withoutHTML reads the character references and drops the tags that text from the web is left with. A transcriber's
// <laugh> stays, and so does a linguist's letter <a>, which nothing closes.
func withoutHTML(text string) string {
	if strings.IndexByte(text, '&') >= 0 {
		text = surrogates.ReplaceAllStringFunc(text, joinSurrogates)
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
		if name != "" && (!known || !closes && notation.MatchString(written)) {
			return written
		}
		return space
	})
}
