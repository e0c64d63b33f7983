package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/isogloss/isogloss/internal/text/lang"
)

// otherNames serves the common pairs that have no model under the usual name.
var otherNames = map[string]string{
	"en-pt": "tc-big-en-pt", "en-tr": "tc-big-en-tr", "en-lt": "tc-big-en-lt", "en-lv": "tc-big-en-lv",
	"en-pl": "en-zlw", "en-hr": "en-zls", "en-sl": "en-zls", "en-sr": "en-zls", "en-nb": "en-gmq", "en-nn": "en-gmq",
	"pt-en": "ROMANCE-en", "ro-en": "ROMANCE-en",
}

// DefaultName returns the OPUS-MT model for two languages.
func DefaultName(source, target string) string {
	pair := source + "-" + target
	return "Helsinki-NLP/opus-mt-" + cmp.Or(otherNames[pair], pair)
}

// targetPrefix returns the prefix of a model that must be told its target by a token such as
// >>fra<<. Without the token it would write some other language.
func targetPrefix(base Base, tokens []string) (string, error) {
	if len(tokens) == 0 || slices.ContainsFunc(tokens, func(token string) bool { return strings.HasPrefix(base.Prefix, token) }) {
		return base.Prefix, nil
	}
	known := strings.Join(tokens, " ")
	if strings.HasPrefix(base.Prefix, ">>") {
		return "", fmt.Errorf("%s does not know the prefix %s; it has %s", base.Name, base.Prefix, known)
	}
	for _, variant := range variants(cmp.Or(base.Variety, base.Target)) {
		for _, token := range tokens {
			name := strings.Trim(token, "<>")
			code, rest, _ := strings.Cut(cmp.Or(otherCodes[name], name), "_")
			if macro, _ := language.Macro.Parse(code); rest == variant && (lang.Base(code) == base.Target || macro.String() == base.Target) {
				return token + " " + base.Prefix, nil
			}
		}
	}
	if len(tokens) == 1 { // a stray token leaves nothing to choose
		return base.Prefix, nil
	}
	return "", fmt.Errorf("%s translates into several languages, and has no token for %s: name another target, or give one of these as the prefix: %s",
		base.Name, cmp.Or(base.Target, "an unnamed one"), known)
}

// otherCodes spells out OPUS-MT's own codes.
var otherCodes = map[string]string{"pob": "pt_BR"}

// variants returns what may follow the language in a tag's token, the best first:
// the region that it names, its script, or nothing.
func variants(tag string) []string {
	parsed := language.Make(strings.Replace(lang.Normal(tag), "@latin", "-latn", 1)) // as gettext has it
	script, _ := parsed.Script()
	if region, confidence := parsed.Region(); confidence == language.Exact {
		return []string{region.String(), script.String(), ""}
	}
	return []string{script.String(), ""}
}
