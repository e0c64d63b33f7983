// Package lang reads language tags as people and files write them: en-GB, pt_BR, FR, deu.
package lang

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Normal spells a tag in one way, so that two spellings compare equal: pt_BR gives pt-br.
func Normal(tag string) string {
	if strings.Contains(tag, "@") || strings.Contains(tag, ".") && strings.Contains(tag, "_") {
		tag = Tag(tag)
	}
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-")
}

// Name returns a language's English name, or the tag if it has none.
func Name(tag string) string {
	parsed, err := language.Parse(tag)
	if err != nil {
		return tag
	}
	return cmp.Or(display.English.Tags().Name(parsed), tag)
}

// Base reduces a tag to its shortest code, without region or script: deu-CH gives de.
// A code that no standard lists stays as it is, since varieties often have none.
func Base(tag string) string {
	if len(tag) == 2 && tag[0]-'a' < 26 && tag[1]-'a' < 26 {
		return tag // readers ask for every text
	}
	code, _, _ := strings.Cut(Normal(tag), "-")
	if base, err := language.ParseBase(code); err == nil {
		return base.String()
	}
	return code
}
