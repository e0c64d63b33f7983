package lang

import (
	"strings"

	"golang.org/x/text/language"
)

// modifiers maps what follows the @ of a POSIX locale to a script or a variant of BCP 47.
var modifiers = map[string]string{"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva", "arabic": "Arab", "shaw": "Shaw",
	"valencia": "valencia", "ijekavian": "ijekavsk", "tarask": "tarask"}

// Tag turns a POSIX locale into a tag of BCP 47, as XML wants it: sr_RS.UTF-8@latin gives sr-Latn-RS.
func Tag(locale string) string {
	name, modifier, _ := strings.Cut(strings.TrimSpace(locale), "@")
	name, _, _ = strings.Cut(name, ".")
	parts := strings.Split(strings.ReplaceAll(name, "_", "-"), "-")
	modifier = strings.ToLower(modifier)
	switch subtag := modifiers[modifier]; {
	case len(subtag) == len("Latn"):
		parts[0] += "-" + subtag
	case subtag != "":
		parts = append(parts, subtag)
	case modifier != "" && modifier != "euro":
		parts = append(parts, "x", modifier[:min(len(modifier), 8)])
	}
	return strings.Join(parts, "-")
}

// Locale turns a tag into gettext's form: sr-Latn-RS gives sr_RS@latin. The script that a language
// has anyway is left out.
func Locale(tag string) string {
	parts := strings.Split(strings.ReplaceAll(tag, "_", "-"), "-")
	usual, _ := language.Make(parts[0]).Script()
	name, ending := parts[0], ""
	for _, part := range parts[1:] {
		modifier := modifierOf(part)
		if modifier == "" {
			name += "_" + part
		} else if !strings.EqualFold(part, usual.String()) {
			ending = "@" + modifier
		}
	}
	return name + ending
}

func modifierOf(subtag string) string {
	for modifier, its := range modifiers {
		if strings.EqualFold(its, subtag) {
			return modifier
		}
	}
	return ""
}
